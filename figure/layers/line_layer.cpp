#include <algorithm>
#include <cmath>

#include "figure/layers/layers.hpp"

namespace efield {
namespace {

/// Draws an arrowhead at each of these distances along the path.
void draw_heads(Canvas& canvas, std::span<const Point> path, std::span<const double> distances,
                const Pen& pen) {
  const double head = canvas.px(5 + 3.6 * pen.width);
  double travelled = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double length = glm::distance(path[i - 1], path[i]);
    for (const double distance : distances) {
      if (distance <= travelled || distance > travelled + length) continue;
      const Point direction = (path[i] - path[i - 1]) / length;
      Colour solid = pen.colour;
      solid.a = 255;
      canvas.arrowhead(path[i - 1] + (distance - travelled + 0.55 * head) * direction, direction, head,
                       solid);
    }
    travelled += length;
  }
}

bool is_source(LineEnd end) { return end == LineEnd::charge || end == LineEnd::body; }

/// Where along a line its arrowheads go. A short line gets one in the middle. A long line gets one at a fixed
/// distance from each end that is on a charge, so the heads form rings and slide smoothly as lines lengthen.
std::vector<double> head_distances(const Canvas& canvas, double length, bool starts_on_charge,
                                   bool ends_on_charge) {
  const double ring = 0.24 * std::min(canvas.viewport().size().x, canvas.viewport().size().y);
  if (length < canvas.px(52)) return {};
  if (starts_on_charge && ends_on_charge)
    return length < 3.2 * ring ? std::vector{0.5 * length} : std::vector{ring, length - ring};
  if (!starts_on_charge && !ends_on_charge) return {0.5 * length};
  const double distance = std::min(ring, 0.6 * length);
  return {starts_on_charge ? distance : length - distance};
}

std::vector<Point> null_points(const Canvas& canvas, std::span<const FieldLine> lines) {
  std::vector<Point> marks;
  const auto add = [&](glm::dvec2 world) {
    const Point at = canvas.to_pixel(world);
    const auto near = [&](Point mark) { return glm::distance(mark, at) < canvas.px(5); };
    if (canvas.bounds().contains(at) && std::ranges::none_of(marks, near)) marks.push_back(at);
  };
  for (const FieldLine& line : lines) {
    if (line.start == LineEnd::null_point) add(line.points.front());
    if (line.end == LineEnd::null_point) add(line.points.back());
  }
  return marks;
}

}  // namespace

void draw_field_lines(Canvas& canvas, std::span<const FieldLine> lines, const Pen& pen) {
  for (const FieldLine& line : lines) {
    const std::vector<Point> pixels = canvas.to_pixels(line.points);
    for (const std::vector<Point>& part : clip_path(pixels, canvas.bounds().grown(canvas.px(4)))) {
      double length = 0;
      for (std::size_t i = 1; i < part.size(); ++i) length += glm::distance(part[i - 1], part[i]);
      canvas.path(part, pen);
      draw_heads(canvas, part,
                 head_distances(canvas, length, is_source(line.start) && part.front() == pixels.front(),
                                is_source(line.end) && part.back() == pixels.back()),
                 pen);
    }
  }
  for (const Point at : null_points(canvas, lines)) draw_null_mark(canvas, at);
}

bool shows_null_point(const Canvas& canvas, std::span<const FieldLine> lines) {
  return !null_points(canvas, lines).empty();
}

// The mark is a diamond, so that it is not mistaken for a charge.
void draw_null_mark(Canvas& canvas, Point at) {
  const double reach = canvas.px(6);
  const std::vector<Point> corners{at + Point(reach, 0), at + Point(0, reach), at - Point(reach, 0),
                                   at - Point(0, reach)};
  canvas.add(Fill{corners, canvas.theme().background});
  canvas.add(Stroke{corners, canvas.px(1.5), canvas.theme().ink, true});
}

}  // namespace efield
