#include "physics/dynamics/force_method.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "physics/charge_sources.hpp"

namespace efield {
namespace {

/// Evenly spaced charges, from which the cost is estimated.
std::vector<glm::dvec3> sampled_positions(const World& world) {
  constexpr std::size_t kSamples = 127;
  std::vector<glm::dvec3> positions;
  positions.reserve(kSamples);
  for (std::size_t i = 0; i < kSamples; ++i)
    positions.push_back(
        world.constants.project_for_law(world.charges[i * world.charges.size() / kSamples].position));
  return positions;
}

/// The share of the pairs whose balls overlap. The multipole method must sum those one by one.
double overlapping_share(const std::vector<glm::dvec3>& positions, double radius) {
  double pairs = 0, overlapping = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j, ++pairs)
      overlapping += glm::distance(positions[i], positions[j]) < 2 * radius ? 1 : 0;
  }
  return overlapping / pairs;
}

bool multipoles_are_quicker(const Backend& backend, const World& world, std::size_t targets) {
  if (!is_large_scene(world)) return false;
  const std::vector<glm::dvec3> positions = sampled_positions(world);
  const bool is_flat = std::ranges::all_of(positions, [&](glm::dvec3 at) { return at.z == positions[0].z; });
  const MultipoleCost cost = backend.multipole_cost(multipole::geometry_of(world.constants.law, is_flat));
  const auto count = static_cast<double>(world.charges.size());
  const double near_pairs = count * overlapping_share(positions, world.constants.radius);
  return cost.per_call + count * (cost.per_charge + 2 * near_pairs) < count * static_cast<double>(targets);
}

}  // namespace

Engine with_force_method(Engine engine, const World& world, std::size_t targets) {
  if (SumMethod& method = engine.tuning.method; method == SumMethod::automatic)
    method = multipoles_are_quicker(*engine.backend, world, targets) ? SumMethod::fast : SumMethod::direct;
  return engine;
}

}  // namespace efield
