#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/maths.hpp"
#include "physics/measure/gauss/unit_flux.hpp"
#include "physics/quadrature.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// The flux per metre through a cylinder of a unit rod of radius a, at distance d from the axis. The variable
/// of integration is the angle from the point of the cylinder that is nearest to the rod.
double cylinder_flux(double d, double radius, double a) {
  const double gap = radius - d;
  const double chord = 2 * std::sqrt(radius * d);
  const auto normal_field = [&](double angle) {
    const double sine = std::sin(0.5 * angle);
    return LineLaw::anywhere(gap * gap + chord * chord * sine * sine, a * a).field *
           (gap + 2 * d * sine * sine);
  };
  // The first panel ends at the field's kink, where the surface leaves the rod. Later panels grow by half.
  const double first = std::abs(gap) < a ? std::sqrt(a * a - gap * gap) : 0.5 * std::abs(gap);
  double edge = first < chord ? 2 * std::asin(first / chord) : pi;
  double sum = integrate(0, edge, 2, normal_field);
  while (edge < pi) {
    const double next = std::min(pi, 1.5 * edge + 0.5 * std::abs(gap) / chord);
    sum += integrate(edge, next, 1, normal_field);
    edge = next;
  }
  return 2 * radius * sum;
}

/// The fraction of the rod's cross-section inside the cylinder, from the lens where the two discs overlap.
double share_in_cylinder(double d, double radius, double a) {
  if (d >= radius + a) return 0;
  if (d <= std::abs(radius - a)) return std::min(1.0, radius * radius / (a * a));
  const double depth = radius + a - d;
  const double in_rod = depth * (radius - a + d) / (2 * d);
  const auto segment = [](double r, double height) {
    const double angle = 4 * std::asin(std::sqrt(std::clamp(0.5 * height / r, 0.0, 1.0)));
    return 0.5 * r * r * (angle < 1e-3 ? angle * angle * angle / 6 : angle - std::sin(angle));
  };
  return (segment(a, in_rod) + segment(radius, depth - in_rod)) / (pi * a * a);
}

/// The reading for one wall of a box, at distance `height` from the rod, that runs from `from` to `to`. Its
/// `share` is the fraction of the rod inside the triangle between the rod's axis and the wall.
UnitReading wall_reading(double height, double from, double to, double a) {
  if (height == 0) return {0, 0};
  const double half_chord = std::sqrt(std::max(0.0, a * a - height * height));
  const double enter = std::clamp(-half_chord, from, to), leave = std::clamp(half_chord, from, to);
  const double scale = std::abs(height);
  const auto flux = [&](double start, double end) {
    const double low = std::asinh(start / scale), high = std::asinh(end / scale);
    return integrate(low, high, 1 + static_cast<int>(high - low), [&](double u) {
      const double distance = scale * std::cosh(u);
      return LineLaw::anywhere(distance * distance, a * a).field * height * distance;
    });
  };
  const auto angle = [&](double start, double end) {
    return std::atan(end / height) - std::atan(start / height);
  };
  return {flux(from, enter) + flux(enter, leave) + flux(leave, to),
          (angle(from, enter) + height * (leave - enter) / (a * a) + angle(leave, to)) / (2 * pi)};
}

}  // namespace

UnitReading rod_and_cylinder(double d, double radius, double a) {
  return {cylinder_flux(d, radius, a), share_in_cylinder(d, radius, a)};
}

UnitReading rod_and_box(glm::dvec2 low, glm::dvec2 high, double a) {
  UnitReading sum{0, 0};
  for (int normal = 0; normal < 2; ++normal) {
    for (const double height : {high[normal], -low[normal]}) {
      const UnitReading wall = wall_reading(height, low[1 - normal], high[1 - normal], a);
      sum = {sum.flux + wall.flux, sum.share + wall.share};
    }
  }
  // A rod that no wall cuts is wholly in or out, without rounding.
  const double depth = std::min({high.x, high.y, -low.x, -low.y});
  return {sum.flux, std::abs(depth) >= a ? std::round(std::abs(sum.share)) : sum.share};
}

}  // namespace efield
