#include "physics/measure/conductor_readings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

#include "kernels/field/cpu/extended_field.hpp"
#include "physics/bodies/contact.hpp"
#include "physics/quadrature.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

glm::dvec3 field_from(const ExtendedSources& sources, double wire_radius, Double3 point) {
  ExactField sum;
  add_extended(sources, wire_radius, point, Wanted::field, sum);
  return to_glm(sum.sample.field);
}

/// Whether a source of another body is within a shell or a tube. It may touch it, but does not cross it.
bool is_within(const ExtendedSource& source, const ExtendedSource& round) {
  const bool is_round = source.kind == ExtendedSource::Kind::ring ||
                        with_form(source, [](auto form) { return form.kActsAsPoint; });
  return glm::length(to_glm(source.centre - round.centre)) < round.radius &&
         (!is_round || source.radius < round.radius);
}

/// The extended sources of all other bodies, as one source of the conductor sees them.
struct OtherSources {
  ExtendedSources outside;  ///< With the applied field.
  ExtendedSources inside;   ///< Those within a shell or a tube.
};

OtherSources sources_besides(const SolvedWorld& solved, std::size_t body, const ExtendedSource& own) {
  const std::span all = solved.field.extended_list();
  std::vector<ExtendedSource> outside, inside;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (solved.boundary.owners[i] == body) continue;
    (own.kind != ExtendedSource::Kind::strip && is_within(all[i], own) ? inside : outside).push_back(all[i]);
  }
  return {{std::move(outside), applied_fields(solved.world.uniform)}, {std::move(inside), {}}};
}

/// The mean of the others' field over a source, weighted by its density.
glm::dvec3 mean_field(const ExtendedSource& own, const OtherSources& others, double wire_radius) {
  if (own.kind == ExtendedSource::Kind::strip) {
    glm::dvec3 mean(0);
    for (std::size_t i = 0; i < kGaussNodes.size(); ++i) {
      for (const double side : {-own.radius, own.radius})
        mean += 0.5 * kGaussWeights[i] *
                field_from(others.outside, wire_radius, own.centre + side * kGaussNodes[i] * own.arm);
    }
    return mean;
  }
  // To what is outside it, a round source is a charge at its pole. To what is inside, it is the Kelvin image
  // of that charge.
  glm::dvec3 mean = field_from(others.outside, wire_radius, own.centre + own.arm);
  const double ratio2 = dot(own.arm, own.arm) / (own.radius * own.radius);
  if (ratio2 > 1e-30) {
    mean += (own.kind == ExtendedSource::Kind::tube ? 1 : 1 / std::sqrt(ratio2)) *
            field_from(others.inside, wire_radius, own.centre + 1 / ratio2 * own.arm);
  }
  return mean;
}

/// Adds the directions, as angles, in which sides leave a corner that is within `tolerance` of `point`.
void add_directions_from(glm::dvec2 point, double tolerance, std::span<const Side> sides,
                         std::vector<double>& angles) {
  for (const Side& side : sides) {
    for (const auto& [from, to] : {std::pair{side.from, side.to}, {side.to, side.from}}) {
      if (from != to && glm::distance(from, point) <= tolerance)
        angles.push_back(std::atan2(to.y - from.y, to.x - from.x));
    }
  }
}

/// The widest angle between neighbouring directions.
double widest_opening(std::vector<double> angles) {
  std::ranges::sort(angles);
  double widest = angles.front() + 2 * std::numbers::pi - angles.back();
  for (std::size_t i = 1; i < angles.size(); ++i) widest = std::max(widest, angles[i] - angles[i - 1]);
  return widest;
}

}  // namespace

double stored_energy(const SolvedWorld& solved) {
  double twice = 0;
  for (const ConductorState& state : solved.boundary.conductors) twice += state.q * state.potential;
  return 0.5 * twice;
}

bool stores_all_energy(const SolvedWorld& solved) {
  const BoundarySolution& boundary = solved.boundary;
  return !boundary.conductors.empty() && boundary.first_conductor() == 0 && solved.field.points.size() == 0 &&
         !boundary.sources->has_applied_field() &&
         (solved.field.law == ForceLaw::point || solved.net_charge() == 0);
}

glm::dvec3 force_on_conductor(const SolvedWorld& solved, std::size_t body) {
  const std::span all = solved.field.extended_list();
  const double radius = solved.field.radius;
  // All strips see the same other sources, and so do all sources on one round surface.
  const auto surface_of = [](const ExtendedSource& source) {
    return source.kind == ExtendedSource::Kind::strip
               ? std::array<double, 4>{}
               : std::array{source.radius, source.centre.x, source.centre.y, source.centre.z};
  };
  std::map<std::array<double, 4>, std::vector<ExtendedSource>> surfaces;
  std::vector<ExtendedSource> own;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (solved.boundary.owners[i] == body) surfaces[surface_of(all[i])].push_back(own.emplace_back(all[i]));
  }

  glm::dvec3 sum(0);
  double gross = 0;
  const auto add_terms = [&](std::size_t count, std::size_t cost, const auto& term) {
    std::vector<glm::dvec3> terms(count);
    parallel_for(count, [&](std::size_t i) { terms[i] = term(i); }, {.threaded = count * cost > 20'000});
    for (const glm::dvec3 one : terms) sum += one, gross += glm::length(one);
  };
  for (const auto& surface : surfaces) {
    const std::vector<ExtendedSource>& sources = surface.second;
    const OtherSources others = sources_besides(solved, body, sources[0]);
    add_terms(sources.size(), all.size(),
              [&](std::size_t i) { return sources[i].strength * mean_field(sources[i], others, radius); });
  }
  // Point charges pull as hard as they are pulled.
  const ExtendedSources conductor(std::move(own), {});
  add_terms(solved.field.points.size(), conductor.cost(), [&](std::size_t i) {
    const PointSource charge = solved.field.points[i];
    return charge.strength == 0 ? glm::dvec3(0)
                                : -charge.strength * field_from(conductor, radius, charge.position);
  });

  constexpr double kRounding = 1e-12;
  glm::dvec3 force(0);
  for (int axis = 0; axis < 3; ++axis)
    force[axis] =
        std::abs(sum[axis]) > kRounding * gross ? solved.world.constants.free_charge_of(sum[axis]) : 0;
  return force;
}

bool force_is_inaccurate(const World& world, std::size_t body) {
  // Between two plates the error is 1.5e-4 with this much open space round the tip, and 7e-3 with 270°.
  constexpr double kWidestOpening = 1.25 * std::numbers::pi;
  const Side box = world.bodies[body].diagonal();
  const Outline own = world.bodies[body].shape.outline();
  const std::vector<Side> own_sides = own.sides();
  const double tolerance = kContactTolerance * box.length();
  std::vector<Side> other_sides;
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& other = world.bodies[i];
    if (i != body && other.is_conductor() && boxes_within(box, other.diagonal(), tolerance))
      std::ranges::copy(other.shape.outline().sides(), std::back_inserter(other_sides));
  }
  return std::ranges::any_of(own.corners, [&](glm::dvec2 corner) {
    std::vector<double> angles;
    add_directions_from(corner, tolerance, other_sides, angles);
    if (angles.empty()) return false;
    add_directions_from(corner, tolerance, own_sides, angles);
    return widest_opening(std::move(angles)) > kWidestOpening;
  });
}

}  // namespace efield
