#include "physics/boundary/boundary_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/cpu/extended_field.hpp"
#include "physics/conversions.hpp"
#include "platform/parallel.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// The potential of a sawtooth of charge, over that of one bump as wide.
constexpr double kFlatRipple = 0.15;
/// The error that flat elements leave all through a dielectric, over the mean field on it. No residual shows
/// it, so these are from a ball and a cylinder in a uniform field.
constexpr double kSmoothErrorOfPanels = 4e-4, kSmoothErrorOfStrips = 1e-6;

}  // namespace

std::string format_error(double relative_error) {
  if (relative_error > 0.5) return "100% or more";
  return fmt::format("{:g}%", 100 / round_down_125(1 / relative_error));
}

BoundaryError::BoundaryError(const BoundarySolver& solver, const BoundarySolution& solution, Sources field)
    : solution_(solution), charge_radius_(field.radius), field_(std::move(field)) {
  // The solver takes charges and wires as thin, so the residual must too.
  field_.radius *= 1e-3;
  const BoundaryBasis& basis = solver.basis();
  for (const Surface& surface : basis.surfaces) {
    if (!is_flat(basis.elements[surface.first])) continue;
    const Body& body = solution.bodies[surface.body];
    surfaces_.push_back({surface.body,
                         0.5 * (solver.has_panels() ? kPanelReachInRadii : kReachInRadii) * body.size(), 0,
                         points_on_flat(basis, surface, body.shape)});
  }
  std::vector<Double3> singular;
  for (const ExtendedSource& source : field_.extended_list()) add_singular_points(source, singular);
  for (const RoundSurface& surface : solver.round_surfaces().all()) {
    // Both faces of a thin wall have the same potential, so the inner one matters only for a field inside.
    const bool is_repeat =
        surface.inner &&
        (surface.is_interface ||
         (!solution.bodies[surface.body].is_solid(surface.law) &&
          solution.conductors[surface.body - solution.first_conductor()].cavity_is_field_free));
    if (!is_repeat)
      surfaces_.push_back(
          {surface.body, kReachInRadii * surface.radius, 0, points_on_round(surface, singular)});
  }

  double largest_step = 0, field_at_largest_step = 0;
  for (CheckedSurface& surface : surfaces_) {
    surface.least_field = measure(surface);
    const double step = surface.least_field * surface.reach;
    if (step > largest_step) largest_step = step, field_at_largest_step = surface.least_field;
  }
  // A shielded surface has no field of its own to compare with, and one in no field has only rounding. Over a
  // tiny body, a share of the largest step in V would be a field far above any real one.
  for (CheckedSurface& surface : surfaces_) {
    const double potential = potential_of(surface).value_or(0);
    const double shielded_step = std::min(0.03 * largest_step, field_at_largest_step * surface.reach);
    const double least_step = std::max({shielded_step, 1e-9 * std::abs(potential), 1e-290});
    surface.least_field = std::max(surface.least_field, least_step / surface.reach);
  }
}

std::optional<double> BoundaryError::potential_of(const CheckedSurface& surface) const {
  const std::size_t first = solution_.first_conductor();
  return surface.body < first ? std::nullopt
                              : std::optional(solution_.conductors[surface.body - first].potential);
}

