#include "physics/solved_world.hpp"

#include <algorithm>
#include <utility>

namespace efield {
namespace {

/// The largest error that refining may reduce. The verdict must ask for a refinement.
double worst_refinable(const BoundaryError::Verdict& verdict) {
  return std::ranges::find(verdict.places, false, &Inaccuracy::from_overlap)->relative_error;
}

/// Solves, estimates the error, and refines where it is too large, until it is not or refining has no effect.
/// The field must be accurate at `points`, and at every charge.
void solve_conductors(std::vector<Double3> points, SolvedWorld& solved) {
  std::vector<PointSource> charges;
  for (std::size_t i = 0; i < solved.field.points.size(); ++i) {
    if (solved.field.points[i].strength != 0) charges.push_back(solved.field.points[i]);
  }
  // Test charges beyond this many are left out, so that a large scene of them stays quick.
  const std::size_t count = std::min(solved.world.charges.size(), kMostSourcesWithConductors);
  for (std::size_t i = 0; i < count; ++i) points.push_back(plain(solved.world.charges[i].position));

  constexpr int kMostRounds = 8;
  std::vector<LocalRefinement> at_errors;
  BoundaryError::Verdict last;
  for (int round = 0; round < kMostRounds; ++round) {
    solved.problem = BoundaryProblem::refined(solved.problem, charges, at_errors);
    solved.boundary = charges.empty() ? solved.problem->without_charges() : solved.problem->solve(charges);
    solved.field.extended = solved.boundary.sources;
    solved.boundary_error =
        std::make_shared<const BoundaryError>(*solved.problem->solver(), solved.boundary, solved.field);
    BoundaryError::Verdict verdict = solved.boundary_error->everywhere(points);
    solved.inaccuracies = verdict.places;
    if (verdict.refinements.empty()) return;
    const bool has_stalled = round > 0 && worst_refinable(verdict) > 0.7 * worst_refinable(last) &&
                             4 * verdict.refinements.size() > 3 * last.refinements.size();
    if (has_stalled) return;
    at_errors.insert(at_errors.end(), verdict.refinements.begin(), verdict.refinements.end());
    remove_repeats(at_errors);
    last = std::move(verdict);
  }
}

void solve_boundaries(SolvedWorld& solved) {
  solved.fault = solved.problem->fault_with(solved.charges.totals.sources);
  if (solved.fault) return solved.set_field_points({});
  if (solved.problem->solver() != nullptr) return solve_conductors({}, solved);
  solved.boundary = solved.problem->without_charges();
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

void refine_for(std::span<const Double3> points, SolvedWorld& solved) {
  if (solved.boundary_error && !solved.boundary_error->at(points).places.empty())
    solve_conductors({points.begin(), points.end()}, solved);
}

}  // namespace efield
