#include "physics/space/region.hpp"

#include <algorithm>

namespace efield {

glm::dvec3 fit_reach(const World& world, const View& view) {
  constexpr double kLeast = 0.5, kMost = 1, kMargin = 0.15, kStep = 0.125;
  glm::dvec3 furthest(0);
  const auto include = [&](glm::dvec3 point) {
    const glm::dvec3 offset = glm::abs(world.constants.project_for_law(point - view.centre)) / view.height;
    if (std::max({offset.x, offset.y, offset.z}) < kMost) furthest = glm::max(furthest, offset);
  };
  constexpr std::size_t kSample = 1000;
  for (std::size_t i = 0; i < world.charges.size(); i += world.charges.size() / kSample + 1) {
    if (!world.charges[i].test) include(world.charges[i].position);
  }
  for (const Body& body : world.bodies) include(body.shape.bounds().low), include(body.shape.bounds().high);
  return glm::clamp(kStep * glm::ceil((furthest + kMargin) / kStep), kLeast, kMost);
}

SurfaceGrids grids_of(const Body& body, const Constants& constants, const Bounds& region) {
  const bool endless = constants.law == ForceLaw::line || body.is_region();
  if (endless && body.shape.keys().needs_point_law) return {};
  Bounds ends = region;
  ends.low.z += 0.2 * region.size().z, ends.high.z -= 0.2 * region.size().z;
  const double wire_radius = std::max(constants.radius, std::min(region.extent() / 180, 0.02 * body.size()));
  return grids_of(body.shape, body.is_solid(constants.law) || body.is_region(),
                  {ends, cell_within(region), wire_radius, endless});
}

}  // namespace efield
