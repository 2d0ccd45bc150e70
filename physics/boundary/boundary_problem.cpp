#include "physics/boundary/boundary_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "physics/conversions.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

bool same_shapes(const Bodies& a, const Bodies& b) {
  const auto shape = [](const Body& of) { return std::tie(of.shape, of.role); };
  return a.size() == b.size() && std::ranges::equal(a, b, {}, shape, shape);
}

}  // namespace

BoundaryProblem::Ptr BoundaryProblem::of(const World& world, const Ptr& earlier) {
  if (world.bodies.empty() && world.uniform.field == glm::dvec2(0)) return nullptr;
  if (earlier && earlier->constants_ == world.constants && earlier->bodies_ == world.bodies &&
      earlier->wires_ == world.wire_ends() &&
      glm::dvec2(to_glm(earlier->applied_.electric)) == world.uniform.field)
    return earlier;
  return std::make_shared<const BoundaryProblem>(world, earlier.get());
}

BoundaryProblem::BoundaryProblem(const World& world, const BoundaryProblem* earlier)
    : constants_(world.constants),
      bodies_(world.bodies),
      wires_(world.wire_ends()),
      applied_{.electric = applied_fields(world.uniform).electric} {
  for (const Body& body : bodies_) {
    if (body.role == Role::charged)
      charged_.push_back(body.shape.source(constants_.law, constants_.strength_of(body.q)));
  }
  if (earlier != nullptr && earlier->constants_.law == constants_.law && earlier->wires_ == wires_ &&
      same_shapes(earlier->bodies_, bodies_)) {
    shape_fault_ = earlier->shape_fault_;
    topology_ = earlier->topology_;
    solver_ = earlier->solver_;
    unrefined_ = earlier->unrefined_;
    recent_ = earlier->recent_;
    wanted_ = earlier->wanted_;
  } else {
    make_solver(world);
  }
  fault_ = shape_fault_ || !solver_ ? shape_fault_ : find_short_circuit(bodies_, *topology_);
  if (!fault_) solve_without_charges();
}

void BoundaryProblem::make_solver(const World& world) {
  shape_fault_ = find_shape_fault(world);
  if (shape_fault_ || first_conductor() == bodies_.size()) return;
  topology_ = std::make_shared<const BodyTopology>(world);
  solver_ = unrefined_ = BoundarySolver::make(bodies_, *topology_, constants_.law);
  if (!solver_) {
    shape_fault_ = {fmt::format(
        "the conductors need more than the limit of {} elements; use fewer segments, polygons or corners",
        format_count(kMaxElements))};
  } else if (!solver_->system().is_factorised()) {
    shape_fault_ = {"the conductors are too close together, or too unequal in size, to be solved"};
  }
}

void BoundaryProblem::solve_without_charges() {
  if (solver_) fixed_load_ = solver_->load_of(charged_, constants_.radius, applied_);
  without_charges_ = solve({});
}

std::optional<Fault> BoundaryProblem::fault_with(std::size_t sources) const {
  return solver_ && !fault_ && sources > kMostSourcesWithConductors
             ? too_many_sources(kMostSourcesWithConductors)
             : fault_;
}

BoundaryProblem::Ptr BoundaryProblem::refined(const Ptr& given, std::span<const PointSource> charges,
                                              std::vector<LocalRefinement> at_errors) {
  if (!given->solver_) return given;
  Refinement wanted = given->unrefined_->refinement_for(charges, given->constants_.radius);
  wanted.at_errors = std::move(at_errors);
  if (wanted == given->wanted_) return given;
  const auto finer = std::make_shared<BoundaryProblem>(*given);
  finer->use_solver_for(std::move(wanted));
  finer->solve_without_charges();
  return finer;
}

BoundaryProblem::Ptr BoundaryProblem::refined_near(const Ptr& given, std::span<const PointSource> charges) {
  return refined(given, charges, given->wanted_.at_errors);
}

void BoundaryProblem::use_solver_for(Refinement wanted) {
  constexpr std::size_t kMostRecent = 4;
  wanted_ = std::move(wanted);
  const auto known = std::ranges::find(recent_, wanted_, &BoundarySolver::refinement);
  if (wanted_ == Refinement{}) {
    solver_ = unrefined_;
  } else if (known != recent_.end()) {
    solver_ = *known;
    std::rotate(recent_.begin(), known, known + 1);
  } else {
    solver_ = BoundarySolver::make(bodies_, *topology_, constants_.law, wanted_);
    recent_.insert(recent_.begin(), solver_);
    recent_.resize(std::min(recent_.size(), kMostRecent));
  }
  // The error estimate will show what the unrefined solver lacks.
  if (!solver_->system().is_factorised()) solver_ = unrefined_;
}

