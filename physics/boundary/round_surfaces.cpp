#include "physics/boundary/round_surfaces.hpp"

#include <algorithm>
#include <numbers>

#include "physics/bodies/contact.hpp"
#include "physics/bodies/passage.hpp"
#include "physics/conversions.hpp"

namespace efield {

bool RoundSurface::touches(const RoundSurface& other) const {
  const double distance = glm::length(to_glm(centre - other.centre));
  const double gap = std::max(distance - radius - other.radius, std::abs(radius - other.radius) - distance);
  return gap <= kContactTolerance * 2 * std::numbers::sqrt2 * std::min(radius, other.radius);
}

RoundSurfaces::RoundSurfaces(const Bodies& bodies, const Media& media, ForceLaw law) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    if (const auto* plane = body.shape.as<Plane>(); plane != nullptr && body.is_conductor())
      mirror_ = {plain(plane->centre), plain(plane->axis)};
    const auto* ball = body.shape.as<Ball>();
    if (body.is_charged() || ball == nullptr) continue;
    for (const double radius : {ball->radius, ball->inner_radius}) {
      const auto point_at = [&](double angle) {
        const glm::dvec3 out(std::cos(angle), std::sin(angle), 0);
        return SurfacePoint{ball->centre + radius * out, out};
      };
      const auto sides = radius > 0
                             ? media.sides_of(i, {point_at(kPieceShares[0]), point_at(2 + kPieceShares[1])})
                             : std::nullopt;
      if (!sides) continue;
      const bool has_both = body.is_dielectric() || !body.is_solid(law);
      for (const bool inner : {false, true}) {
        if (has_both || inner == (radius < ball->radius))
          surfaces_.push_back({i, inner, law, plain(ball->centre), radius, static_cast<int>(surfaces_.size()),
                               *sides, body.is_dielectric()});
      }
    }
  }
  for (RoundSurface& surface : surfaces_) {
    if (!surface.inner) surface.region = innermost(surface.centre, surface.radius);
  }
}

int RoundSurfaces::innermost(Double3 point, double larger_than) const {
  int found = RoundSurface::kOutside;
  for (int i = 0; i < std::ssize(surfaces_); ++i) {
    const RoundSurface& surface = surfaces_[i];
    const Double3 offset = point - surface.centre;
    if (surface.radius > larger_than && dot(offset, offset) < surface.radius * surface.radius &&
        (found == RoundSurface::kOutside || surface.radius <= surfaces_[found].radius))
      found = i;
  }
  return found;
}

int RoundSurfaces::region_of(const Body& body) const {
  if (body.shape.is<Plane>()) return RoundSurface::kOutside;
  if (const auto* ball = body.shape.as<Ball>())
    return innermost(plain(ball->centre), ball->radius * (1 - 3 * kContactTolerance));
  // A body may touch a circle, so the point that is most clear decides.
  const std::vector<glm::dvec3> points = surface_points(body.shape);
  const auto clearance = [&](glm::dvec3 point) {
    double least = HUGE_VAL;
    for (const RoundSurface& surface : surfaces_) least = std::min(least, surface.gap_to(plain(point)));
    return least;
  };
  return innermost(
      plain(std::ranges::max({points[0], points[points.size() * 2 / 5], points.back()}, {}, clearance)));
}

bool RoundSurfaces::is_narrow(int region) const {
  constexpr double kLargestShare = 0.85;
  return region != RoundSurface::kOutside &&
         std::ranges::count(surfaces_, region, &RoundSurface::region) == 2 &&
         std::ranges::any_of(surfaces_, [&](const RoundSurface& surface) {
           return !surface.inner && surface.region == region &&
                  surface.radius > kLargestShare * surfaces_[region].radius;
         });
}

}  // namespace efield
