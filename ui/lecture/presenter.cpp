#include "ui/lecture/presenter.hpp"

namespace efield {

void Presenter::follow_slide(unsigned document, std::size_t step) {
  if (std::exchange(slide_, {document, step}) != std::pair(document, step)) erase();
}

bool Presenter::handle(const Event& event, const Viewport& viewport, bool covered) {
  using Type = Event::Type;
  const bool is_pointer = event.type == Type::move || event.type == Type::button;
  if (is_pointer) pointer_ = event.position;
  if (is_blank_) {
    if (event.down && !event.repeat) is_blank_ = false;
    return event.down || event.type == Type::wheel;
  }
  if (tool_ == Tool::spotlight && event.type == Type::wheel && !covered) {
    spot_radius_ = std::clamp(spot_radius_ * std::pow(1.15, event.wheel), 30.0, 500.0);
    return true;
  }
  const bool is_left = event.type == Type::button && event.button == Button::left;
  // A finger has no other way to point, so under the spotlight it must not drag things.
  if (tool_ == Tool::spotlight) return is_left && event.by_finger && event.down && !covered;
  if (tool_ != Tool::pen || !is_pointer) return false;
  if (is_left && event.down && !covered) strokes_.emplace_back(), is_drawing_ = true;
  if (!is_drawing_) return false;
  strokes_.back().push_back(
      viewport.to_plane(event.position, viewport.view.centre, viewport.view.axes().towards));
  is_drawing_ = !is_left || event.down;
  return true;
}

void Presenter::draw(Canvas& canvas) const {
  const Pen pen{canvas.theme().instrument, 3.5, 0, true};
  for (const std::vector<glm::dvec3>& stroke : strokes_) {
    std::vector<Point> pixels;
    pixels.reserve(stroke.size());
    for (const glm::dvec3 point : stroke) pixels.push_back(canvas.viewport().to_pixel(point));
    pixels.erase(std::ranges::unique(pixels).begin(), pixels.end());
    canvas.path(pixels, pen);
    for (const Point end : {pixels.front(), pixels.back()})
      canvas.annulus(end, 0, canvas.px(0.5 * pen.width), pen.colour);
  }
  const Rect all = canvas.bounds().grown(2);
  if (tool_ == Tool::spotlight)
    canvas.annulus(pointer_.value_or(all.centre()), canvas.px(spot_radius_), 2 * glm::length(all.size()),
                   rgb(0).faded(0.72));
  if (is_blank_) canvas.rounded_box(all, rgb(0), 0);
}

}  // namespace efield
