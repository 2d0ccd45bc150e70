#include "physics/solved_world.hpp"

#include <algorithm>

namespace efield {
namespace {

void solve_boundaries(SolvedWorld& solved) {
  solved.fault = solved.problem->fault_with(solved.world, solved.charges.totals.sources);
  if (solved.fault) return solved.set_field_points({});
  std::vector<PointSource> charges;
  for (std::size_t i = 0; solved.problem->solver() != nullptr && i < solved.field.points.size(); ++i) {
    if (solved.field.points[i].strength != 0) charges.push_back(solved.field.points[i]);
  }
  solved.problem = BoundaryProblem::refined_near(solved.problem, charges);
  solved.boundary = charges.empty() ? solved.problem->without_charges() : solved.problem->solve(charges);
  solved.field.extended = solved.boundary.sources;
}

}  // namespace

void SolvedWorld::set_field_points(std::span<const IndexedSource> list) {
  field.on_device.reset();
  charge_indices.clear();
  field.points = {};
  std::shared_ptr<SourceBlock> block;
  for (const IndexedSource& entry : list) {
    if (charge_indices.size() % SourceBlock::kCapacity == 0)
      field.points.blocks.push_back(block = std::make_shared<SourceBlock>());
    block->add(entry.source);
    charge_indices.push_back(entry.charge);
  }
}

double SolvedWorld::net_charge() const {
  double net = charges.totals.net_charge(), gross = 0;
  const auto add = [&](double q) { net += q, gross += std::abs(q); };
  for (const Body& body : world.bodies) add(body.is_conductor() ? 0 : body.q);
  for (const ConductorState& conductor : boundary.conductors) add(conductor.q);
  constexpr double kRounding = 1e-11;
  return std::abs(net) < kRounding * gross ? 0 : net;
}

bool SolvedWorld::lacks_ground() const {
  return !fault && field.empty() && field.law == ForceLaw::line &&
         std::ranges::any_of(world.bodies, [](const Body& body) { return body.potential.value_or(0) != 0; });
}

bool SolvedWorld::has_sources_off(double z) const {
  return field.law == ForceLaw::point &&
         (charges.totals.lowest_z < z || charges.totals.highest_z > z || (z != 0 && !world.bodies.empty()));
}

SolvedWorld solve_world(const World& world, const SolvedWorld& earlier) {
  SolvedWorld solved{world, {world, earlier.charges}, BoundaryProblem::of(world, earlier.problem)};
  solved.field = solved.charges.sources;
  if (solved.charges.totals.sources <= kLargestSmallScene) solved.set_field_points(solved.charges.merged());
  if (solved.problem) solve_boundaries(solved);
  return solved;
}

}  // namespace efield
