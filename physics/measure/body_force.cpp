// The force is the jump in Maxwell's stress across a body's surfaces. Where one medium lies all along a
// closed surface, the stress on that side is its permittivity times the force on all the charge within.
#include "physics/measure/body_force.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/bodies/contact.hpp"
#include "physics/boundary/element_means.hpp"
#include "physics/measure/gauss/enclosed_share.hpp"
#include "physics/measure/mutual_force.hpp"
#include "physics/measure/sharp_tips.hpp"
#include "physics/measure/source_slices.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// `sides.front` is outside the surface, `own` is the charge on it, and `within` the charge inside.
ForceSum across_closed_surface(const SolvedWorld& solved, Sides sides, const SourceSet& own,
                               const SourceSet& within) {
  ForceSum sum;
  if (sides.jump() == 0) return sum.add(sides.front, force_on_set(solved, own)), sum;
  const auto either = [&](std::size_t i) { return own.has_source(i) || within.has_source(i); };
  sum.add(sides.front, force_on_set(solved, {either, within.has_point}));
  sum.add(-sides.back, force_on_set(solved, within));
  return sum;
}

ForceSum on_round_surface(const SolvedWorld& solved, const Surface& surface) {
  const BoundaryBasis& basis = solved.problem->solver()->basis();
  const ExtendedSource& round = basis.elements[surface.first];
  const std::span all = solved.field.extended_list();
  const auto is_own = [&](std::size_t i) {
    return solved.boundary.owners[i] == surface.body && all[i].radius == round.radius;
  };
  return across_closed_surface(
      solved, basis.sides[surface.first], {is_own},
      {[&](std::size_t i) { return !is_own(i) && is_within(all[i], round); },
       [&](glm::dvec3 at) { return glm::distance(at, to_glm(round.centre)) < round.radius; }});
}

/// The mean of the whole field over a flat element, between its two sides.
glm::dvec3 whole_field_over(const SolvedWorld& solved, const ExtendedSource& element) {
  const Sources& field = solved.field;
  if (element.kind == ExtendedSource::Kind::panel)
    return to_glm(mean_over_source(
        element, [&](Double3 at) { return exact_field(field, at, SIZE_MAX, Wanted::field).sample.field; }));
  Double3 sum = field.extended->applied_at(element.centre).field;
  for (const ExtendedSource& source : field.extended_list())
    sum = sum + mean_field(element, source, field.radius);
  for (std::size_t i = 0; i < field.points.size(); ++i)
    sum = sum + mean_field(element, as_source(field.points[i], field.law));
  return to_glm(sum);
}

/// The jump in stress across a flat element, less what it would be with `reference` on both sides.
glm::dvec3 traction_on(const SolvedWorld& solved, std::size_t index, bool is_conductor, double reference) {
  const BoundaryBasis& basis = solved.problem->solver()->basis();
  const Sides sides = basis.sides[index];
  if (sides == Sides{reference, reference}) return glm::dvec3(0);
  const ExtendedSource& element = basis.elements[index];
  const std::size_t source = solved.boundary.first_element + index;
  const double strength = solved.field.extended_list()[source].strength, area = area_of(element);
  const glm::dvec3 normal = to_glm(normal_of(element)), field = whole_field_over(solved, element);
  const glm::dvec3 along = field - glm::dot(field, normal) * normal;
  // The boundary condition gives the normal field more closely than quadrature does.
  const double across = sides.jump() == 0
                            ? glm::dot(field, normal)
                            : 4 * pi * (solved.boundary.free_strengths[source] - sides.mean() * strength) /
                                  (sides.jump() * area);
  const double own = 2 * pi * strength / area,
               squares = across * across + own * own - (is_conductor ? 0 : glm::dot(along, along));
  return (sides.mean() - reference) * strength * (across * normal + (is_conductor ? along : glm::dvec3(0))) +
         sides.jump() * area * squares / (8 * pi) * normal;
}

/// Adds up the stress element by element, for a surface along which the media change. Returns an estimate of
/// the error, from what the smallest elements bear.
double add_tractions(const SolvedWorld& solved, const Surface& surface, double reference, ForceSum& sum) {
  const std::span elements =
      std::span(solved.problem->solver()->basis().elements).subspan(surface.first, surface.count);
  const bool is_conductor = solved.world.bodies[surface.body].is_conductor();
  std::vector<glm::dvec3> tractions(surface.count);
  parallel_for(surface.count, [&](std::size_t i) {
    tractions[i] = traction_on(solved, surface.first + i, is_conductor, reference);
  });
  const auto width = [](const ExtendedSource& of) {
    return of.kind == ExtendedSource::Kind::panel ? area_of(of) / of.radius : of.radius;
  };
  const double least = width(std::ranges::min(elements, {}, width));
  glm::dvec3 on_smallest(0);
  for (std::size_t i = 0; i < surface.count; ++i) {
    sum.add(tractions[i]);
    if (width(elements[i]) < 3 * least) on_smallest += tractions[i];
  }
  return glm::length(on_smallest);
}

