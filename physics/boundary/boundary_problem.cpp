#include "physics/boundary/boundary_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "physics/bodies/corner_gaps.hpp"
#include "physics/boundary/element_means.hpp"
#include "physics/boundary/solution_sources.hpp"
#include "physics/conversions.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

BoundaryProblem::Ptr BoundaryProblem::of(const World& world, const Ptr& earlier, Detail detail) {
  if (world.bodies.empty() && world.uniform.field == glm::dvec2(0)) return nullptr;
  const BoundaryProblem* usable =
      earlier && (detail == Detail::draft || !earlier->wanted_.coarse) ? earlier.get() : nullptr;
  if (usable != nullptr && usable->constants_ == world.constants && usable->given_bodies_ == world.bodies &&
      usable->wires_ == world.wire_ends() &&
      glm::dvec2(to_glm(usable->applied_.electric)) == world.uniform.field)
    return earlier;
  return std::make_shared<const BoundaryProblem>(world, usable, detail);
}

BoundaryProblem::BoundaryProblem(const World& world, const BoundaryProblem* earlier, Detail detail)
    : constants_(world.constants),
      given_bodies_(world.bodies),
      bodies_(with_corner_gaps(world)),
      media_(bodies_, constants_),
      wires_(world.wire_ends()),
      applied_{.electric = applied_fields(world.uniform).electric} {
  if (earlier != nullptr && has_solver_of(*earlier)) {
    shape_fault_ = earlier->shape_fault_;
    topology_ = earlier->topology_;
    solver_ = earlier->solver_;
    unrefined_ = earlier->unrefined_;
    recent_ = earlier->recent_;
    wanted_ = earlier->wanted_;
  } else {
    make_solver(world, detail);
  }
  fault_ = shape_fault_ || !solver_ ? shape_fault_ : find_short_circuit(bodies_, *topology_);
  if (!fault_) fault_ = find_field_along_plane(bodies_, world.uniform.field);
  if (fault_) return;
  list_charged_bodies();
  solve_without_charges();
}

bool BoundaryProblem::has_solver_of(const BoundaryProblem& earlier) const {
  const auto essence = [](const Body& of) { return std::tie(of.shape, of.role, of.permittivity); };
  return earlier.constants_.law == constants_.law && earlier.wires_ == wires_ &&
         (media_.is_uniform() || earlier.constants_.permittivity == constants_.permittivity) &&
         std::ranges::equal(earlier.bodies_, bodies_, {}, essence, essence);
}

void BoundaryProblem::make_solver(World world, Detail detail) {
  world.bodies = bodies_;
  shape_fault_ = find_shape_fault(world);
  if (shape_fault_ || std::ranges::all_of(bodies_, &Body::is_charged)) return;
  topology_ = std::make_shared<const BodyTopology>(world);
  const auto has_mesh = [](const Body& body) {
    return !body.is_charged() && !body.shape.is<Ball>() && !body.shape.is<Plane>();
  };
  wanted_.coarse = detail == Detail::draft && (constants_.law == ForceLaw::point || !media_.is_uniform()) &&
                   std::ranges::any_of(bodies_, has_mesh);
  // Conductors that touch keep their shares of the charge when they part, so those must be right.
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i)
    wanted_.coarse = wanted_.coarse && !topology_->touches_another(i);
  solver_ = unrefined_ = BoundarySolver::make(bodies_, *topology_, media_, constants_.law, wanted_);
  if (!solver_) {
    shape_fault_ = {fmt::format(
        "the conductors and dielectrics need more than the limit of {} elements; use fewer shapes or corners",
        format_count(most_elements(constants_.law)))};
  } else if (!solver_->system().is_factorised()) {
    shape_fault_ = {"the conductors are too close together, or too unequal in size, to be solved"};
  }
}

void BoundaryProblem::list_charged_bodies() {
  charged_ = {.bodies = bodies_, .constants = constants_, .topology = topology_, .media = media_};
  std::vector<ExtendedSource> list;
  for (std::size_t i = 0; i < bodies_.size() && bodies_[i].is_charged(); ++i) {
    const double permittivity = media_.around(bodies_[i]);
    for (const ExtendedSource& source : bodies_[i].shape.sources(
             constants_.law, constants_.strength_of(bodies_[i].charge_of_content()) / permittivity)) {
      list.push_back(source), charged_.owners.push_back(i);
      if (!media_.is_uniform()) charged_.free_strengths.push_back(permittivity * source.strength);
    }
  }
  charged_.first_element = list.size();
  charged_.sources = std::make_shared<const ExtendedSources>(std::move(list), applied_);
}

void BoundaryProblem::solve_without_charges() {
  const double free_strength =
      std::accumulate(charged_.free_strengths.begin(), charged_.free_strengths.end(), 0.0);
  if (solver_)
    fixed_load_ = solver_->load_of(charged_.sources->list(), free_strength, constants_.radius, applied_);
  without_charges_ = solve({});
}

std::optional<Fault> BoundaryProblem::fault_with(std::size_t sources) const {
  return solver_ && !fault_ && sources > kMostSourcesWithConductors
             ? too_many_sources(kMostSourcesWithConductors)
             : fault_;
}

