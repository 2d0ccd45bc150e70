#include "physics/solved_world.hpp"

#include <algorithm>
#include <utility>

namespace efield {
namespace {

/// The largest error that refining may reduce. The verdict must ask for a refinement.
double worst_refinable(const BoundaryError::Verdict& verdict) {
  return std::ranges::find(verdict.places, false, &Inaccuracy::from_overlap)->relative_error;
}

std::vector<PointSource> charges_of(const SolvedWorld& solved) {
  std::vector<PointSource> charges;
  for (std::size_t i = 0; i < solved.field.points.size(); ++i) {
    if (solved.field.points[i].strength != 0) charges.push_back(solved.field.points[i]);
  }
  return charges;
}

void solve_once(std::span<const PointSource> charges, SolvedWorld& solved) {
  solved.boundary = charges.empty() ? solved.problem->without_charges() : solved.problem->solve(charges);
  solved.field.extended = solved.boundary.sources;
}

/// Solves, estimates the error, and refines where it is too large, until it is not or refining has no effect.
/// The field must be accurate at `points`, and at every charge.
void solve_surfaces(std::vector<Double3> points, SolvedWorld& solved) {
  const std::vector<PointSource> charges = charges_of(solved);
  // Test charges beyond this many are left out, so that a large scene of them stays quick.
  const std::size_t count = std::min(solved.world.charges.size(), kMostSourcesWithConductors);
  for (std::size_t i = 0; i < count; ++i) points.push_back(plain(solved.world.charges[i].position));

  constexpr int kMostRounds = 8;
  std::vector<LocalRefinement> at_errors;
  BoundaryError::Verdict last;
  for (int round = 0; round < kMostRounds; ++round) {
    solved.problem = BoundaryProblem::refined(solved.problem, charges, at_errors);
    solve_once(charges, solved);
    solved.boundary_error =
        std::make_shared<const BoundaryError>(*solved.problem->solver(), solved.boundary, solved.field);
    BoundaryError::Verdict verdict = solved.boundary_error->everywhere(points);
    solved.inaccuracies = verdict.places;
    constexpr double kErrorAtRaggedContact = 0.02;
    for (const auto& [body, at] : solved.problem->solver()->basis().ragged_contacts)
      solved.inaccuracies.push_back({kErrorAtRaggedContact, at, body});
    if (verdict.refinements.empty()) return;
    const bool has_stalled = round > 0 && worst_refinable(verdict) > 0.7 * worst_refinable(last) &&
                             4 * verdict.refinements.size() > 3 * last.refinements.size();
    if (has_stalled) return;
    at_errors.insert(at_errors.end(), verdict.refinements.begin(), verdict.refinements.end());
    remove_repeats(at_errors);
    last = std::move(verdict);
  }
}

void solve_boundaries(Detail detail, SolvedWorld& solved) {
  solved.fault = solved.problem->fault_with(solved.charges.totals.sources);
  if (solved.fault) return solved.set_field_points({});
  const BoundarySolver* solver = solved.problem->solver();
  if (solver == nullptr) return solve_once({}, solved);
  if (solved.world.has_dielectrics()) {
    std::vector<IndexedSource> list = solved.charges.merged();
    for (IndexedSource& entry : list) entry.source = solved.problem->in_medium(entry.source);
    solved.set_field_points(list);
  }
  solved.is_draft = detail == Detail::draft && (solver->has_panels() || solver->refinement().coarse);
  solved.is_draft ? solve_once(charges_of(solved), solved) : solve_surfaces({}, solved);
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
  return !fault && field.empty() && !(boundary.topology && boundary.topology->plane()) &&
         field.law == ForceLaw::line &&
         std::ranges::any_of(world.bodies, [](const Body& body) { return body.potential.value_or(0) != 0; });
}

bool SolvedWorld::has_sources_off(double z) const {
  const auto is_off = [z](const Body& body) { return !body.shape.is_symmetric_about(z); };
  return field.law == ForceLaw::point && (charges.totals.lowest_z < z || charges.totals.highest_z > z ||
                                          std::ranges::any_of(world.bodies, is_off));
}

SolvedWorld solve_world(const World& world, const SolvedWorld& earlier, Detail detail) {
  SolvedWorld solved{world, {world, earlier.charges}, BoundaryProblem::of(world, earlier.problem, detail)};
  solved.field = solved.charges.sources;
  if (solved.charges.totals.sources <= kLargestSmallScene) solved.set_field_points(solved.charges.merged());
  if (solved.problem) solve_boundaries(detail, solved);
  return solved;
}

void refine_for(std::span<const Double3> points, SolvedWorld& solved) {
  if (solved.boundary_error && !solved.boundary_error->at(points).places.empty())
    solve_surfaces({points.begin(), points.end()}, solved);
}

}  // namespace efield
