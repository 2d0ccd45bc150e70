#include "figure/instruments/annotation_layer.hpp"

#include "figure/draw/text_block.hpp"
#include "figure/layers/charges_in_view.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

double radians_between(glm::dvec3 first, glm::dvec3 second) {
  return std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second));
}

class AnnotationPainter {
 public:
  AnnotationPainter(GripPainter& painter, const Instrument& annotation, std::span<const glm::dvec3> points)
      : painter_(painter), canvas_(painter.canvas), annotation_(annotation), points_(points) {
    for (const glm::dvec3 point : points) pixels_.push_back(canvas_.to_pixel(point));
  }

  void draw_text() {
    const TextBlock block = words();
    const Rect rect = Rect::around(pixels_[0], glm::max(block.size(), canvas_.px(18)));
    if (!block.empty()) block.tag(canvas_, rect);
    if (block.empty() && canvas_.style().has_handles) canvas_.outline(rect, pen(1, 3));
    painter_.grip(Grip::Part::whole, rect);
  }

  void draw_arrow() {
    const Point along = direction_between(pixels_[0], pixels_[1]);
    const Point from = pixels_[0] + clearance(0) * along, to = pixels_[1] - clearance(1) * along;
    canvas_.arrow(from, to, pen(2.6));
    painter_.track({from, to}, {.width = 0});
    // An arrow that points at a thing is a callout, with its text at the tail.
    if (annotation_.anchors[1] && !annotation_.anchors[0]) return label(from, -along);
    const Point left(along.y, -along.x);
    label(glm::mix(from, to, 0.65), left.y <= 0 ? left : -left);
  }

  void draw_dimension() {
    const Point along = direction_between(pixels_[0], pixels_[1]), right(-along.y, along.x);
    const Point outwards = annotation_.offset < 0 ? -right : right;
    const double offset = std::abs(canvas_.px(annotation_.offset));
    const Point from = pixels_[0] + offset * outwards, to = pixels_[1] + offset * outwards,
                middle = 0.5 * (from + to);
    for (std::size_t end = 0; end < 2; ++end) {
      const double start = std::min(clearance(end) + canvas_.px(3), offset - canvas_.px(6));
      canvas_.line(pixels_[end] + start * outwards, pixels_[end] + (offset + canvas_.px(6)) * outwards,
                   pen(1));
    }
    painter_.track({from + canvas_.px(5) * along, to - canvas_.px(5) * along}, pen(2));
    const double head = std::min(canvas_.px(10), 0.4 * glm::distance(from, to));
    canvas_.arrowhead(from, -along, head, pen(1).colour), canvas_.arrowhead(to, along, head, pen(1).colour);
    label(middle, outwards);
  }

  void draw_angle() {
    for (std::size_t arm = 1; arm < 3; ++arm) {
      const Point along = direction_between(pixels_[0], pixels_[arm]);
      painter_.track({pixels_[0] + clearance(0) * along, pixels_[arm] - clearance(arm) * along}, pen(1.6, 5));
    }
    const glm::dvec3 first = points_[1] - points_[0], second = points_[2] - points_[0];
    if (first == glm::dvec3(0) || second == glm::dvec3(0)) return;
    const std::vector<Point> arc = arc_between(canvas_, points_[0], first, second);
    painter_.track(arc, pen(2.4));
    label(arc[arc.size() / 2], direction_between(pixels_[0], arc[arc.size() / 2]));
  }

  /// The knobs show only once it is selected.
  void add_grips() {
    for (std::size_t i = 0; i < pixels_.size() && pixels_.size() > 1; ++i) {
      // On a charge, the charge itself must stay easy to take.
      const Point inwards = direction_between(pixels_[i], pixels_[i == 0 ? 1 : 0]);
      painter_
          .grip(Grip::Part::point,
                pixels_[i] + (clearance(i) > 0 ? clearance(i) + canvas_.px(6) : 0) * inwards, 8)
          .point = i;
    }
  }

 private:
  /// In the instruments' colour, since ink would be taken for a field line.
  [[nodiscard]] Pen pen(double width, double dash = 0) const { return painter_.pen(width, dash); }

  /// How far short of a point a line stops, so as not to cover the marker of the charge that it is attached
  /// to.
  [[nodiscard]] double clearance(std::size_t point) const {
    const std::optional<Anchor>& anchor = annotation_.anchors.at(point);
    return anchor && anchor->thing.kind == Thing::Kind::charge && anchor->offset == glm::dvec3(0)
               ? canvas_.px(kFullMarkerRadius + 2)
               : 0;
  }

  [[nodiscard]] TextBlock words() const {
    std::string text = annotation_.label;
    const std::string value = annotation_.shows_value ? measured_by(annotation_, points_) : "";
    if (!value.empty()) text += (text.empty() ? "" : " = ") + (painter_.is_masked() ? "?" : value);
    if (value.empty() && painter_.is_masked()) text = "?";
    return {
        canvas_, text, {canvas_.theme().ink, annotation_.text_size}, canvas_.px(30 * annotation_.text_size)};
  }

  void label(Point at, Point direction) {
    const TextBlock block = words();
    if (block.empty()) return;
    const Point slack = 0.5 * block.size() + canvas_.px(4);
    const Rect rect = Rect::around(at + glm::dot(glm::abs(direction), slack) * direction, block.size());
    block.tag(canvas_, rect);
    painter_.grip(Grip::Part::whole, rect);
  }

  GripPainter& painter_;
  Canvas& canvas_;
  const Instrument& annotation_;
  std::span<const glm::dvec3> points_;
  std::vector<Point> pixels_;
};

}  // namespace

std::vector<Point> arc_between(const Canvas& canvas, glm::dvec3 vertex, glm::dvec3 first, glm::dvec3 second) {
  const double angle = radians_between(first, second), pixel = canvas.viewport().pixel_size();
  // A narrow angle needs a longer way out to show.
  const double wanted = canvas.px(std::clamp(24 / std::max(angle, 1e-3), 42.0, 110.0)) * pixel;
  const double radius = std::min(wanted, 0.8 * std::max(glm::length(first), glm::length(second)));
  const glm::dvec3 along = glm::normalize(first), aside = glm::normalize(second) - std::cos(angle) * along;
  const glm::dvec3 across = glm::length(aside) > 1e-9 ? glm::normalize(aside)
                                                      : glm::cross(canvas.projection().axes().towards, along);
  constexpr int kPieces = 32;
  std::vector<Point> arc;
  for (int i = 0; i <= kPieces; ++i) {
    const double turned = angle * i / kPieces;
    arc.push_back(canvas.to_pixel(vertex + radius * (std::cos(turned) * along + std::sin(turned) * across)));
  }
  return arc;
}

std::string measured_by(const Instrument& annotation, std::span<const glm::dvec3> points) {
  if (annotation.kind == InstrumentKind::dimension)
    return format_quantity(glm::distance(points[0], points[1]), Dimension::length);
  if (annotation.kind != InstrumentKind::angle) return {};
  const double angle = radians_between(points[1] - points[0], points[2] - points[0]);
  return format_angle(std::cos(angle), std::sin(angle));
}

void draw_annotation(GripPainter& painter, const Instrument& annotation, std::span<const glm::dvec3> points) {
  AnnotationPainter own(painter, annotation, points);
  if (annotation.kind == InstrumentKind::text) own.draw_text();
  if (annotation.kind == InstrumentKind::arrow) own.draw_arrow();
  if (annotation.kind == InstrumentKind::dimension) own.draw_dimension();
  if (annotation.kind == InstrumentKind::angle) own.draw_angle();
  own.add_grips();
}

}  // namespace efield
