#include "physics/boundary/boundary_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/cpu/extended_field.hpp"
#include "physics/conversions.hpp"
#include "platform/parallel.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kReachInRadii = 0.1;

int even_points(ForceLaw law) { return law == ForceLaw::line ? 32 : 96; }

/// The points beyond a source's own surface at which its field is singular, or sharpest.
void add_singular_points(const ExtendedSource& source, std::vector<Double3>& points) {
  const double arm2 = dot(source.arm, source.arm), radius2 = source.radius * source.radius;
  if (!with_form(source, [](auto form) { return form.kActsAsPoint; })) {
    for (const double end : {-source.radius, source.radius})
      points.push_back(source.centre + end * source.arm);
    return;
  }
  points.push_back(source.centre + source.arm);
  if (arm2 > 0.5 * radius2) points.push_back(source.centre + radius2 / arm2 * source.arm);
}

}  // namespace

std::string format_error(double relative_error) {
  if (relative_error > 0.5) return "100% or more";
  return fmt::format("{:g}%", 100 / round_down_125(1 / relative_error));
}

BoundaryError::BoundaryError(const BoundarySolver& solver, const BoundarySolution& solution, Sources field)
    : solution_(solution), charge_radius_(field.radius), field_(std::move(field)) {
  // The solver takes charges and wires as thin, so the residual must too.
  field_.radius *= 1e-3;
  const ConductorBasis& basis = solver.basis();
  for (const Surface& surface : basis.surfaces) {
    const Body& body = solution.bodies[surface.body];
    const Outline outline = body.shape.outline();
    if (outline.corners.empty()) continue;
    surfaces_.push_back(
        {surface.body, 0.5 * kReachInRadii * body.diagonal().length(), 0,
         points_on_strips(std::span(basis.elements).subspan(surface.first, surface.count), outline)});
  }
  std::vector<Double3> singular;
  for (const ExtendedSource& source : field_.extended_list()) add_singular_points(source, singular);
  for (const RoundSurface& surface : solver.round_surfaces().all()) {
    // Both faces of a thin wall have the same potential, so the inner one matters only for a field inside.
    const bool is_repeat =
        surface.inner && !solution.bodies[surface.body].shape.is_solid(surface.law) &&
        solution.conductors[surface.body - solution.first_conductor()].cavity_is_field_free;
    if (!is_repeat)
      surfaces_.push_back({surface.body, kReachInRadii * surface.radius, 0, points_on(surface, singular)});
  }

  double largest_step = 0, field_at_largest_step = 0;
  for (CheckedSurface& surface : surfaces_) {
    surface.least_field =
        measure(surface, solution.conductors[surface.body - solution.first_conductor()].potential);
    const double step = surface.least_field * surface.reach;
    if (step > largest_step) largest_step = step, field_at_largest_step = surface.least_field;
  }
  // A shielded surface has no field of its own to compare with, and one in no field has only rounding. Over a
  // tiny body, a share of the largest step in V would be a field far above any real one.
  for (CheckedSurface& surface : surfaces_) {
    const double potential = solution.conductors[surface.body - solution.first_conductor()].potential;
    const double shielded_step = std::min(0.03 * largest_step, field_at_largest_step * surface.reach);
    const double least_step = std::max({shielded_step, 1e-9 * std::abs(potential), 1e-290});
    surface.least_field = std::max(surface.least_field, least_step / surface.reach);
  }
}

