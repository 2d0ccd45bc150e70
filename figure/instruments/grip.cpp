#include "figure/instruments/grip.hpp"

namespace efield {

Grip& GripPainter::grip(Grip::Part part, const Rect& area) {
  return grips_.emplace_back(Grip{index_, part, area});
}

Grip& GripPainter::grip(Grip::Part part, Point at, double radius) {
  return grip(part, Rect::around(at, Point(2 * canvas.px(radius))));
}

Grip& GripPainter::handle(Grip::Part part, Point at, bool marks_place) {
  if (canvas.style().has_handles || marks_place) {
    canvas.disc(at, canvas.px(canvas.style().has_handles ? 6 : 3.4), pen().colour, canvas.theme().background);
    canvas.reserve(Rect::around(at, Point(canvas.px(18))));
  }
  return grip(part, at, 9);
}

void GripPainter::handles(std::span<const Point> points, bool marks_places) {
  for (std::size_t i = 0; i < points.size(); ++i)
    handle(Grip::Part::point, points[i], marks_places).point = i;
}

void GripPainter::track(std::vector<Point> points, const Pen& with) {
  if (with.width > 0) canvas.path(points, with);
  for (std::size_t i = 1; i < points.size(); ++i) canvas.reserve_line(points[i - 1], points[i]);
  grips_.push_back({index_, Grip::Part::whole, {}, std::move(points)});
}

void GripPainter::name(Point at, Point other, const char* text) {
  const TextStyle text_style{pen().colour, 13, Weight::bold};
  const Point away = direction_between(other, at);
  if (canvas.viewport().shows(at))
    canvas.tag(box_beyond(at + canvas.px(10) * away, away, canvas.tag_size(text, text_style)), text,
               text_style);
}

}  // namespace efield
