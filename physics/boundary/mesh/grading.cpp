#include "physics/boundary/mesh/grading.hpp"

#include "scene/shapes/axial_profile.hpp"

namespace efield {

double exponent_between(const Side& before, const Side& after) {
  if (!is_sharp_turn(before, after)) return 1;
  const double turn = std::acos(std::clamp(glm::dot(before.normal(), after.normal()), -1.0, 1.0));
  return std::numbers::pi / (std::numbers::pi + turn);
}

std::vector<double> Grading::lines(double length, glm::dvec2 exponents) const {
  // At a thin edge, the finest mesh shrinks its cells by this factor, and at others by a power of it.
  constexpr double kShrinking = 150;
  const double growth = 2.6 + 0.6 * (coarseness - 1);
  const auto from_end = [&](double exponent) {
    std::vector<double> distances{0};
    if (exponent == 1) return distances;
    const double shrinking = std::pow(kShrinking / (coarseness * coarseness), std::sqrt(1 / exponent - 1));
    const double shortest = std::min({usual, feature, length}) / shrinking;
    // Counting down from the longest keeps the cells' growth even.
    std::vector<double> widths;
    for (double width = std::min(usual, 0.4 * length) / growth; width > shortest; width /= growth)
      widths.push_back(width);
    for (std::size_t i = widths.size(); i-- > 0;) distances.push_back(distances.back() + widths[i]);
    return distances;
  };
  std::vector<double> shares = from_end(exponents[0]);
  const std::vector<double> last = from_end(exponents[1]);
  const double start = shares.back(), rest = length - start - last.back();
  const int parts = static_cast<int>(std::ceil(rest / usual * (1 - 1e-9)));
  for (int i = 1; i < parts; ++i) shares.push_back(start + rest * i / parts);
  for (std::size_t i = last.size(); i-- > 0;) shares.push_back(length - last[i]);
  for (double& share : shares) share /= length;
  return shares;
}

}  // namespace efield
