#include <algorithm>
#include <cmath>

#include "figure/layers.hpp"
#include "scene/quantity.hpp"

namespace efield {

// Dashes tell equipotentials from field lines without the help of colour.
Pen contour_pen(const Theme& theme) { return {theme.contour, 1.2, 6}; }

void draw_contours(Canvas& canvas, std::span<const Contour> contours, const Pen& pen) {
  for (const Contour& contour : contours) canvas.path(canvas.to_pixels(contour.points), pen);
}

void label_contours(Canvas& canvas, std::span<const Contour> contours, Colour colour) {
  constexpr std::size_t kMostLabels = 36;
  const Lettering lettering{colour, 12};
  struct Candidate {
    double level;
    std::vector<Point> points;
    Rect box;
  };
  std::vector<Candidate> candidates;
  double step = HUGE_VAL;
  for (const Contour& contour : contours) {
    if (contour.level != contours[0].level)
      step = std::min(step, std::abs(contour.level - contours[0].level));
    Candidate candidate{contour.level, canvas.to_pixels(contour.points)};
    candidate.box = {candidate.points[0], candidate.points[0]};
    for (const Point point : candidate.points) {
      candidate.box = {{std::min(candidate.box.low.x, point.x), std::min(candidate.box.low.y, point.y)},
                       {std::max(candidate.box.high.x, point.x), std::max(candidate.box.high.y, point.y)}};
    }
    if (glm::length(candidate.box.size()) > canvas.px(170)) candidates.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& candidate) { return std::abs(candidate.level); });

  std::size_t labels = 0;
  for (const Candidate& candidate : candidates) {
    const int digits = 3 + static_cast<int>(std::log10(1 + std::abs(candidate.level) / step / 10));
    std::string text = format_quantity(candidate.level, Dimension::voltage, digits);
    const Point size = canvas.tag_size(text, lettering);
    // Aiming above the middle stacks the labels of nested loops, and moves them smoothly during a drag.
    const Point aim(candidate.box.centre().x,
                    std::max(candidate.box.low.y, canvas.free_area().low.y + canvas.px(70)));
    std::vector<Point> places = candidate.points;
    std::ranges::sort(places, {}, [&](Point point) { return glm::dot(point - aim, point - aim); });
    const auto place = std::ranges::find_if(places, [&](Point point) {
      return canvas.is_free(Rect::around(point, size + canvas.px(1) * Point(90, 6)));
    });
    if (place == places.end()) continue;
    canvas.tag(Rect::around(*place, size), std::move(text), lettering);
    if (++labels == kMostLabels) break;
  }
}

}  // namespace efield
