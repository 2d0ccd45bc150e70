#include "physics/boundary/round_surfaces.hpp"

#include <algorithm>

#include "physics/conversions.hpp"

namespace efield {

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
  return innermost(plain({body.shape.outline().any_point(), 0}));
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
