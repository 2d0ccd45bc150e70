#include "physics/boundary/boundary_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "kernels/field/cpu/exact_field.hpp"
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
      glm::dvec2(to_glm(earlier->applied_.electric)) == world.uniform.field)
    return earlier;
  return std::make_shared<const BoundaryProblem>(world, earlier.get());
}

BoundaryProblem::BoundaryProblem(const World& world, const BoundaryProblem* earlier)
    : constants_(world.constants),
      bodies_(world.bodies),
      applied_{.electric = applied_fields(world.uniform).electric} {
  for (const Body& body : bodies_) {
    if (body.role == Role::charged)
      charged_.push_back(body.shape.source(constants_.law, constants_.strength_of(body.q)));
  }
  if (earlier != nullptr && earlier->constants_.law == constants_.law &&
      same_shapes(earlier->bodies_, bodies_)) {
    fault_ = earlier->fault_;
    solver_ = earlier->solver_;
  } else {
    make_solver(world);
  }
  if (!fault_) solve_without_charges();
}

void BoundaryProblem::make_solver(const World& world) {
  fault_ = find_shape_fault(world);
  if (fault_ || first_conductor() == bodies_.size()) return;
  solver_ =
      (constants_.law == ForceLaw::line ? make_strip_solver : make_sphere_solver)(bodies_, first_conductor());
  if (!solver_) {
    fault_ = {fmt::format(
        "the conductors need more than the limit of {} elements; use fewer, simpler ones, or move them apart",
        format_count(kMaxElements))};
  } else if (!solver_->system().is_factorised()) {
    fault_ = {"the conductors are too close together, or too unequal in size, to be solved"};
  }
}

void BoundaryProblem::solve_without_charges() {
  if (solver_) fixed_load_ = solver_->load_of(charged_, constants_.radius, applied_);
  without_charges_ = solve({});
}

std::optional<Fault> BoundaryProblem::fault_with(const World& world, std::size_t sources) const {
  return fault_ || !solver_ ? fault_ : solver_->fault_with(world, sources);
}

BoundaryProblem::Ptr BoundaryProblem::refined_near(const Ptr& given, std::span<const PointSource> charges) {
  BoundarySolver::Ptr solver =
      given->solver_ ? given->solver_->refined_near(charges, given->constants_.radius) : nullptr;
  if (solver == given->solver_) return given;
  const auto finer = std::make_shared<BoundaryProblem>(*given);
  finer->solver_ = std::move(solver);
  finer->solve_without_charges();
  return finer;
}

void BoundaryProblem::add_charge(const PointSource& charge, BoundaryLoad& load) const {
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    const Shape& shape = bodies_[i].shape;
    if (!shape.contains(to_glm(charge.position), constants_.law)) continue;
    // A charge inside metal is screened by an opposite charge induced around it.
    const double depth = glm::length(shape.offset_to(to_glm(charge.position)));
    const double radius = std::min(constants_.radius, std::max(depth, 1e-9 * shape.outline().radius()));
    load.images.push_back(solver_->screen_of(charge, radius));
    load.image_strengths[i - first_conductor()] -= charge.strength;
    return;
  }
  solver_->add_charge(charge, constants_.radius, load);
}

BoundarySolution BoundaryProblem::solve(std::span<const PointSource> charges) const {
  BoundarySolution solution = solve_for_sources(charges);
  solution.bodies = bodies_;
  solution.constants = constants_;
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
  for (const PointSource& charge : charges) {
    mirrored = mirrored && charge.position.z == 0;
    add_charge(charge, load);
  }
  std::vector<SurfaceCondition> conditions(load.image_strengths.size());
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const Body& conductor = bodies_[first_conductor() + i];
    conditions[i] = {conductor.potential, constants_.strength_of(conductor.q) - load.image_strengths[i]};
  }
  const ConductorSystem::Solution solution = solver_->system().solve(load.imposed, conditions, load.strength);

  std::vector<ExtendedSource> list = charged_;
  const std::vector<ExtendedSource>& elements = solver_->basis().elements;
  list.reserve(list.size() + elements.size() + load.images.size());
  for (std::size_t i = 0; i < elements.size(); ++i)
    list.emplace_back(elements[i]).strength = solution.elements[i];
  list.insert(list.end(), load.images.begin(), load.images.end());
  return {.sources =
              std::make_shared<const ExtendedSources>(std::move(list), applied_, solution.constant, mirrored),
          .conductors = states(solution, load)};
}

std::vector<ConductorState> BoundaryProblem::states(const ConductorSystem::Solution& solution,
                                                    const BoundaryLoad& load) const {
  const std::size_t first = first_conductor();
  std::vector<double> strengths = load.image_strengths;
  for (const Surface& surface : solver_->basis().surfaces) {
    const std::span own = std::span(solution.elements).subspan(surface.first, surface.count);
    strengths[surface.body - first] += std::accumulate(own.begin(), own.end(), 0.0);
  }
  std::vector<ConductorState> found;
  for (std::size_t i = 0; i < strengths.size(); ++i) {
    const Body& conductor = bodies_[first + i];
    found.push_back({conductor.potential ? constants_.free_charge_of(strengths[i]) : conductor.q,
                     solution.potentials[i]});
  }
  return found;
}

BoundaryError BoundaryProblem::estimate_error(const BoundarySolution& solution, const Sources& field) const {
  BoundaryError worst;
  if (!solver_) return worst;
  for (const Surface& surface : solver_->basis().surfaces) {
    const double wanted = solution.conductors[surface.body - first_conductor()].potential;
    for (const Double3 point : solver_->check_points(surface)) {
      const double volts = std::abs(exact_field(field, point).sample.potential - wanted);
      if (volts > worst.volts) worst = {volts, to_glm(point)};
    }
  }
  return worst;
}

}  // namespace efield
