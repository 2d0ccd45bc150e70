// The surfaces of spheres, or of cylinders under the line law, and Kelvin's inversion in them.
#pragma once

#include <vector>

#include "kernels/sources.hpp"
#include "physics/bodies/media.hpp"

namespace efield {

/// The outer or the inner face of a sphere or a cylinder. A thin cylinder has both, at one radius, and so has
/// a dielectric's surface.
struct RoundSurface {
  std::size_t body;
  bool inner;
  ForceLaw law;
  Double3 centre;
  double radius;
  /// The empty region that it faces: the index of the cavity's own inner RoundSurface, or kOutside.
  int region;
  Sides sides;                ///< The front is the outside, whichever face this is.
  bool is_interface = false;  ///< Whether it is a dielectric's.

  static constexpr int kOutside = -1;

  /// Kelvin's inversion of an offset from the centre.
  [[nodiscard]] Double3 inverted(Double3 offset) const {
    return radius * radius / dot(offset, offset) * offset;
  }
  /// The pole of the image of a charge at `point`, which must be in this surface's region.
  [[nodiscard]] Double3 pole_for(Double3 point) const {
    return inner ? point - centre : inverted(point - centre);
  }
  /// The surface charge with this pole: a shell or a tube.
  [[nodiscard]] ExtendedSource source(Double3 pole, double strength) const {
    const auto kind = law == ForceLaw::line ? ExtendedSource::Kind::tube : ExtendedSource::Kind::shell;
    return {kind, true, centre, pole, radius, strength};
  }
  /// The distance of a point from the surface, on either side.
  [[nodiscard]] double gap_to(Double3 point) const {
    return std::abs(std::sqrt(dot(point - centre, point - centre)) - radius);
  }
  /// Whether it touches a surface of another conductor, from the outside or the inside.
  [[nodiscard]] bool touches(const RoundSurface& other) const;
};

class RoundSurfaces {
 public:
  /// The conductors must not overlap.
  RoundSurfaces(const Bodies& bodies, const Media& media, ForceLaw law);

  /// An inner surface follows its outer one.
  [[nodiscard]] const std::vector<RoundSurface>& all() const { return surfaces_; }
  /// The metal behind the conducting plane, if there is one. Its potential is not set.
  [[nodiscard]] const HalfSpace& mirror() const { return mirror_; }
  /// The index of the innermost surface around the point that has a radius above `larger_than`, or
  /// RoundSurface::kOutside. If that is an outer surface, the point is in metal.
  [[nodiscard]] int innermost(Double3 point, double larger_than = 0) const;
  [[nodiscard]] int region_of(const Body& body) const;

  /// Whether the region is a cavity with just one round surface in it, which nearly fills it.
  [[nodiscard]] bool is_narrow(int region) const;

 private:
  std::vector<RoundSurface> surfaces_;
  HalfSpace mirror_;
};

}  // namespace efield
