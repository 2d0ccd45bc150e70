#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "figure/layers/layers.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

Rect box_around(std::span<const Point> points) {
  Rect box{points[0], points[0]};
  for (const Point point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  return box;
}

std::optional<Rect> label_place(const Canvas& canvas, const Contour& contour, Point size,
                                const Sources& sources, double step) {
  const std::vector<Point> points = canvas.to_pixels(contour.points);
  const Rect box = box_around(points);
  // Aiming above the middle stacks the labels of nested loops, and moves them smoothly during a drag.
  const Point aim(box.centre().x, std::max(box.low.y, canvas.free_area().low.y + canvas.px(70)));
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return glm::dot(points[i] - aim, points[i] - aim); });
  int tries_left = 6;
  for (const std::size_t i : order) {
    const Point point = points[i];
    if (!canvas.is_free(Rect::around(point, size + canvas.px(1) * Point(30, 2)))) continue;
    // A label must not reach the neighbouring contours, so V must change by well under a step each way across
    // it.
    const glm::dvec2 field = field_on_contour(contour, i, sources, canvas.viewport().in_slice_axes());
    const double volts =
        (std::abs(field.x) * size.x + std::abs(field.y) * size.y) * canvas.viewport().pixel_size();
    if (volts < 1.5 * step) return Rect::around(point, size);
    if (--tries_left == 0) break;
  }
  return std::nullopt;
}

}  // namespace

// Dashes tell equipotentials from field lines without the help of colour.
Pen contour_pen(const Theme& theme) { return {theme.contour, 1.2, 6}; }

void draw_contours(Canvas& canvas, std::span<const Contour> contours, const Pen& pen) {
  for (const Contour& contour : contours) canvas.path(canvas.to_pixels(contour.points), pen);
}

void label_contours(Canvas& canvas, std::span<const Contour> contours, const Sources& sources, double step) {
  constexpr std::size_t kMostLabels = 36;
  const TextStyle text_style{canvas.theme().ink, 12};
  std::vector<const Contour*> order;
  for (const Contour& contour : contours) {
    if (glm::length(box_around(contour.points).size()) >= canvas.px(150) * canvas.viewport().pixel_size())
      order.push_back(&contour);
  }
  std::ranges::stable_sort(order, {}, [](const Contour* contour) { return std::abs(contour->level); });

  std::size_t labels = 0;
  for (const Contour* contour : order) {
    const int digits = 3 + static_cast<int>(std::log10(1 + std::abs(contour->level) / step / 10));
    std::string text = format_quantity(contour->level, Dimension::voltage, digits);
    const auto place = label_place(canvas, *contour, canvas.tag_size(text, text_style), sources, step);
    if (!place) continue;
    canvas.tag(*place, std::move(text), text_style);
    if (++labels == kMostLabels) break;
  }
}

}  // namespace efield