double BoundaryProblem::capacitance(std::size_t a, std::size_t b) const {
  const auto group = [&](std::size_t conductor) {
    return topology_->group_of(first_conductor() + conductor);
  };
  return 1 / (constants_.coupling() * solver_->system().elastance(group(a), group(b)));
}

bool BoundaryProblem::screen(const PointSource& charge, BoundaryLoad& load) const {
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    const Shape& shape = bodies_[i].shape;
    if (!shape.contains(to_glm(charge.position), constants_.law)) continue;
    const double depth = glm::length(shape.offset_to(to_glm(charge.position)));
    const double radius = std::min(constants_.radius, std::max(depth, 1e-9 * shape.outline().radius()));
    const RoundSurface around{.law = constants_.law, .centre = charge.position, .radius = radius};
    load.images.push_back({around.source({}, -charge.strength), i});
    return true;
  }
  return false;
}

BoundarySolution BoundaryProblem::solve(std::span<const PointSource> charges) const {
  BoundarySolution solution = solve_for_sources(charges);
  solution.bodies = bodies_;
  solution.constants = constants_;
  solution.topology = topology_;
  if (solver_) find_shields(charges, solution);
  return solution;
}

BoundarySolution BoundaryProblem::solve_for_sources(std::span<const PointSource> charges) const {
  if (!solver_) {
    return {.sources = without_charges_.sources
                           ? without_charges_.sources
                           : std::make_shared<const ExtendedSources>(charged_, applied_)};
  }
  BoundaryLoad load = fixed_load_;
  bool mirrored = true;
  std::vector<PointSource> in_the_open;
  for (const PointSource& charge : charges) {
    mirrored = mirrored && charge.position.z == 0;
    if (!screen(charge, load)) in_the_open.push_back(charge);
  }
  solver_->add_charges(in_the_open, constants_.radius, load);
  std::vector<double> image_strengths(bodies_.size() - first_conductor());
  for (const ImageCharge& image : load.images)
    image_strengths[image.body - first_conductor()] += image.source.strength;
  const ConductorSystem::Solution solution =
      solver_->system().solve(load.imposed, conditions(image_strengths), load.strength);

  std::vector<ExtendedSource> list = charged_;
  const std::vector<ExtendedSource>& elements = solver_->basis().elements;
  list.reserve(list.size() + elements.size() + load.images.size());
  for (std::size_t i = 0; i < elements.size(); ++i)
    list.emplace_back(elements[i]).strength = solution.elements[i];
  // The field is summed faster where the sources of one surface are neighbours.
  std::ranges::stable_sort(load.images, {}, &ImageCharge::body);
  std::vector<std::size_t> owners(list.size());
  std::iota(owners.begin(), owners.end(), 0);
  for (const Surface& surface : solver_->basis().surfaces)
    std::ranges::fill(std::span(owners).subspan(first_conductor() + surface.first, surface.count),
                      surface.body);
  for (const ImageCharge& image : load.images) list.push_back(image.source), owners.push_back(image.body);
  return {.sources =
              std::make_shared<const ExtendedSources>(std::move(list), applied_, solution.constant, mirrored),
          .owners = std::move(owners),
          .conductors = states(solution, std::move(image_strengths))};
}

std::vector<SurfaceCondition> BoundaryProblem::conditions(std::span<const double> image_strengths) const {
  std::vector<SurfaceCondition> of_groups(topology_->group_count());
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    SurfaceCondition& condition = of_groups[topology_->group_of(i)];
    if (bodies_[i].potential) condition.potential = bodies_[i].potential;
    condition.strength += constants_.strength_of(bodies_[i].q) - image_strengths[i - first_conductor()];
  }
  return of_groups;
}

std::vector<ConductorState> BoundaryProblem::states(const ConductorSystem::Solution& solution,
                                                    std::vector<double> image_strengths) const {
  const std::size_t first = first_conductor();
  std::vector<double> strengths = std::move(image_strengths);
  for (const Surface& surface : solver_->basis().surfaces) {
    const std::span own = std::span(solution.elements).subspan(surface.first, surface.count);
    strengths[surface.body - first] += std::accumulate(own.begin(), own.end(), 0.0);
  }
  std::vector<ConductorState> found;
  for (std::size_t i = 0; i < strengths.size(); ++i) {
    const Body& conductor = bodies_[first + i];
    const bool is_isolated = !conductor.potential && !topology_->is_joined(first + i);
    found.push_back({is_isolated ? conductor.q : constants_.free_charge_of(strengths[i]),
                     solution.potentials[topology_->group_of(first + i)]});
  }
  return found;
}

}  // namespace efield
