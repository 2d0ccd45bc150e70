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
  int region;  ///< The empty space that it faces: the index of the cavity's sphere, or kOutside.

  static constexpr int kOutside = -1;

  /// Kelvin's inversion of an offset from the centre.
  [[nodiscard]] Double3 inverted(Double3 offset) const {
    return radius * radius / dot(offset, offset) * offset;
  }
  /// The pole of the shell that a charge in its region induces on it.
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
  /// The smallest one around the point, or Sphere::kOutside. If that is an outer one, the point is in metal.
  [[nodiscard]] int innermost(Double3 point, double larger_than = 0) const;

  /// Whether the region is a cavity that a sphere all but fills. The two alone are solved exactly, but it
  /// would take too many images to answer anything else in there.
  [[nodiscard]] bool is_narrow(int region) const;
  [[nodiscard]] std::optional<Fault> narrow_gap_fault(const World& world) const;

  /// What a sphere would carry if it were alone and grounded. Charges keep their radius from it.
  [[nodiscard]] static ExtendedSource image_of(const PointSource& charge, double radius,
                                               const Sphere& sphere);
  /// The same for a uniform field: four poles that make a pure dipole to 1e-5.
  static void add_images_of(Double3 uniform_field, const Sphere& sphere, std::vector<ExtendedSource>& images);

 private:
  std::vector<Sphere> spheres_;
};

}  // namespace efield