/// Returns an estimate of the error.
double add_flat_surface(const SolvedWorld& solved, const Surface& surface, ForceSum& sum) {
  const BoundarySolution& boundary = solved.boundary;
  const Body& body = boundary.bodies[surface.body];
  const std::span sides =
      std::span(solved.problem->solver()->basis().sides).subspan(surface.first, surface.count);
  const SourceSet own{[&](std::size_t i) { return boundary.owners[i] == surface.body; }};
  if (body.is_conductor()) {
    double least = HUGE_VAL;
    for (const Sides one : sides) least = std::min({least, one.front, one.back});
    sum.add(least, force_on_set(solved, own));
    return add_tractions(solved, surface, least, sum);
  }
  const auto meets = [&](const Body& other) {
    return other.id != body.id && !other.is_charged() &&
           contact_between(body, other, solved.field.law) != Contact::apart;
  };
  if (std::ranges::any_of(boundary.bodies, meets)) return add_tractions(solved, surface, 0, sum);
  std::vector<bool> is_inside;
  for (const Body& other : boundary.bodies)
    is_inside.push_back(other.id != body.id && lies_within(other, body));
  const double inside = body.permittivity / boundary.constants.permittivity;
  const Sides media{sides[0].front == inside ? sides[0].back : sides[0].front, inside};
  sum.add(1, across_closed_surface(solved, media, own,
                                   {[&](std::size_t i) { return is_inside[boundary.owners[i]]; },
                                    [&](glm::dvec3 at) { return body.shape.encloses(at); }}));
  return 0;
}

/// What a dielectric that lies flush on the conducting plane adds to the pressure on it.
glm::dvec3 pull_through(const SolvedWorld& solved, std::size_t dielectric, const Body& plane,
                        double tolerance) {
  const Body& body = solved.world.bodies[dielectric];
  if (contact_between(body, plane, solved.field.law) != Contact::touching) return glm::dvec3(0);
  const Plane& sheet = *plane.shape.as<Plane>();
  const Bounds box = body.shape.bounds();
  const double clear = 1e-6 * body.size();
  const GaussSurface around{solved.field.law, box.centre(), 0, 0.5 * box.size() + 1e-3 * body.size()};
  const auto pressure = [&](Double3 on) {
    const Media& media = solved.boundary.media;
    const glm::dvec3 within = to_glm(on) + 200 * clear * sheet.axis;
    if (media.dielectric_at(within) != dielectric) return 0.0;
    const Double3 field =
        exact_field(solved.field, on + clear * plain(sheet.axis), SIZE_MAX, Wanted::field).sample.field;
    return (media.at(within) - 1) * dot(field, field) / (8 * pi);
  };
  return sheet.axis * integral_inside(sheet.sources(solved.field.law, 0)[0], around, tolerance, pressure);
}

}  // namespace

BodyForce force_on_body(const SolvedWorld& solved, std::size_t body) {
  const BoundarySolution& boundary = solved.boundary;
  const BoundaryBasis& basis = solved.problem->solver()->basis();
  ForceSum sum;
  double error = 0;
  if (body == boundary.topology->plane()) {
    // It pulls as hard as it is pulled. The pressure of a uniform field on it has no finite total.
    sum.add(-1, force_on_set(solved,
                             {[&](std::size_t i) { return !boundary.is_mirror_image(i); },
                              [&](glm::dvec3 at) { return !boundary.is_in_metal(at); }},
                             false));
    for (const std::size_t dielectric : boundary.media.dielectrics())
      sum.add(pull_through(solved, dielectric, solved.world.bodies[body], 1e-5 * sum.gross));
  } else if (boundary.media.is_uniform()) {
    sum = force_on_set(solved, {[&](std::size_t i) { return boundary.owners[i] == body; }});
  } else {
    for (const Surface& surface : basis.surfaces) {
      if (surface.body != body) continue;
      is_flat(basis.elements[surface.first])
          ? static_cast<void>(error += add_flat_surface(solved, surface, sum))
          : sum.add(1, on_round_surface(solved, surface));
    }
  }
  BodyForce force{.is_inaccurate =
                      error > kConductorAccuracy * std::max(glm::length(sum.net), 0.01 * sum.gross) ||
                      (solved.world.bodies[body].is_conductor() && meets_at_sharp_tip(solved.world, body))};
  force.gross = boundary.constants.free_charge_of(sum.gross);
  // A round surface's elements are large and cancel each other, so they give no scale.
  if (solved.world.bodies[body].shape.is<Ball>()) force.gross *= 1e-6;
  if (solved.world.bodies[body].is_conductor() && solved.world.bodies[body].shape.is<Ball>()) {
    const ConductorState& state = boundary.conductors[body - boundary.first_conductor()];
    const double q = std::abs(state.inner_q) + std::abs(state.outer_q),
                 size = solved.world.bodies[body].size();
    force.gross =
        boundary.constants.coupling() * q * q / (solved.field.law == ForceLaw::line ? size : size * size);
  }
  constexpr double kRounding = 1e-12;
  for (int axis = 0; axis < 3; ++axis)
    force.newtons[axis] = std::abs(sum.net[axis]) > kRounding * sum.gross
                              ? boundary.constants.free_charge_of(sum.net[axis])
                              : 0;
  return force;
}

}  // namespace efield
