#include "physics/bodies/regions.hpp"

#include <algorithm>

namespace efield {

bool region_contains(const Body& region, glm::dvec2 point) { return region.shape.fills({point, 0}); }

RegionFields region_fields_at(const Bodies& regions, glm::dvec2 point) {
  RegionFields sum;
  for (const Body& region : regions) {
    if (region_contains(region, point)) sum.electric += region.fields.electric, sum.bz += region.fields.bz;
  }
  return sum;
}

bool has_electric_region(const World& world) {
  return std::ranges::any_of(world.regions,
                             [](const Body& region) { return region.fields.electric != glm::dvec2(0); });
}

RegionEdges::RegionEdges(const Bodies& regions) : regions_(regions) {
  for (const Body& region : regions) {
    const Outline outline = region.shape.outline();
    std::ranges::copy(outline.sides(), std::back_inserter(sides_));
    std::ranges::copy(outline.circles, std::back_inserter(circles_));
  }
}

std::vector<double> RegionEdges::crossings(const Side& chord) const {
  const glm::dvec2 move = chord.to - chord.from;
  const auto is_share = [](double value) { return value >= 0 && value <= 1; };  // which NaN is not
  std::vector<double> shares;
  for (const Side& side : sides_) {
    const glm::dvec2 along = side.to - side.from, offset = side.from - chord.from;
    const double share = cross(offset, along) / cross(move, along);
    if (is_share(share) && is_share(cross(offset, move) / cross(move, along))) shares.push_back(share);
  }
  for (const Circle& circle : circles_) {
    const double length2 = glm::dot(move, move),
                 nearest = glm::dot(circle.centre - chord.from, move) / length2;
    const glm::dvec2 miss = chord.at(nearest) - circle.centre;
    const double half2 = (circle.radius * circle.radius - glm::dot(miss, miss)) / length2;
    if (!(half2 > 0)) continue;
    for (const double share : {nearest - std::sqrt(half2), nearest + std::sqrt(half2)}) {
      if (is_share(share)) shares.push_back(share);
    }
  }
  std::ranges::sort(shares);
  return shares;
}

double RegionEdges::first_change(const std::function<glm::dvec2(double)>& path) const {
  const Side chord{path(0), path(1)};
  const RegionFields start = region_fields_at(regions_, chord.from);
  const auto has_changed = [&](double share) { return region_fields_at(regions_, path(share)) != start; };
  // The path is tried between the crossings of its chord, so that it cannot jump a thin region.
  std::vector<double> trials = crossings(chord);
  for (std::size_t i = 1; i < trials.size(); ++i) trials[i - 1] = 0.5 * (trials[i - 1] + trials[i]);
  if (!trials.empty()) trials.pop_back();
  const auto changed = std::ranges::find_if(trials, has_changed);
  if (changed == trials.end() && !has_changed(1)) return 1;
  double before = 0, beyond = changed == trials.end() ? 1 : *changed;
  constexpr int kBisections = 40;
  for (int i = 0; i < kBisections; ++i) {
    const double middle = 0.5 * (before + beyond);
    (has_changed(middle) ? beyond : before) = middle;
  }
  return beyond;
}

}  // namespace efield
