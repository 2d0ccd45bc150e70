#include "physics/boundary/round_surfaces.hpp"

#include <algorithm>
#include <numbers>

#include "physics/bodies/contact.hpp"
#include "physics/conversions.hpp"

namespace efield {

bool RoundSurface::touches(const RoundSurface& other) const {
  const double distance = glm::length(to_glm(centre - other.centre));
  const double gap = std::max(distance - radius - other.radius, std::abs(radius - other.radius) - distance);
  return gap <= kContactTolerance * 2 * std::numbers::sqrt2 * std::min(radius, other.radius);
}

RoundSurfaces::RoundSurfaces(const Bodies& bodies, ForceLaw law) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    if (!body.is_conductor()) continue;
    std::vector<Circle> circles = body.shape.outline().circles;
    if (circles.size() == 1 && !body.shape.is_solid(law)) circles.push_back(circles[0]);
    for (std::size_t face = 0; face < circles.size(); ++face) {
      surfaces_.push_back({i, face == 1, law, plain({circles[face].centre, 0}), circles[face].radius,
                           static_cast<int>(surfaces_.size())});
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
  const Outline outline = body.shape.outline();
  if (!body.is_conductor() || outline.corners.empty()) return innermost(plain({outline.any_point(), 0}));
  // A straight side may touch a circle at its ends or in between, so the point that is most clear decides.
  const auto point_at = [&](double share) { return plain({outline.sides()[0].at(share), 0}); };
  const auto clearance = [&](double share) {
    double least = HUGE_VAL;
    const Double3 point = point_at(share);
    for (const RoundSurface& surface : surfaces_) least = std::min(least, surface.gap_to(point));
    return least;
  };
  return innermost(point_at(std::ranges::max({0.0, 0.4, 1.0}, {}, clearance)));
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
