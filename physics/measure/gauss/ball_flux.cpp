#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "kernels/maths.hpp"
#include "physics/measure/gauss/unit_flux.hpp"
#include "physics/quadrature.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// The flux through a sphere of a unit source of radius a, at distance d from the centre. The variable of
/// integration is w = 1 - cos θ, with θ measured from the axis through the source.
double sphere_flux(double d, double radius, double a) {
  const double gap = radius - d;
  const double spread = 2 * radius * d;
  const auto normal_field = [&](double w) {
    return PointLaw::anywhere(gap * gap + spread * w, a * a).field * (gap + d * w);
  };
  // The first panel ends at the field's kink, where the surface leaves the ball. Later panels double in
  // width.
  double edge = std::min(2.0, std::abs(gap) < a ? (a * a - gap * gap) / spread : gap * gap / spread);
  double sum = integrate(0, edge, 1, normal_field);
  while (edge < 2) {
    const double next = std::min(2.0, 2 * edge + gap * gap / spread);
    sum += integrate(edge, next, 1, normal_field);
    edge = next;
  }
  return 2 * pi * radius * radius * sum;
}

/// The fraction of a ball of radius a that lies in the sphere, from the volume of the lens where they
/// overlap.
double share_in_sphere(double d, double radius, double a) {
  if (d >= radius + a) return 0;
  if (d <= std::abs(radius - a)) return std::min(1.0, std::pow(radius / a, 3));
  const double depth = radius + a - d;
  const auto cap = [](double r, double height) { return height * height * (3 * r - height); };
  const double in_ball = depth * (radius - a + d) / (2 * d);
  return (cap(a, in_ball) + cap(radius, depth - in_ball)) / (4 * a * a * a);
}

/// The flux of a unit source through a triangle on a box's face. The apex is the foot of the perpendicular
/// from the source, `height` away. The base is an edge at distance `reach` from the foot, which runs from
/// `from` to `to`. Along each ray from the foot, the integral reduces to a drop in potential.
double triangle_flux(double height, double reach, double from, double to, double a) {
  if (height == 0 || reach == 0) return 0;
  const double scale = std::hypot(height, reach);
  const double at_foot = PointLaw::anywhere(height * height, a * a).potential;
  const double start = std::asinh(from / scale);
  const double end = std::asinh(to / scale);
  const int panels =
      static_cast<int>(std::ceil((end - start) * (scale < a ? 16 : 1))) + (end == start ? 1 : 0);
  return integrate(start, end, panels, [&](double u) {
    const double growth = std::exp(u);
    const double along = 0.5 * scale * (growth - 1 / growth);
    const double ray2 = reach * reach + along * along;
    const double drop = at_foot - PointLaw::anywhere(height * height + ray2, a * a).potential;
    return height * drop * reach / ray2 * 0.5 * scale * (growth + 1 / growth);
  });
}

/// `low` and `high` are the box's corners as seen from the source.
double box_flux(glm::dvec3 low, glm::dvec3 high, double a) {
  double sum = 0;
  for (int normal = 0; normal < 3; ++normal) {
    for (const int across : {(normal + 1) % 3, (normal + 2) % 3}) {
      const int along = 3 - normal - across;
      for (const double height : {high[normal], -low[normal]}) {
        for (const double reach : {high[across], -low[across]})
          sum += triangle_flux(height, reach, low[along], high[along], a);
      }
    }
  }
  return sum;
}

/// The signed area of the part of a disc that lies between the axes and the point (y, z).
double disc_corner_area(double radius, double y, double z) {
  const double width = std::min(std::abs(y), radius), height = std::min(std::abs(z), radius);
  const auto rim = [&](double at) { return std::sqrt((radius - at) * (radius + at)); };
  const auto under_rim = [&](double at) {
    return 0.5 * (at * rim(at) + radius * radius * std::atan2(at, rim(at)));
  };
  const double flat = std::min(width, rim(height));
  return std::copysign(flat * height + under_rim(width) - under_rim(flat), y * z);
}

double share_in_box(glm::dvec3 low, glm::dvec3 high, double a) {
  low = glm::max(low / a, -1.0);
  high = glm::min(high / a, 1.0);
  if (low.x >= high.x || low.y >= high.y || low.z >= high.z) return 0;
  if (low == glm::dvec3(-1) && high == glm::dvec3(1)) return 1;
  constexpr int kPanels = 32;
  const auto slice = [&](double x) {
    const double disc = std::sqrt(1 - x * x);
    return disc_corner_area(disc, high.y, high.z) - disc_corner_area(disc, low.y, high.z) -
           disc_corner_area(disc, high.y, low.z) + disc_corner_area(disc, low.y, low.z);
  };
  return integrate(low.x, high.x, kPanels, slice) / (4 * pi / 3);
}

}  // namespace

UnitReading ball_and_sphere(double d, double radius, double a) {
  return {sphere_flux(d, radius, a), share_in_sphere(d, radius, a)};
}

UnitReading ball_and_box(glm::dvec3 low, glm::dvec3 high, double a) {
  return {box_flux(low, high, a), share_in_box(low, high, a)};
}

}  // namespace efield
