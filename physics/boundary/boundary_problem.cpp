#include "physics/boundary/boundary_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/boundary/shielding.hpp"
#include "physics/quadrature.hpp"
#include "physics/sources.hpp"
#include "platform/parallel.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

using Kind = ExtendedSource::Kind;

/// Each acts on every element, and has an image in every sphere.
constexpr std::size_t kMostSourcesWithConductors = 20'000;

bool same_shapes(const Bodies& a, const Bodies& b) {
  const auto shape = [](const Body& of) { return std::tie(of.shape, of.role); };
  return a.size() == b.size() && std::ranges::equal(a, b, {}, shape, shape);
}

/// The mean of a segment's or a ring's potential over an element.
double mean_over(const ExtendedSource& element, const ExtendedSource& insulator, double thickness) {
  const auto potential = [&](Double3 offset) {
    return field_of(insulator, element.centre - insulator.centre + offset, thickness).potential;
  };
  if (element.kind == Kind::strip)
    return 0.5 *
           integrate(-1, 1, 1, [&](double share) { return potential(share * element.radius * element.arm); });
  const Double3 gap = offset_from(insulator, element.centre);
  const double radius2 = element.radius * element.radius, arm2 = dot(element.arm, element.arm);
  if (dot(gap, gap) > radius2) return potential(element.arm);
  // From within, a shell is the Kelvin image of its pole.
  return arm2 == 0 ? insulator.strength / element.radius
                   : std::sqrt(radius2 / arm2) * potential(radius2 / arm2 * element.arm);
}

}  // namespace

BoundaryProblem::Ptr BoundaryProblem::of(const World& world, const Ptr& earlier) {
  if (world.bodies.empty() && world.uniform.field == glm::dvec2(0)) return nullptr;
  if (earlier && earlier->constants_ == world.constants && earlier->bodies_ == world.bodies &&
      glm::dvec2(to_glm(earlier->uniform_.field)) == world.uniform.field)
    return earlier;
  return std::make_shared<const BoundaryProblem>(world, earlier.get());
}

BoundaryProblem::BoundaryProblem(const World& world, const BoundaryProblem* earlier)
    : constants_(world.constants), bodies_(world.bodies), uniform_{0, plain({world.uniform.field, 0})} {
  for (const Body& body : bodies_) {
    if (!body.is_conductor())
      insulators_.push_back(body.shape.source(constants_.law, constants_.coupling() * body.q));
  }
  factorise(world, earlier);
  if (fault_) return;
  if (system_) load_fixed_sources();
  bare_ = respond_to({});
}

void BoundaryProblem::factorise(const World& world, const BoundaryProblem* earlier) {
  if (earlier != nullptr && earlier->constants_.law == constants_.law &&
      same_shapes(earlier->bodies_, bodies_)) {
    fault_ = earlier->fault_;
    system_ = earlier->system_, unrefined_ = earlier->unrefined_, refinements_ = earlier->refinements_;
    return;
  }
  fault_ = find_shape_fault(world);
  if (fault_ || first_conductor() == bodies_.size()) return;
  auto basis = constants_.law == ForceLaw::line ? mesh_boundaries(bodies_) : choose_shells(bodies_);
  if (!basis) {
    fault_ = {fmt::format(
        "the conductors need more than the limit of {} elements; use fewer, simpler ones, or move them apart",
        format_count(kMaxElements))};
    return;
  }
  system_ = unrefined_ =
      std::make_shared<const ConductorSystem>(std::move(*basis), first_conductor(), constants_.law);
  if (!system_->is_sound())
    fault_ = {"the conductors are too close together, or too unequal in size, to be solved"};
}

BoundaryProblem::Ptr BoundaryProblem::refined_near(const Ptr& given, std::span<const PointSource> charges) {
  if (!given->system_ || given->constants_.law != ForceLaw::line) return given;
  std::vector<LocalRefinement> refinements =
      find_refinements(given->unrefined_->basis().elements, charges, given->constants_.radius);
  if (refinements == given->refinements_) return given;
  const auto finer = std::make_shared<BoundaryProblem>(*given);
  finer->system_ = given->unrefined_;
  if (auto basis = refinements.empty() ? std::nullopt : mesh_boundaries(given->bodies_, refinements)) {
    auto system =
        std::make_shared<const ConductorSystem>(std::move(*basis), given->first_conductor(), ForceLaw::line);
    if (system->is_sound()) finer->system_ = std::move(system);
  }
  finer->refinements_ = std::move(refinements);
  finer->load_fixed_sources();
  finer->bare_ = finer->respond_to({});
  return finer;
}

std::optional<Fault> BoundaryProblem::fault_with(const World& world, std::size_t sources) const {
  if (fault_ || !system_) return fault_;
  const std::size_t most = kMostSourcesWithConductors / (spheres_ ? bodies_.size() - first_conductor() : 1);
  if (sources <= most) return spheres_ ? spheres_->narrow_gap_fault(world) : std::nullopt;
  return Fault{
      fmt::format("with these conductors the limit is {} charges, besides test charges", format_count(most))};
}