// The residual of an evenly charged strip is mostly odd about its middle, and largest near the Gauss points.
std::vector<BoundaryError::CheckPoint> BoundaryError::points_on_strips(std::span<const ExtendedSource> strips,
                                                                       const Outline& outline) {
  const std::vector<SharpCorner> corners = sharp_corners(outline);
  std::vector<CheckPoint> points;
  for (const ExtendedSource& strip : strips) {
    CheckPoint point{to_glm(strip.centre), {strip.arm.y, -strip.arm.x, 0}, 2 * strip.radius, true};
    for (const SharpCorner& corner : corners) {
      const double distance = glm::distance(corner.at, glm::dvec2(point.at));
      if (distance < point.to_corner) point.to_corner = distance, point.exponent = corner.exponent;
    }
    for (const double side : {-std::numbers::inv_sqrt3, std::numbers::inv_sqrt3})
      points.emplace_back(point).at += side * strip.radius * to_glm(strip.arm);
  }
  return points;
}

// Even points come first. The others lie over what is close to the surface, where the residual may peak.
std::vector<BoundaryError::CheckPoint> BoundaryError::points_on(const RoundSurface& surface,
                                                                std::span<const Double3> singular) {
  const glm::dvec3 centre = to_glm(surface.centre);
  const double widest = kReachInRadii * surface.radius, facing = surface.inner ? -1 : 1;
  std::vector<CheckPoint> points;
  const auto add = [&](glm::dvec3 direction, double width) {
    const glm::dvec3 out = glm::normalize(direction);
    points.push_back({centre + (1 + 1e-12 * facing) * surface.radius * out, facing * out, width, false});
  };
  const int count = even_points(surface.law);
  for (int i = 0; i < count; ++i) {
    // On a sphere this is a Fibonacci lattice.
    const bool flat = surface.law == ForceLaw::line;
    const double z = flat ? 0 : (2.0 * i + 1) / count - 1, across = std::sqrt(1 - z * z);
    const double angle = 2 * std::numbers::pi * (flat ? (i + 0.3) / count : std::numbers::phi * i);
    add({across * std::cos(angle), across * std::sin(angle), z}, widest);
  }
  std::vector<LocalRefinement> places;
  for (const Double3 point : singular) {
    const double gap = std::max(surface.gap_to(point), 1e-7 * surface.radius);
    if (gap < 2 * widest) places.push_back(LocalRefinement::snapped(to_glm(point), 0.7 * gap));
  }
  remove_repeats(places);
  constexpr std::size_t kMostPlaces = 200;
  for (std::size_t i = 0; i < places.size(); i += 1 + places.size() / kMostPlaces)
    add(places[i].at - centre, std::min(2 * places[i].distance, widest));
  return points;
}

