#include <algorithm>
#include <cmath>

#include "figure/layers/layers.hpp"

namespace efield {
namespace {

constexpr double kSpacing = 42;

}  // namespace

std::vector<FieldArrow> sample_arrows(const SolvedWorld& solved, const Viewport& viewport, double scale,
                                      FieldQuantity quantity, FieldEvaluator& evaluator) {
  const Sources& sources = solved.field;
  if (sources.empty()) return {};
  // A large scene gets a higher budget, because its arrows are computed in the background.
  const double most_pairs = sources.points.size() > kLargestSmallScene ? 3e8 : 2e7;
  const double affordable = most_pairs / static_cast<double>(sources.cost());
  const double spacing =
      std::max(kSpacing * scale, std::sqrt(viewport.size().x * viewport.size().y / affordable));
  // The grid is tied to the world's origin, so that it pans with the charges.
  const Point origin = viewport.in_slice_axes().to_pixel(glm::dvec2(0));
  const Point first(std::fmod(origin.x, spacing) - 0.5 * spacing,
                    std::fmod(origin.y, spacing) - 0.5 * spacing);
  std::vector<Double3> points;
  for (int row = 0; first.y + (row - 0.5) * spacing < viewport.height; ++row) {
    for (int column = 0; first.x + (column - 0.5) * spacing < viewport.width; ++column) {
      points.push_back(plain(viewport.to_world(first + spacing * Point(column, row))));
    }
  }
  return arrows_at(solved, std::move(points), quantity, evaluator);
}

std::vector<FieldArrow> arrows_at(const SolvedWorld& solved, std::vector<Double3> points,
                                  FieldQuantity quantity, FieldEvaluator& evaluator) {
  std::erase_if(points,
                [&](Double3 point) { return solved.boundary.shielded_potential(to_glm(point)).has_value(); });
  const std::vector<FieldSample> samples = evaluator.evaluate(solved.field, points);
  std::vector<FieldArrow> arrows(points.size());
  const Constants& constants = solved.world.constants;
  const double own = constants.per_unit_field(
      quantity == FieldQuantity::electric ? quantity : FieldQuantity::displacement, constants.permittivity);
  for (std::size_t i = 0; i < arrows.size(); ++i) {
    const double permittivity = constants.permittivity * solved.boundary.media.at(to_glm(points[i]));
    arrows[i] = {to_glm(points[i]),
                 constants.per_unit_field(quantity, permittivity) / own * to_glm(samples[i].field)};
  }
  return arrows;
}

std::optional<double> arrow_share(double strength, const Scales& scales) {
  if (!(strength > 1e-3 * scales.field_low)) return std::nullopt;
  return std::clamp(
      1.5 * std::log(strength / scales.field_low) / std::log(scales.field_high / scales.field_low), 0.0, 1.0);
}

void draw_arrows(Canvas& canvas, std::span<const FieldArrow> arrows, const Scales& scales) {
  for (const FieldArrow& arrow : arrows) {
    const Point field = canvas.projection().direction(arrow.field);
    const std::optional<double> found = arrow_share(glm::length(field), scales);
    if (!found) continue;
    const double share = *found;
    const Point half = canvas.px(kSpacing * (0.15 + 0.27 * share)) / glm::length(field) * field;
    const Point at = canvas.to_pixel(arrow.at);
    canvas.arrow(at - half, at + half, {canvas.theme().line.faded(0.4 + 0.6 * share), 0.9 + 0.7 * share});
  }
}

}  // namespace efield