void BoundaryProblem::load_fixed_sources() {
  const std::vector<ExtendedSource>& elements = system_->basis().elements;
  strips_ = StripColumns(elements);
  Load& load = fixed_load_ = {};
  load.imposed.resize(std::max(elements.size(), strips_.x.size()));
  parallel_for(elements.size(),
               [&](std::size_t i) {
                 const ExtendedSource& element = elements[i];
                 load.imposed[i] =
                     -dot(uniform_.field,
                          element.kind == Kind::shell ? element.centre + element.arm : element.centre);
                 for (const ExtendedSource& insulator : insulators_)
                   load.imposed[i] += mean_over(element, insulator, constants_.radius);
               },
               {.threaded = insulators_.size() > 4});
  for (const ExtendedSource& insulator : insulators_) load.strength += insulator.strength;
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i)
    load.terms.push_back({bodies_[i].potential, constants_.coupling() * bodies_[i].q});
  load.image_strengths.resize(load.terms.size());
  if (constants_.law == ForceLaw::line) return;
  for (const Sphere& sphere : spheres_.emplace(bodies_).all()) {
    std::vector<ExtendedSource> images;
    if (sphere.region == Sphere::kOutside) Spheres::add_images_of(uniform_.field, sphere, images);
    for (const ExtendedSource& image : images) add_image(image, sphere.body, load);
  }
}

void BoundaryProblem::add_image(const ExtendedSource& image, std::size_t body, Load& load) const {
  const std::vector<ExtendedSource>& elements = system_->basis().elements;
  for (std::size_t i = 0; i < elements.size(); ++i) load.imposed[i] += mutual_potential(elements[i], image);
  load.images.push_back(image);
  load.image_strengths[body - first_conductor()] += image.strength;
}

void BoundaryProblem::load_charge(const PointSource& charge, Load& load) const {
  for (std::size_t i = first_conductor(); i < bodies_.size(); ++i) {
    if (!bodies_[i].shape.contains(to_glm(charge.position), constants_.law)) continue;
    // The metal around a buried charge hides it.
    const double depth = glm::length(bodies_[i].shape.offset_to(to_glm(charge.position)));
    const double radius =
        std::min(constants_.radius, std::max(depth, 1e-9 * bodies_[i].shape.outline().radius()));
    load.images.push_back(
        {spheres_ ? Kind::shell : Kind::tube, true, charge.position, {}, radius, -charge.strength});
    load.image_strengths[i - first_conductor()] -= charge.strength;
    return;
  }
  load.strength += charge.strength;
  spheres_ ? load_spheres(charge, load)
           : add_strip_potentials(strips_, charge.position, charge.strength, load.imposed.data());
}

// Each sphere that the charge can see answers it exactly, however close it is. The elements do the rest.
void BoundaryProblem::load_spheres(const PointSource& charge, Load& load) const {
  const int region = spheres_->innermost(charge.position);
  const std::vector<ExtendedSource>& elements = system_->basis().elements;
  for (std::size_t i = 0; i < elements.size(); ++i)
    load.imposed[i] +=
        charge.strength * ShellForm::field(elements[i], charge.position - elements[i].centre).potential;
  for (const Sphere& sphere : spheres_->all()) {
    if (sphere.region == region)
      add_image(Spheres::image_of(charge, constants_.radius, sphere), sphere.body, load);
  }
}

BoundarySolution BoundaryProblem::respond_to(std::span<const PointSource> charges) const {
  BoundarySolution solved = solve(charges);
  if (system_) find_shields(bodies_, constants_, charges, solved);
  return solved;
}

BoundarySolution BoundaryProblem::solve(std::span<const PointSource> charges) const {
  if (!system_)
    return bare_.sources ? bare_
                         : BoundarySolution{std::make_shared<const ExtendedSources>(insulators_, uniform_)};
  Load load = fixed_load_;
  bool mirrored = true;
  for (const PointSource& charge : charges) {
    mirrored = mirrored && charge.position.z == 0;
    load_charge(charge, load);
  }
  for (std::size_t i = 0; i < load.terms.size(); ++i) load.terms[i].strength -= load.image_strengths[i];
  const ConductorSystem::Solution solution = system_->solve(load.imposed, load.terms, load.strength);

  std::vector<ExtendedSource> list = insulators_;
  list.reserve(list.size() + solution.elements.size() + load.images.size());
  for (std::size_t i = 0; i < solution.elements.size(); ++i)
    list.emplace_back(system_->basis().elements[i]).strength = solution.elements[i];
  list.insert(list.end(), load.images.begin(), load.images.end());
  return {std::make_shared<const ExtendedSources>(std::move(list),
                                                  FieldSample{solution.constant, uniform_.field}, mirrored),
          states(solution, load)};
}

std::vector<ConductorState> BoundaryProblem::states(const ConductorSystem::Solution& solution,
                                                    const Load& load) const {
  const std::size_t first = first_conductor();
  std::vector<double> strengths = load.image_strengths;
  for (const Surface& surface : system_->basis().surfaces) {
    const std::span own = std::span(solution.elements).subspan(surface.first, surface.count);
    strengths[surface.body - first] += std::accumulate(own.begin(), own.end(), 0.0);
  }
  std::vector<ConductorState> found;
  for (std::size_t i = 0; i < strengths.size(); ++i) {
    const Body& conductor = bodies_[first + i];
    found.push_back(
        {conductor.potential ? strengths[i] / constants_.coupling() : conductor.q, solution.potentials[i]});
  }
  return found;
}

}  // namespace efield
