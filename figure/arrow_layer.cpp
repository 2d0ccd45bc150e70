#include <algorithm>
#include <cmath>

#include "figure/layers.hpp"

namespace efield {
namespace {

constexpr double kSpacing = 42;

}  // namespace

std::vector<FieldArrow> sample_arrows(const Sources& sources, const Viewport& viewport, double scale,
                                      FieldEvaluator& evaluator) {
  if (sources.points.size() == 0) return {};
  constexpr double kMostPairs = 2e7;
  const double affordable = kMostPairs / static_cast<double>(sources.points.size());
  const double spacing =
      std::max(kSpacing * scale, std::sqrt(viewport.size().x * viewport.size().y / affordable));
  // The grid is tied to the world's origin, so that it pans with the charges.
  const Point origin = viewport.to_pixel({0, 0});
  const Point first(std::fmod(origin.x, spacing) - 0.5 * spacing,
                    std::fmod(origin.y, spacing) - 0.5 * spacing);
  std::vector<FieldArrow> arrows;
  std::vector<Double3> points;
  for (int row = 0; first.y + (row - 0.5) * spacing < viewport.height; ++row) {
    for (int column = 0; first.x + (column - 0.5) * spacing < viewport.width; ++column) {
      arrows.push_back({first + spacing * Point(column, row)});
      points.push_back(plain(viewport.to_world(arrows.back().at)));
    }
  }
  const std::vector<FieldSample> samples = evaluator.evaluate(sources, points);
  for (std::size_t i = 0; i < arrows.size(); ++i) arrows[i].field = {samples[i].field.x, samples[i].field.y};
  return arrows;
}

void draw_arrows(Canvas& canvas, std::span<const FieldArrow> arrows, const Scales& scales) {
  const FieldImage range{Shading::strength, scales.field_low, scales.field_high};
  for (const FieldArrow& arrow : arrows) {
    const double strength = glm::length(arrow.field);
    if (!(strength > 1e-3 * scales.field_low)) continue;
    const double share = std::clamp(1.5 * range.share(strength), 0.0, 1.0);
    const Point half =
        canvas.px(kSpacing * (0.15 + 0.27 * share)) / strength * Point(arrow.field.x, -arrow.field.y);
    canvas.arrow(arrow.at - half, arrow.at + half,
                 {canvas.theme().line.faded(0.4 + 0.6 * share), 0.9 + 0.7 * share});
  }
}

}  // namespace efield
