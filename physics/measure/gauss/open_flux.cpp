#include "physics/measure/gauss/open_flux.hpp"

#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/bodies/regions.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// The flux of a unit point source at these coordinates along, across and normal to the surface.
double solid_angle(const FlatSurface& surface, ForceLaw law, glm::dvec3 at) {
  if (at.z == 0) return 0;
  const double w = surface.half_width, h = std::abs(at.z), sign = at.z < 0 ? 1 : -1;
  if (law == ForceLaw::line) return 2 * sign * (std::atan((w - at.x) / h) + std::atan((w + at.x) / h));
  if (const auto d = surface.half_depth) {
    double sum = 0;
    for (const double x : {w - at.x, w + at.x}) {
      for (const double y : {*d - at.y, *d + at.y}) sum += std::atan(x * y / (h * std::hypot(x, y, h)));
    }
    return sign * sum;
  }
  // Stokes's theorem turns it into an integral round the rim.
  const double off_axis = std::hypot(at.x, at.y);
  const double tolerance = 1e-10 * std::min(1.0, w * w / glm::dot(at, at));
  return 2 * sign * integrate_adaptively(0, pi, 2, tolerance, [&](double angle) {
           const double r = std::hypot(w * std::cos(angle) - off_axis, w * std::sin(angle), h);
           return w * (w - off_axis * std::cos(angle)) / (r * (r + h));
         });
}

/// Exact, unless a charge's ball reaches the rim.
Estimate flux_of_charges(const Sources& sources, const FlatSurface& surface) {
  Estimate sum;
  const double a = sources.radius;
  for (std::size_t i = 0; i < sources.points.size(); ++i) {
    const auto [position, strength] = sources.points[i];
    const glm::dvec3 offset = to_glm(position) - surface.centre;
    glm::dvec3 at(glm::dot(offset, surface.along), glm::dot(offset, surface.across()),
                  glm::dot(offset, surface.normal));
    const double whole = solid_angle(surface, sources.law, at);
    if (std::abs(at.z) >= a) {
      sum.value += strength * whole;
      sum.error += 1e-9 * std::abs(strength * whole);
      continue;
    }
    // The field within the ball is that of a point, less a part that ends at its radius.
    const double u = std::abs(at.z) / a;
    const double missing = sources.law == ForceLaw::line ? 4 * (std::acos(u) - u * std::sqrt(1 - u * u))
                                                         : pi * (1 - u) * (1 - u) * (2 + u);
    const double beyond_rim = surface.half_depth || sources.law == ForceLaw::line
                                  ? std::max(std::abs(at.x) - surface.half_width,
                                             std::abs(at.y) - surface.half_depth.value_or(HUGE_VAL))
                                  : std::hypot(at.x, at.y) - surface.half_width;
    sum.value += strength * (whole + (beyond_rim < 0 && at.z != 0 ? std::copysign(missing, at.z) : 0));
    if (std::abs(beyond_rim) < a * std::sqrt(1 - u * u) && at.z != 0)
      sum.error += std::abs(strength) * missing;
  }
  return sum;
}

/// Integrates a function of position over the surface, in at most `parts` intervals each way.
template <class Function>
Estimate integrate_over(const FlatSurface& surface, ForceLaw law, double tolerance, std::size_t parts,
                        const Function& function) {
  const double w = surface.half_width;
  double worst = 0;
  const auto along_chord = [&](double y, double half, double allowed, std::size_t most) {
    const glm::dvec3 middle = surface.centre + y * surface.across();
    const Estimate chord = estimate_integral(-half, half, 3, allowed, most,
                                             [&](double x) { return function(middle + x * surface.along); });
    worst = std::max(worst, chord.error);
    return chord.value;
  };
  if (law == ForceLaw::line) {
    const double flux = along_chord(0, w, tolerance, 8 * parts);
    return {flux, worst};
  }
  // The sine removes the square roots at a disc's top and bottom.
  const double d = surface.half_depth.value_or(w);
  const Estimate whole = estimate_integral(-0.5 * pi, 0.5 * pi, 3, tolerance, parts, [&](double angle) {
    return d * std::cos(angle) *
           along_chord(d * std::sin(angle), surface.half_depth ? w : w * std::cos(angle), 0.2 * tolerance / d,
                       parts);
  });
  return {whole.value, whole.error + d * worst};
}

}  // namespace

FlatSurface FlatSurface::between(glm::dvec3 a, glm::dvec3 b, std::optional<double> depth) {
  const glm::dvec3 along = a == b ? glm::dvec3(0, 1, 0) : glm::normalize(b - a), right(along.y, -along.x, 0);
  return {0.5 * (a + b), right == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : glm::normalize(right), along,
          0.5 * glm::distance(a, b), depth ? std::optional(0.5 * *depth) : std::nullopt};
}

FlatSurface FlatSurface::disc(glm::dvec3 centre, glm::dvec3 normal, double radius) {
  return {centre, normal, to_glm(level_normal_to(plain(normal))), radius};
}

Estimate flux_through(const SolvedWorld& solved, const FlatSurface& surface, bool with_regions) {
  if (surface.half_width == 0) return {};
  const Estimate of_charges = flux_of_charges(solved.field, surface);
  with_regions = with_regions && has_electric_region(solved.world);
  if (!solved.field.extended && !with_regions) return of_charges;

  const Sources bodies{{}, solved.field.extended, solved.field.radius, solved.field.law};
  const Sources charges{solved.field.points, {}, solved.field.radius, solved.field.law};
  const auto field_at = [&](glm::dvec3 at) {
    // In a conductor the bodies' field just cancels the charges'.
    if (solved.boundary.is_in_metal(at))
      return -to_glm(exact_field(charges, plain(at), SIZE_MAX, Wanted::field).sample.field);
    return to_glm(exact_field(bodies, plain(at), SIZE_MAX, Wanted::field).sample.field) +
           glm::dvec3(with_regions ? region_fields_at(solved.world.regions, at).electric : glm::dvec2(0), 0);
  };
  const ForceLaw law = solved.field.law;
  const double gross = integrate_over(surface, law, HUGE_VAL, 0, [&](glm::dvec3 at) {
                         return glm::length(field_at(at));
                       }).value;
  constexpr double kMostWork = 3e5;
  const auto parts = static_cast<std::size_t>(
      std::clamp(std::sqrt(kMostWork / static_cast<double>(bodies.cost() + 1)), 6.0, 40.0));
  const Estimate rest = integrate_over(surface, law, 1e-6 * gross, parts,
                                       [&](glm::dvec3 at) { return glm::dot(field_at(at), surface.normal); });
  return {of_charges.value + rest.value, of_charges.error + rest.error + 1e-9 * gross};
}

}  // namespace efield
