#include "physics/measure/gauss/gauss_surface.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/measure/gauss/enclosed_share.hpp"

namespace efield {
namespace {

/// Keeps the cuts that lie on the curve, and adds its ends.
std::vector<double> in_order(std::vector<double> cuts) {
  std::erase_if(cuts, [](double cut) { return std::isnan(cut) || cut <= 0 || cut >= 1; });
  cuts.insert(cuts.end(), {0, 1});
  std::ranges::sort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  return cuts;
}

/// Walks round the circle in steps no longer than the height, which cannot cross the surface, and bisects
/// where the shortest step does.
std::vector<double> search_circle(const GaussSurface& surface, glm::dvec3 middle, double radius) {
  constexpr double kShortestStep = 1.0 / 2048, kTurn = 2 * std::numbers::pi;
  const auto height = [&](double share) {
    return surface.height_of(middle +
                             radius * glm::dvec3(std::cos(kTurn * share), std::sin(kTurn * share), 0));
  };
  std::vector<double> cuts;
  for (double share = 0, now = height(0); share < 1 && radius > 0;) {
    const double next = std::min(1.0, share + std::max(std::abs(now) / (kTurn * radius), kShortestStep)),
                 then = height(next);
    if ((now < 0) != (then < 0)) {
      double low = share, high = next;
      while (high - low > 1e-11)
        ((height(0.5 * (low + high)) < 0) == (now < 0) ? low : high) = 0.5 * (low + high);
      cuts.push_back(low);
    }
    share = next, now = then;
  }
  return cuts;
}

}  // namespace

double GaussSurface::size() const {
  return radius > 0 ? radius : std::min({half_size.x, half_size.y, half_size.z});
}

GaussSurface GaussSurface::grown(double by) const {
  return radius > 0 ? GaussSurface{law, centre, radius + by}
                    : GaussSurface{law, centre, 0, half_size + by, form, margin + by};
}

double GaussSurface::height_of(glm::dvec3 point) const {
  if (form) return std::visit([&](const auto& own) { return own.height_of(point); }, *form) - margin;
  if (radius > 0) return glm::length(point) - radius;
  const glm::dvec3 beyond = glm::abs(point) - half_size;
  return std::max({beyond.x, beyond.y, beyond.z});
}

UnitReading GaussSurface::reading_of(glm::dvec3 point, double a) const {
  if (form) {
    const double share = share_of_ball(*this, point, a);
    return {4 * std::numbers::pi * share, share};
  }
  if (law == ForceLaw::line) {
    return radius > 0 ? rod_and_cylinder(glm::length(glm::dvec2(point)), radius, a)
                      : rod_and_box(-half_size - point, half_size - point, a);
  }
  return radius > 0 ? ball_and_sphere(glm::length(point), radius, a)
                    : ball_and_box(-half_size - point, half_size - point, a);
}

std::vector<double> GaussSurface::cuts_of_line(glm::dvec3 from, glm::dvec3 to) const {
  const glm::dvec3 span = to - from;
  if (form) return in_order(std::visit([&](const auto& own) { return own.cuts_of_line(from, span); }, *form));
  if (radius > 0) {
    const double nearest = -glm::dot(from, span) / glm::dot(span, span),
                 miss = glm::length(from + nearest * span);
    const double half_chord = std::sqrt(std::max(0.0, (radius - miss) * (radius + miss))) / glm::length(span);
    return in_order({nearest - half_chord, nearest + half_chord});
  }
  const glm::dvec3 low = (-half_size - from) / span, high = (half_size - from) / span;
  return in_order({low.x, low.y, low.z, high.x, high.y, high.z});
}

std::vector<double> GaussSurface::cuts_of_circle(glm::dvec3 middle, double circle_radius) const {
  if (form) return in_order(search_circle(*this, middle, circle_radius));
  std::vector<double> cuts;
  // Adds the points at the angle θ to either side of `direction`, given sin²(θ/2). Where the circle misses
  // the surface, that is its nearest point.
  const auto add = [&](double direction, double haversine) {
    const double angle = 2 * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
    for (const double at : {direction - angle, direction + angle})
      cuts.push_back(glm::fract(at / (2 * std::numbers::pi)));
  };
  if (radius > 0) {
    const double distance = std::hypot(middle.x, middle.y),
                 miss = std::hypot(circle_radius - distance, middle.z);
    add(std::atan2(-middle.y, -middle.x), (radius - miss) * (radius + miss) / (4 * circle_radius * distance));
  }
  for (int axis = 0; axis < 2 && radius == 0; ++axis) {
    for (const double wall : {-half_size[axis], half_size[axis]})
      add(axis * 0.5 * std::numbers::pi, (middle[axis] + circle_radius - wall) / (2 * circle_radius));
  }
  return in_order(std::move(cuts));
}

}  // namespace efield
