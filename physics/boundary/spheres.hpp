// Conducting spheres, and the images that they form.
#pragma once

#include <vector>

#include "kernels/sources.hpp"
#include "physics/boundary/body_faults.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The outer or the inner surface of a conducting sphere.
struct Sphere {
  std::size_t body;
  bool inner;
  Double3 centre;
  double radius;
  /// The empty region that this surface faces: the index of the cavity's inner Sphere, or kOutside.
  int region;

  static constexpr int kOutside = -1;

  /// Kelvin's inversion of an offset from the centre.
  [[nodiscard]] Double3 inverted(Double3 offset) const {
    return radius * radius / dot(offset, offset) * offset;
  }
  /// The pole of the shell that a charge at `point` induces on this surface. `point` must be in its region.
  [[nodiscard]] Double3 pole_for(Double3 point) const {
    return inner ? point - centre : inverted(point - centre);
  }
  [[nodiscard]] ExtendedSource shell(Double3 pole, double strength) const {
    return {ExtendedSource::Kind::shell, true, centre, pole, radius, strength};
  }
};

class Spheres {
 public:
  /// The conductors must be circles that do not overlap.
  explicit Spheres(const Bodies& bodies);

  [[nodiscard]] const std::vector<Sphere>& all() const { return spheres_; }
  /// The index of the smallest sphere that contains the point and has a radius above `larger_than`, or
  /// Sphere::kOutside. If that sphere is an outer surface, the point is in metal.
  [[nodiscard]] int innermost(Double3 point, double larger_than = 0) const;

  /// Whether the region is a cavity that a sphere nearly fills. That pair alone is solved exactly, but any
  /// other source in the gap would need too many images.
  [[nodiscard]] bool is_narrow(int region) const;
  [[nodiscard]] std::optional<Fault> narrow_gap_fault(const World& world) const;

  /// The charge induced on the sphere by `charge` if the sphere were alone and grounded. A charge closer to
  /// the surface than about half its `radius` is treated as being at that distance.
  [[nodiscard]] static ExtendedSource image_of(const PointSource& charge, double radius,
                                               const Sphere& sphere);
  /// Appends the charge that a uniform field induces on the sphere: four shells that form a pure dipole to
  /// within 1e-5.
  static void add_images_of(Double3 uniform_field, const Sphere& sphere, std::vector<ExtendedSource>& images);

 private:
  std::vector<Sphere> spheres_;
};

}  // namespace efield
