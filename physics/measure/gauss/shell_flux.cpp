#include "physics/measure/gauss/shell_flux.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "kernels/shapes/shell.hpp"
#include "physics/conversions.hpp"
#include "physics/quadrature.hpp"

namespace efield {
namespace {

using std::numbers::pi;

/// Integrates from `from` to `to` in parts, which end at those of `jumps` that lie between them.
template <class Function>
double integrate_across(double from, double to, std::vector<double> jumps, double tolerance,
                        const Function& function) {
  std::erase_if(jumps, [&](double jump) { return jump <= from || jump >= to; });
  std::ranges::sort(jumps);
  jumps.push_back(to);
  double sum = 0;
  for (const double end : jumps) {
    // The rule samples a part's ends, which must be on its own side of the jumps.
    const double inset = 1e-10 * (end - from);
    if (inset > 0) sum += integrate_adaptively(from + inset, end - inset, 2, tolerance, function);
    from = end;
  }
  return sum;
}

/// Directions by their angles from an axis and around it.
class PolarFrame {
 public:
  explicit PolarFrame(glm::dvec3 axis)
      : axis_(glm::length(axis) > 0 ? glm::normalize(axis) : glm::dvec3(0, 0, 1)),
        first_(glm::normalize(
            glm::cross(axis_, std::abs(axis_.z) < 0.5 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)))),
        second_(glm::cross(axis_, first_)) {}

  /// The integral of `function(direction)` around the cone at the polar angle, per unit of that angle.
  template <class Function>
  [[nodiscard]] double around(double polar, double weight, double tolerance, const Function& function) const {
    const double sine = std::sin(polar), cosine = std::cos(polar);
    return integrate_adaptively(0, 2 * pi, 4, 0.2 * tolerance, [&](double angle) {
      return weight * sine *
             function(cosine * axis_ + sine * (std::cos(angle) * first_ + std::sin(angle) * second_));
    });
  }

 private:
  glm::dvec3 axis_, first_, second_;
};

/// The half-angle of the cap of one sphere that lies within another, whose centre is `distance` away.
double cap_angle(double radius, double other_radius, double distance) {
  const double miss = std::abs(radius - distance);
  if (distance == 0) return other_radius > radius ? pi : 0;
  const double haversine = (other_radius - miss) * (other_radius + miss) / (4 * radius * distance);
  return 2 * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
}

/// The shells of one sphere. Their field jumps where the Gauss surface meets the sphere, so every integral is
/// in polar coordinates in which that curve is a line of constant radius.
struct ChargedSphere {
  std::span<const ExtendedSource> shells;
  glm::dvec3 centre;  ///< From the Gauss surface's centre.
  double radius;

  ChargedSphere(std::span<const ExtendedSource> all_shells, const GaussSurface& surface)
      : shells(all_shells), centre(to_glm(shells[0].centre) - surface.centre), radius(shells[0].radius) {}

  [[nodiscard]] glm::dvec3 field(glm::dvec3 offset) const {
    Double3 sum;
    for (const ExtendedSource& shell : shells) sum = sum + ShellForm::field(shell, plain(offset)).field;
    return to_glm(sum);
  }

  /// The strength per unit of solid angle.
  [[nodiscard]] double density(glm::dvec3 direction) const {
    double sum = 0;
    for (const ExtendedSource& shell : shells) {
      const Double3 offset = plain(radius * direction) - shell.arm;
      sum += shell.strength * (radius * radius - dot(shell.arm, shell.arm)) *
             PointLaw::outside(dot(offset, offset)).field;
    }
    return radius * sum / (4 * pi);
  }
};

// Here and on a box's face, the distance from the point nearest the sphere's centre is radius × sinh(u). That
// resolves a sphere of any size.
double flux_through_sphere(const ChargedSphere& sphere, double radius, double tolerance) {
  const PolarFrame frame(sphere.centre);
  const double scale = std::min(1.0, sphere.radius / radius);
  const double cut = cap_angle(radius, sphere.radius, glm::length(sphere.centre));
  return integrate_across(0, std::asinh(pi / scale), {std::asinh(cut / scale)}, tolerance, [&](double u) {
    return frame.around(
        scale * std::sinh(u), radius * radius * scale * std::cosh(u), tolerance,
        [&](glm::dvec3 normal) { return glm::dot(sphere.field(radius * normal - sphere.centre), normal); });
  });
}

/// The flux through a triangle on the plane of a box's face, which is `height` along `normal` from the
/// sphere's centre. Its apex is the foot of that perpendicular. Its base is at `reach` along `outwards` from
/// the apex, and runs from `from` to `to` along `along`. It counts as negative if `reach` is.
struct FaceTriangle {
  glm::dvec3 normal, outwards, along;
  double height, reach, from, to;