double BoundaryError::measure(CheckedSurface& surface, double potential) const {
  std::vector<CheckPoint>& points = surface.points;
  std::vector<double> fields(points.size());
  const auto sample_at = [&](std::size_t i) {
    CheckPoint& point = points[i];
    // E jumps across a strip, so it is taken just outside.
    const glm::dvec3 at = point.at + (point.on_strip ? 1e-9 * point.width : 0) * point.normal;
    const FieldSample sample = exact_field(field_, plain(at)).sample;
    point.volts = std::abs(sample.potential - potential);
    fields[i] = glm::length(to_glm(sample.field));
  };
  parallel_for(points.size(), sample_at, {.threaded = points.size() * field_.cost() > 20'000});
  const std::size_t even = points[0].on_strip ? points.size() : even_points(field_.law);
  double sum = 0, extent = 0;
  for (std::size_t i = 0; i < even; ++i) sum += fields[i] * points[i].width, extent += points[i].width;
  // The even points may miss a narrow peak, which the others lie on.
  double mean = sum / extent;
  for (std::size_t i = even; i < points.size(); ++i) {
    const double share = kReachInRadii * points[i].width / surface.reach;
    mean = std::max(mean, 0.25 * fields[i] * share * (field_.law == ForceLaw::line ? 1 : share));
  }
  return mean;
}

// A bump of potential on a surface makes a field of about its height × width / distance². On a strip the
// residual has no mean, so most of that cancels, except next to a corner. The factors are set so that the
// estimate exceeds the true error in the tests' closed forms.
double BoundaryError::field_error(const CheckPoint& point, double distance) {
  const double range = distance + point.width;
  if (!point.on_strip) return 1.5 * point.volts * point.width / (range * range);
  const double smooth = std::clamp(point.to_corner, point.width, range);
  const double cancelled = std::max(point.width / smooth, 0.2);
  return (2 + 5 * point.width / range) * point.volts * point.width / smooth * cancelled *
         std::pow(smooth / range, point.exponent) / range;
}

std::vector<PointSource> BoundaryError::charges_overlapping(std::size_t body) const {
  const Shape& shape = solution_.bodies[body].shape;
  std::vector<PointSource> found;
  for (std::size_t i = 0; i < field_.points.size(); ++i) {
    const glm::dvec3 at = to_glm(field_.points[i].position);
    if (field_.points[i].strength != 0 && glm::length(shape.offset_to(at)) < 0.5 * charge_radius_ &&
        !shape.contains(at, field_.law))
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
  if (point.on_strip) return std::nullopt;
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
    if (std::ranges::none_of(errors[s], is_too_large)) continue;
    const CheckedSurface& surface = surfaces_[s];
    const std::vector<PointSource> overlapping = charges_overlapping(surface.body);
    for (std::size_t i = 0; i < surface.points.size(); ++i) {
      const CheckPoint& point = surface.points[i];
      const double error = errors[s][i];
      if (!is_too_large(error)) continue;
      const std::optional<std::size_t> overlap = overlap_behind(surface, point, overlapping);
      Inaccuracy& place = worst[{surface.body, overlap}];
      if (error > place.relative_error) place = {error, point.at, surface.body, overlap.has_value()};
      if (overlap) continue;
      // A refinement makes strips about a fifth as long as its distance. Their error goes as their length or
      // faster.
      const double shrink = std::clamp(std::sqrt(kConductorAccuracy / error), 0.125, 0.7);
      verdict.refinements.push_back(
          LocalRefinement::snapped(point.at, (point.on_strip ? 4 * shrink : 1) * point.width));
    }
  }
  remove_repeats(verdict.refinements);
  for (const auto& [key, place] : worst) verdict.places.push_back(place);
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
    for (const CheckPoint& point : surface.points) largest = std::max(largest, point.volts);
  }
  return largest;
}

BoundaryError::Errors BoundaryError::errors_at(std::span<const Double3> points) const {
  Errors errors;
  for (const CheckedSurface& surface : surfaces_) errors.emplace_back(surface.points.size());
  for (const Double3 given : points) {
    const glm::dvec3 target = to_glm(project_for_law(field_.law, given));
    std::optional<double> field;
    for (std::size_t s = 0; s < surfaces_.size(); ++s) {
      const CheckedSurface& surface = surfaces_[s];
      if (glm::length(solution_.bodies[surface.body].shape.offset_to(target)) > 4 * surface.reach) continue;
      if (!field) field = solution_.is_in_metal(target) ? HUGE_VAL : conductors_field_at(plain(target));
      const double scale = std::max(*field, surface.least_field);
      for (std::size_t i = 0; i < surface.points.size(); ++i) {
        const CheckPoint& point = surface.points[i];
        if (point.volts < 0.1 * kConductorAccuracy * scale * point.width)
          continue;  // harmless at any distance
        errors[s][i] = std::max(errors[s][i], field_error(point, glm::distance(point.at, target)) / scale);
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
      const double error = field_error(point, surface.reach);
      if (error <= kConductorAccuracy * surface.least_field) continue;
      double scale = surface.least_field;
      for (const double side : {surface.reach, -surface.reach}) {
        const ExactField there =
            exact_field(field_, plain(point.at + side * point.normal), SIZE_MAX, Wanted::field);
        scale = std::max(scale, glm::length(to_glm(there.sample.field)));
      }
      errors[s][i] = std::max(errors[s][i], error / scale);
    }
  }
  return judge(errors);
}

}  // namespace efield
