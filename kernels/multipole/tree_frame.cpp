#include "kernels/multipole/tree_frame.hpp"

#include <algorithm>
#include <array>

namespace efield::multipole {
namespace {

template <class Measure>
double median_of(const ChargeStatistics& statistics, const Measure& measure) {
  std::array<double, ChargeStatistics::kSamples> values{};
  std::ranges::transform(statistics.samples, values.begin(), [&](Double3 position) {
    const double value = measure(position);
    return std::isfinite(value) ? value : 0;
  });
  std::ranges::nth_element(values, values.begin() + values.size() / 2);
  return values[values.size() / 2];
}

double power_of_two_above(double value) { return std::exp2(std::ceil(std::log2(value))); }

}  // namespace

TreeFrame::TreeFrame(const ChargeStatistics& statistics, int count, double radius, ForceLaw law)
    : geometry(geometry_of(law, statistics.is_flat)) {
  const Double3 centre{median_of(statistics, [](Double3 at) { return at.x; }),
                       median_of(statistics, [](Double3 at) { return at.y; }),
                       median_of(statistics, [](Double3 at) { return at.z; })};
  const double spread = median_of(statistics, [&](Double3 at) {
    const Double3 offset = project_for_law(law, at - centre);
    return std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
  });
  const double length = power_of_two_above(std::max(2 * spread, radius));
  // Rounded, so that the cells hold still while the charges move a little.
  const auto rounded = [&](double coordinate) { return std::round(4 * coordinate / length) * length / 4; };
  origin = {rounded(centre.x), rounded(centre.y), rounded(centre.z)};
  per_length = 1 / length;
  per_strength = statistics.largest_strength > 0 ? 1 / power_of_two_above(statistics.largest_strength) : 1;
  field_unit = per_length * (law == ForceLaw::line ? 1 : per_length) / per_strength;
  constexpr double kLeastRadius = 1e-10;  // keeps r⁻³ within a float
  ball_radius = static_cast<float>(std::max(radius * per_length, kLeastRadius));
  per_opening_angle = with_basis(geometry, [](auto basis) { return 1 / decltype(basis)::kOpeningAngle; });
  // Balls that span several neighbours smooth away the near forces, beside which the error would be small.
  if (ball_radius * std::pow(count, geometry == Geometry::space ? 1.0 / 3 : 0.5) > 2)
    per_opening_angle *= 1.1F;
}

}  // namespace efield::multipole
