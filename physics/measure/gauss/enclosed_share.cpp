#include "physics/measure/gauss/enclosed_share.hpp"

#include <algorithm>

#include "physics/measure/source_slices.hpp"
#include "physics/quadrature.hpp"
#include "scene/shapes/shape.hpp"

namespace efield {
namespace {

constexpr double kShareTolerance = 2e-8;

/// Calls `add` with the shares at which each inside part of a chord starts and ends.
template <class Add>
void for_parts_inside(const GaussSurface& surface, Double3 from, Double3 to, const Add& add) {
  const glm::dvec3 start = to_glm(from) - surface.centre, end = to_glm(to) - surface.centre;
  const std::vector<double> cuts = surface.cuts_of_line(start, end);
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (surface.height_of(glm::mix(start, end, 0.5 * (cuts[i - 1] + cuts[i]))) < 0) add(cuts[i - 1], cuts[i]);
  }
}

/// How far the surface reaches from its centre, in a direction.
double reach_of(const GaussSurface& surface, Double3 direction) {
  return surface.radius + glm::dot(surface.half_size, glm::abs(to_glm(direction)));
}

/// Integrates over the part of a range that is within `reach` of `middle`, so that a small surface is not
/// missed.
template <class Function>
double integrate_near(glm::dvec2 range, double middle, double reach, double tolerance,
                      const Function& function) {
  const double from = std::max(range[0], middle - reach), to = std::min(range[1], middle + reach);
  if (from >= to) return 0;
  // The cosine removes the square roots at the ends of a circle.
  return integrate_adaptively(0, std::numbers::pi, 6, tolerance, [&](double angle) {
    return 0.5 * (to - from) * std::sin(angle) * function(std::lerp(from, to, 0.5 - 0.5 * std::cos(angle)));
  });
}

double share_of_ring(const ExtendedSource& ring, const GaussSurface& surface) {
  const auto height = [&](double share) {
    return surface.height_of(to_glm(ring.centre + CircularCurve::at(ring, share)) - surface.centre);
  };
  // A step no longer than the height cannot cross the surface.
  constexpr double kShortestStep = 1e-5;
  double inside = 0;
  for (double share = 0, now = height(0); share < 1;) {
    const double next = std::min(
                     1.0, share + std::max(std::abs(now) / CircularCurve::length(ring), kShortestStep)),
                 then = height(next);
    inside += (next - share) *
              ((now < 0) == (then < 0) ? (now < 0 ? 1 : 0) : -std::min(now, then) / std::abs(now - then));
    share = next, now = then;
  }
  return inside;
}

}  // namespace

double share_inside(const ExtendedSource& source, const GaussSurface& surface) {
  const double height = surface.height_of(to_glm(source.centre) - surface.centre);
  if (std::abs(height) > source.radius + source.half_length) return height < 0 ? 1 : 0;
  if (source.kind == ExtendedSource::Kind::ring) return share_of_ring(source, surface);
  const SourceSlices slices(source);
  const Double3 middle = slices.from_space(plain(surface.centre)), origin = slices.to_space({});
  const double h = slices.half_length(), size = std::min(1.0, surface.size() / (source.radius + h));
  const auto share_of_section = [&](double z) {
    const auto share_of_chord = [&](double y) {
      const glm::dvec2 xs = slices.x_range(y);
      double inside = 0;
      for_parts_inside(surface, slices.to_space({xs[0], y, z}), slices.to_space({xs[1], y, z}),
                       [&](double from, double to) { inside += to - from; });
      return inside * (xs[1] - xs[0]) / slices.area();
    };
    return integrate_near(slices.y_range(), middle.y, reach_of(surface, slices.to_space({0, 1, 0}) - origin),
                          kShareTolerance * size * size, share_of_chord);
  };
  if (h == 0) return share_of_section(0);
  return integrate_near({-h, h}, middle.z, reach_of(surface, source.axis),
                        10 * kShareTolerance * size * size * size * h, share_of_section) /
         (2 * h);
}

double share_of_ball(const GaussSurface& surface, glm::dvec3 middle, double radius) {
  using std::numbers::pi;
  const double height = surface.height_of(middle);
  if (std::abs(height) >= radius) return height < 0 ? 1 : 0;
  const Double3 centre = plain(surface.centre + middle);
  const double size = std::min(radius, surface.size()), tolerance = kShareTolerance * size * size;
  const auto area_at = [&](double z) {
    const double half = std::sqrt(std::max(0.0, radius * radius - z * z));
    return integrate_near({-half, half}, -middle.y, surface.half_size.y, tolerance, [&](double y) {
      const double x = std::sqrt(std::max(0.0, half * half - y * y));
      double inside = 0;
      for_parts_inside(surface, centre + Double3{-x, y, z}, centre + Double3{x, y, z},
                       [&](double from, double to) { inside += 2 * x * (to - from); });
      return inside;
    });
  };
  if (surface.law == ForceLaw::line) return area_at(0) / (pi * radius * radius);
  return integrate_near({-radius, radius}, -middle.z, surface.half_size.z, 100 * tolerance * size, area_at) /
         (4 * pi / 3 * radius * radius * radius);
}

double integral_inside(const ExtendedSource& sheet, const GaussSurface& surface, double tolerance,
                       const std::function<double(Double3)>& density) {
  const Double3 middle =
      plain(surface.centre) - SheetForm::from_nearest(sheet, plain(surface.centre) - sheet.centre);
  const Double3 along = level_normal_to(sheet.axis), across = cross(sheet.axis, along);
  const double reach = 1.001 * reach_of(surface, along), width = reach_of(surface, across);
  const auto along_chord = [&](double y, double allowed) {
    const Double3 start = middle + y * across - reach * along;
    double sum = 0;
    for_parts_inside(surface, start, start + 2 * reach * along, [&](double from, double to) {
      sum += integrate_adaptively(2 * reach * from, 2 * reach * to, 4, allowed,
                                  [&](double x) { return density(start + x * along); });
    });
    return sum;
  };
  if (surface.law == ForceLaw::line) return along_chord(0, tolerance);
  return integrate_near({-width, width}, 0, width, tolerance,
                        [&](double y) { return along_chord(y, 0.1 * tolerance / width); });
}

}  // namespace efield