double BoundaryError::measure(CheckedSurface& surface) const {
  std::vector<CheckPoint>& points = surface.points;
  const std::optional<double> potential = potential_of(surface);
  const bool has_panels = points[0].is_flat && field_.law == ForceLaw::point;
  std::vector<double> fields(points.size());
  const auto sample_at = [&](std::size_t i) {
    CheckPoint& point = points[i];
    // E jumps across the surface, so it is taken just off it.
    const glm::dvec3 step = (1e-9 * point.width + 1e-13 * glm::length(point.at)) * point.normal;
    const FieldSample front =
        exact_field(field_, plain(point.at + (point.is_flat ? step : glm::dvec3(0)))).sample;
    fields[i] = norm(front.field);
    if (potential) point.volts = front.potential - *potential;
    // A panel may face into the metal, and one in four is enough for the mean field.
    if (potential && (!has_panels || i % 4 != 0)) return;
    const Double3 back = exact_field(field_, plain(point.at - step), SIZE_MAX, Wanted::field).sample.field;
    fields[i] = std::max(fields[i], norm(back));
    if (potential) return;
    // Free charge that is left on a dielectric acts like this much potential, where it ripples with this
    // width.
    const double jump = dot(point.sides.front * front.field - point.sides.back * back, plain(point.normal));
    point.volts = jump / (2 * point.sides.mean()) * point.width * (point.is_flat ? kFlatRipple : 1);
  };
  parallel_for(points.size(), sample_at, {.threaded = points.size() * field_.cost() > 20'000});
  for (std::size_t i = 0; i < points.size() && has_panels; i += 4) {
    // What the two points of the wider pair have in common is due to the narrower direction.
    CheckPoint* wider = &points[points[i].width > points[i + 2].width ? i : i + 2];
    wider[0].volts = wider[1].volts = 0.5 * (wider[0].volts - wider[1].volts);
    std::fill_n(&fields[i + 1], 3, fields[i]);
  }
  for (CheckPoint& point : points) point.volts = std::abs(point.volts);
  const std::size_t even = points[0].is_flat ? points.size() : even_points(field_.law);
  double sum = 0, extent = 0;
  for (std::size_t i = 0; i < even; ++i) {
    const double weight = points[i].is_flat ? points[i].area : 1;
    sum += fields[i] * weight, extent += weight;
  }
  // The even points may miss a narrow peak, which the others lie on.
  double mean = sum / extent;
  for (std::size_t i = even; i < points.size(); ++i) {
    const double share = kReachInRadii * points[i].width / surface.reach;
    mean = std::max(mean, 0.25 * fields[i] * share * (field_.law == ForceLaw::line ? 1 : share));
  }
  return mean;
}

std::vector<PointSource> BoundaryError::charges_overlapping(std::size_t body) const {
  const Shape& shape = solution_.bodies[body].shape;
  std::vector<PointSource> found;
  for (std::size_t i = 0; i < field_.points.size(); ++i) {
    const glm::dvec3 at = to_glm(field_.points[i].position);
    if (field_.points[i].strength != 0 && glm::length(shape.offset_to(at)) < 0.5 * charge_radius_ &&
        !(solution_.bodies[body].is_conductor() && solution_.bodies[body].contains(at, field_.law)))
      found.push_back(field_.points[i]);
  }
  return found;
}

std::optional<std::size_t> BoundaryError::overlap_behind(const CheckedSurface& surface,
                                                         const CheckPoint& point,
                                                         std::span<const PointSource> overlapping) const {
  if (overlapping.empty()) return std::nullopt;
  const auto distance = [&](const PointSource& charge) {
    return glm::distance(to_glm(charge.position), point.at);
  };
  const auto nearest = std::ranges::min_element(overlapping, {}, distance);
  const auto index = static_cast<std::size_t>(nearest - overlapping.begin());
  constexpr double kNearInRadii = 4;
  if (distance(*nearest) < kNearInRadii * charge_radius_) return index;
  if (point.is_flat) return std::nullopt;
  // A round surface has the image of a charge that is up to half a radius further off, and feels that all
  // over. This bounds the change in V.
  const double surface_radius = surface.reach / kReachInRadii;
  double volts = 0;
  for (const PointSource& charge : overlapping) {
    const double range = distance(charge);
    const double field = std::abs(charge.strength) * unit_field(field_.law, range * range, 0).field * range;
    volts += field * charge_radius_ * (range / surface_radius + charge_radius_ / range);
  }
  return point.volts < volts ? std::optional(index) : std::nullopt;
}

BoundaryError::Verdict BoundaryError::judge(const Errors& errors) const {
  const auto is_too_large = [](double error) { return error > kConductorAccuracy; };
  Verdict verdict;
  std::map<std::pair<std::size_t, std::optional<std::size_t>>, Inaccuracy>
      worst;  // by body, and by overlapping charge
  for (std::size_t s = 0; s < surfaces_.size(); ++s) {
    if (std::ranges::none_of(errors.of_points[s], is_too_large)) continue;
    const CheckedSurface& surface = surfaces_[s];
    const std::vector<PointSource> overlapping = charges_overlapping(surface.body);
    for (std::size_t i = 0; i < surface.points.size(); ++i) {
      const CheckPoint& point = surface.points[i];
      const double error = errors.of_points[s][i];
      if (!is_too_large(error)) continue;
      const std::optional<std::size_t> overlap = overlap_behind(surface, point, overlapping);
      Inaccuracy& place = worst[{surface.body, overlap}];
      if (error > place.relative_error) place = {error, point.at, surface.body, overlap.has_value()};
      if (overlap) continue;
      // A refinement makes strips about a fifth as long as its distance, and panels twice that. Their error
      // goes as their length or faster.
      const double shrink = std::clamp(std::sqrt(kConductorAccuracy / error), 0.125, 0.7);
      verdict.refinements.push_back(LocalRefinement::snapped(
          point.at, (point.is_flat ? (field_.law == ForceLaw::line ? 4 : 2) * shrink : 1) * point.width));
    }
  }
  remove_repeats(verdict.refinements);
  for (const auto& [key, place] : worst) verdict.places.push_back(place);
  if (is_too_large(errors.inside.relative_error)) verdict.places.push_back(errors.inside);
  std::ranges::stable_sort(verdict.places, std::greater(), &Inaccuracy::relative_error);
  return verdict;
}

double BoundaryError::conductors_field_at(Double3 point) const {
  ExactField sum;
  add_extended(*field_.extended, field_.radius, point, Wanted::field, sum);
  return glm::length(to_glm(sum.sample.field));
}

double BoundaryError::largest_volts() const {
  double largest = 0;
  for (const CheckedSurface& surface : surfaces_) {
    if (!potential_of(surface)) continue;
    for (const CheckPoint& point : surface.points) largest = std::max(largest, point.volts);
  }
  return largest;
}

std::optional<double> BoundaryError::weakened_field(const CheckedSurface& surface, glm::dvec3 target) const {
  if (solution_.media.dielectric_at(target) != surface.body) return std::nullopt;
  const auto [least, most] = std::minmax({surface.points[0].sides.front, surface.points[0].sides.back});
  return std::max(norm(exact_field(field_, plain(target), SIZE_MAX, Wanted::field).sample.field),
                  surface.least_field * least / most);
}

BoundaryError::Errors BoundaryError::errors_at(std::span<const Double3> points) const {
  Errors errors;
  for (const CheckedSurface& surface : surfaces_) errors.of_points.emplace_back(surface.points.size());
  for (const Double3 given : points) {
    const glm::dvec3 target = to_glm(project_for_law(field_.law, given));
    std::optional<double> field;
    for (std::size_t s = 0; s < surfaces_.size(); ++s) {
      const CheckedSurface& surface = surfaces_[s];
      const std::optional<double> inside = weakened_field(surface, target);
      if (inside && surface.points[0].is_flat) {
        const double error = (field_.law == ForceLaw::line ? kSmoothErrorOfStrips : kSmoothErrorOfPanels) *
                             surface.least_field / *inside;
        if (error > errors.inside.relative_error) errors.inside = {error, target, surface.body};
      }
      if (glm::length(solution_.bodies[surface.body].shape.offset_to(target)) > 4 * surface.reach) continue;
      if (solution_.is_in_metal(target)) break;
      if (!field) field = conductors_field_at(plain(target));
      const double scale = inside.value_or(std::max(*field, surface.least_field));
      for (std::size_t i = 0; i < surface.points.size(); ++i) {
        const CheckPoint& point = surface.points[i];
        double& error = errors.of_points[s][i];
        error = std::max(error, point.facet_error(target));
        const bool is_harmless =
            point.volts < 0.1 * kConductorAccuracy * scale * point.width;  // at any distance
        if (!is_harmless)
          error = std::max(error, point.error_at_target(glm::distance(point.at, target)) / scale);
      }
    }
  }
  return errors;
}

BoundaryError::Verdict BoundaryError::at(std::span<const Double3> points) const {
  return judge(errors_at(points));
}

BoundaryError::Verdict BoundaryError::everywhere(std::span<const Double3> points) const {
  Errors errors = errors_at(points);
  for (std::size_t s = 0; s < surfaces_.size(); ++s) {
    const CheckedSurface& surface = surfaces_[s];
    for (std::size_t i = 0; i < surface.points.size(); ++i) {
      const CheckPoint& point = surface.points[i];
      const double error = point.field_error(surface.reach);
      if (error <= kConductorAccuracy * surface.least_field) continue;
      double scale = surface.least_field;
      for (const double side : {surface.reach, -surface.reach}) {
        const ExactField there =
            exact_field(field_, plain(point.at + side * point.normal), SIZE_MAX, Wanted::field);
        scale = std::max(scale, glm::length(to_glm(there.sample.field)));
      }
      errors.of_points[s][i] = std::max(errors.of_points[s][i], error / scale);
    }
  }
  return judge(errors);
}

}  // namespace efield