BoundaryProblem::Ptr BoundaryProblem::refined(const Ptr& given, std::span<const PointSource> charges,
                                              std::vector<LocalRefinement> at_errors) {
  if (!given->solver_ || given->wanted_.coarse) return given;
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
    solver_ = BoundarySolver::make(bodies_, *topology_, media_, constants_.law, wanted_);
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

std::optional<ImageCharge> BoundaryProblem::screen_of(const PointSource& charge) const {
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    if (!bodies_[i].contains(to_glm(charge.position), constants_.law)) continue;
    const double depth = glm::length(bodies_[i].shape.offset_to(to_glm(charge.position)));
    const double radius =
        std::min(constants_.radius, std::max({depth, 3e-10 * bodies_[i].size(), kSmallestPositive}));
    const RoundSurface around{.law = constants_.law, .centre = charge.position, .radius = radius};
    return ImageCharge{around.source({}, -charge.strength), i};
  }
  return std::nullopt;
}

PointSource BoundaryProblem::in_medium(const PointSource& charge) const {
  return {charge.position, charge.strength / media_.at(media_.off_surfaces(to_glm(charge.position)))};
}

BoundarySolution BoundaryProblem::solve(std::span<const PointSource> charges) const {
  BoundarySolution solution = solve_for_sources(charges);
  if (solver_) find_shields(charges, solution);
  return solution;
}

std::shared_ptr<const ExtendedSources> BoundaryProblem::sources_for(
    std::span<const PointSource> charges) const {
  if (media_.is_uniform()) return solve_for_sources(charges).sources;
  std::vector<PointSource> in_media(charges.size());
  std::ranges::transform(charges, in_media.begin(),
                         [&](const PointSource& charge) { return in_medium(charge); });
  const BoundarySolution solution = solve_for_sources(in_media);
  const ExtendedSources& induced = *solution.sources;
  std::vector<ExtendedSource> list(induced.list().begin(), induced.list().end());
  for (const PointSource& bound : solution.bound_on_charges)
    list.push_back(as_source(bound, constants_.law, constants_.radius));
  return std::make_shared<const ExtendedSources>(std::move(list), applied_, induced.applied_at({}).potential,
                                                 induced.mirrored(), induced.metal());
}

BoundarySolution BoundaryProblem::solve_for_sources(std::span<const PointSource> charges) const {
  BoundarySolution solution = charged_;
  if (!solver_) return solution;
  std::vector<PointSource> in_the_open;
  std::vector<ImageCharge> screens;
  std::vector<double> known(bodies_.size() - first_conductor());
  double free_in_the_open = 0, free_in_all = 0;
  for (const PointSource& charge : charges) {
    const double free = solution.free_strength_of(charge);
    if (free != charge.strength)
      solution.bound_on_charges.push_back({charge.position, charge.strength - free});
    free_in_all += free;
    if (const auto screen = screen_of(charge)) {
      known[screens.emplace_back(*screen).body - first_conductor()] -= free;
    } else {
      in_the_open.push_back({plain(media_.off_surfaces(to_glm(charge.position))), charge.strength});
      free_in_the_open += free;
    }
  }
  BoundaryLoad load = fixed_load_;
  solver_->add_charges(in_the_open, free_in_the_open, constants_.radius, load);
  // With dielectrics, the load has the images' free strength.
  for (std::size_t i = 0; i < load.images.size() && media_.is_uniform(); ++i)
    known[load.images[i].body - first_conductor()] += load.images[i].source.strength;
  std::optional<double> constant;
  if (const auto plane = topology_->plane())
    constant = bodies_[*plane].potential.value_or(0) -
               applied_.at(solver_->round_surfaces().mirror().point).electric.potential;
  const BoundarySystem::Solution solved =
      solver_->system().solve(load.imposed, conditions(known), load.strength, constant);
  add_induced_sources(*solver_, solved, applied_, in_the_open, std::move(load.images), screens, solution);
  solution.conductors = states(solved, std::move(known), free_in_all);
  return solution;
}

std::vector<SurfaceCondition> BoundaryProblem::conditions(std::span<const double> known) const {
  std::vector<SurfaceCondition> of_groups(topology_->group_count());
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    SurfaceCondition& condition = of_groups[topology_->group_of(i)];
    if (bodies_[i].potential || i == topology_->plane())
      condition.potential = bodies_[i].potential.value_or(0);
    condition.strength += constants_.strength_of(bodies_[i].q) - known[i - first_conductor()];
  }
  return of_groups;
}

std::vector<ConductorState> BoundaryProblem::states(const BoundarySystem::Solution& solution,
                                                    std::vector<double> known, double free_strength) const {
  const std::size_t first = first_conductor();
  const BoundaryBasis& basis = solver_->basis();
  std::vector<double> strengths = std::move(known);
  for (const Surface& surface : basis.surfaces) {
    if (surface.body < first) continue;
    const std::span own =
        media_.is_uniform()
            ? std::span(solution.elements).subspan(surface.first, surface.count)
            : std::span(solution.free)
                  .subspan(surface.first, is_flat(basis.elements[surface.first]) ? surface.count : 1);
    strengths[surface.body - first] += std::accumulate(own.begin(), own.end(), 0.0);
  }
  if (const auto plane = topology_->plane()) {
    // It balances all other charge. What an applied field or a charged plane draws to it has no finite total.
    for (std::size_t i = 0; i < first; ++i) free_strength += constants_.strength_of(bodies_[i].q);
    strengths[*plane - first] = 0;
    strengths[*plane - first] = -std::accumulate(strengths.begin(), strengths.end(), free_strength);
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