  [[nodiscard]] double flux_of(const ChargedSphere& sphere, double tolerance) const {
    if (reach == 0) return 0;
    const double cut = std::sqrt(std::max(0.0, sphere.radius * sphere.radius - height * height));
    const double scale = std::abs(reach), kink = std::acosh(std::max(1.0, cut / scale));
    // The ray to the point scale × sinh(t) of the base turns by dt / cosh(t).
    const auto along_ray = [&](double t) {
      const double length = scale * std::cosh(t);
      const glm::dvec3 direction = (reach * outwards + scale * std::sinh(t) * along) / length;
      const auto normal_field = [&](double u) {
        const double distance = sphere.radius * std::sinh(u);
        return glm::dot(sphere.field(height * normal + distance * direction), normal) * distance *
               sphere.radius * std::cosh(u);
      };
      return reach / length *
             integrate_across(0, std::asinh(length / sphere.radius), {std::asinh(cut / sphere.radius)},
                              0.2 * tolerance, normal_field);
    };
    return integrate_across(std::asinh(from / scale), std::asinh(to / scale), {-kink, kink}, tolerance,
                            along_ray);
  }
};

double flux_through_box(const ChargedSphere& sphere, glm::dvec3 half_size, double tolerance) {
  const std::vector<glm::dvec3> normals{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  const auto distance_to_face = [&](glm::dvec3 normal) {
    return std::abs(glm::dot(half_size, normal)) - glm::dot(sphere.centre, normal);
  };
  double sum = 0;
  for (const glm::dvec3 normal : normals) {
    for (const glm::dvec3 outwards : normals) {
      if (glm::dot(normal, outwards) != 0) continue;
      const glm::dvec3 along = glm::cross(normal, outwards);
      sum += FaceTriangle{normal,
                          outwards,
                          along,
                          distance_to_face(normal),
                          distance_to_face(outwards),
                          -distance_to_face(-along),
                          distance_to_face(along)}
                 .flux_of(sphere, tolerance);
    }
  }
  return sum;
}

/// Integrates around the parts of each circle of latitude that are inside the box, or inside its form.
double strength_in_box(const ChargedSphere& sphere, const GaussSurface& box, double tolerance) {
  const auto latitude_of = [&](double z) {
    return std::asin(std::clamp((z - sphere.centre.z) / sphere.radius, -1.0, 1.0));
  };
  // The parts appear, join or vanish where a circle touches a side of the box or passes through an upright
  // edge.
  std::vector<double> kinks;
  const auto add_kinks = [&](double distance) {
    const double latitude = std::acos(std::min(1.0, std::abs(distance) / sphere.radius));
    kinks.insert(kinks.end(), {-latitude, latitude});
  };
  for (const double side : {-1.0, 1.0}) {
    const glm::dvec3 corner = side * box.half_size - sphere.centre;
    add_kinks(corner.x), add_kinks(corner.y), add_kinks(std::hypot(corner.x, corner.y));
    add_kinks(std::hypot(corner.x, -side * box.half_size.y - sphere.centre.y));
  }
  return integrate_across(
      latitude_of(-box.half_size.z), latitude_of(box.half_size.z), kinks, tolerance, [&](double latitude) {
        const double across = std::cos(latitude), up = std::sin(latitude);
        const auto direction = [&](double share) {
          return glm::dvec3(across * std::cos(2 * pi * share), across * std::sin(2 * pi * share), up);
        };
        const std::vector<double> cuts = box.cuts_of_circle(sphere.centre, sphere.radius * across);
        double sum = 0;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
          const glm::dvec3 middle = sphere.centre + sphere.radius * direction(0.5 * (cuts[i - 1] + cuts[i]));
          if (box.height_of(middle) > 0) continue;
          sum += integrate_adaptively(cuts[i - 1], cuts[i], 2, 0.1 * tolerance, [&](double share) {
            return 2 * pi * across * sphere.density(direction(share));
          });
        }
        return sum;
      });
}

}  // namespace

double flux_of_shells(std::span<const ExtendedSource> shells, const GaussSurface& surface, double tolerance) {
  const ChargedSphere sphere(shells, surface);
  if (std::abs(surface.height_of(sphere.centre)) <= sphere.radius) {
    return surface.radius > 0 ? flux_through_sphere(sphere, surface.radius, tolerance)
                              : flux_through_box(sphere, surface.half_size, tolerance);
  }
  // The whole surface is outside the sphere, where each shell has the field of its pole.
  double sum = 0;
  for (const ExtendedSource& shell : shells)
    sum += shell.strength * surface.reading_of(sphere.centre + to_glm(shell.arm), 1e-9 * sphere.radius).flux;
  return sum;
}

double enclosed_strength_of_shells(std::span<const ExtendedSource> shells, const GaussSurface& surface,
                                   double tolerance) {
  const ChargedSphere sphere(shells, surface);
  if (const double height = surface.height_of(sphere.centre); std::abs(height) > sphere.radius) {
    double whole = 0;
    for (const ExtendedSource& shell : shells) whole += shell.strength;
    return height < 0 ? whole : 0;
  }
  if (surface.radius == 0) return strength_in_box(sphere, surface, tolerance);
  const PolarFrame frame(-sphere.centre);
  return integrate_across(0, cap_angle(sphere.radius, surface.radius, glm::length(sphere.centre)), {},
                          tolerance, [&](double polar) {
                            return frame.around(polar, 1, tolerance, [&](glm::dvec3 direction) {
                              return sphere.density(direction);
                            });
                          });
}

}  // namespace efield
