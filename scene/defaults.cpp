#include "scene/defaults.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <span>
#include <tuple>
#include <vector>

namespace efield {
namespace {

int longest_axis(glm::dvec3 size) {
  return size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
}

/// Lowers `least2` to the squared distance of the closest pair of distinct points. Splits along the longest
/// side, and sweeps the slab around each split along its own longest side.
void closest_pair(std::span<glm::dvec3> points, double& least2) {
  if (points.size() < 2) return;
  const auto axis_of = [](std::span<const glm::dvec3> set) {
    Bounds box{set[0], set[0]};
    for (const glm::dvec3& point : set) box.include(point);
    return longest_axis(box.size());
  };
  constexpr std::size_t kSweepDirectly = 32;
  std::span<glm::dvec3> slab = points;
  if (points.size() > kSweepDirectly) {
    const int axis = axis_of(points);
    const std::size_t half = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const glm::dvec3& point) { return point[axis]; });
    const double split = points[half][axis];
    closest_pair(points.first(half), least2);
    closest_pair(points.subspan(half), least2);
    const auto beyond = std::ranges::partition(points, [&](const glm::dvec3& point) {
      return (point[axis] - split) * (point[axis] - split) < least2;
    });
    slab = points.first(points.size() - beyond.size());
    if (slab.size() < 2) return;
  }
  const int along = axis_of(slab);
  std::ranges::sort(slab, {}, [&](const glm::dvec3& point) { return point[along]; });
  for (std::size_t i = 0; i < slab.size(); ++i) {
    for (std::size_t j = i + 1; j < slab.size(); ++j) {
      const glm::dvec3 offset = slab[j] - slab[i];
      if (offset[along] * offset[along] >= least2) break;
      if (const double distance2 = glm::dot(offset, offset); distance2 > 0)
        least2 = std::min(least2, distance2);
    }
  }
}

double least_distance2(std::span<glm::dvec3> points, double limit2) {
  closest_pair(points, limit2);
  return limit2;
}

/// Sorts the points and removes duplicates. Returns whether there were any duplicates.
bool drop_repeats(std::vector<glm::dvec3>& points) {
  std::ranges::sort(points, {},
                    [](const glm::dvec3& point) { return std::tuple(point.x, point.y, point.z); });
  const auto repeats = std::ranges::unique(points);
  const bool any = !repeats.empty();
  points.erase(repeats.begin(), repeats.end());
  return any;
}

}  // namespace

Bounds bounds_of(const World& world) {
  if (!world.has_objects()) return {};
  Bounds box{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  for (const Charge& charge : world.charges) box.include(charge.position);
  for (const Bodies* list : {&world.bodies, &world.regions}) {
    for (const Body& body : *list) {
      const Side diagonal = body.diagonal();
      box.include({diagonal.from, 0});
      box.include({diagonal.to, 0});
    }
  }
  return box;
}

View fitted_view(const World& world) {
  const Bounds box = bounds_of(world);
  View view{box.centre()};
  if (box.extent() > 0) view.height = std::clamp(1.5 * box.extent(), kSmallestPositive, kLargestValue);
  // Summing offsets keeps charges that share a plane exactly in it.
  double rise = 0;
  for (const Charge& charge : world.charges) rise += charge.position.z - box.low.z;
  if (!world.charges.empty()) view.centre.z = box.low.z + rise / static_cast<double>(world.charges.size());
  view.centre = glm::clamp(view.centre, -kLargestValue, kLargestValue);
  return view;
}

bool has_overlap(const World& world) {
  std::vector<glm::dvec3> points;
  for (const Charge& charge : world.charges) {
    if (!charge.test) points.push_back(world.constants.project_for_law(charge.position));
  }
  const double radius2 = world.constants.radius * world.constants.radius;
  return drop_repeats(points) || least_distance2(points, radius2) < radius2;
}

double radius_to_suit_gaps(const World& world, double radius) {
  constexpr double kNarrowGap = 50, kGapsPerRadius = 1000;
  double gap = HUGE_VAL;
  for (const Body& body : world.bodies) {
    if (!body.is_conductor()) continue;
    for (const Body& other : world.bodies) {
      const double apart = glm::distance(body.shape.bounds().centre(), other.shape.bounds().centre());
      if (other.is_conductor() && apart > 0) gap = std::min(gap, apart);
    }
  }
  return gap < kNarrowGap * radius ? std::max(gap / kGapsPerRadius, kSmallestPositive) : radius;
}

double default_radius(const World& world, const View& view) {
  std::vector<glm::dvec3> points;
  points.reserve(world.charges.size());
  for (const Charge& charge : world.charges)
    points.push_back(world.constants.project_for_law(charge.position));
  drop_repeats(points);
  const double limit = view.height / 100;
  const double least2 = least_distance2(points, limit * limit);
  return std::max(least2 < limit * limit ? std::sqrt(least2) / 4 : view.height / 400, kSmallestPositive);
}

}  // namespace efield
