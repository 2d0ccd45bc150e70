#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scene/shapes/shape.hpp"

namespace efield {

/// Names a body across edits. Not saved.
using BodyId = std::uint32_t;

inline constexpr std::size_t kMaxBodies = 2000;
inline constexpr std::size_t kMaxConductors = 200;
inline constexpr std::size_t kMaxDielectrics = 100;
inline constexpr std::size_t kMaxRegions = 100;
/// The range of a dielectric's permittivity, relative to the vacuum.
inline constexpr double kLeastPermittivity = 1, kMostPermittivity = 10'000;

/// What a region adds to the uniform fields.
struct RegionFields {
  glm::dvec2 electric{0};
  double bz = 0;

  bool operator==(const RegionFields&) const = default;
};

/// An extended object that stays in place: continuous charge, a dielectric, a conductor, or a region of
/// field.
struct Body {
  Shape shape;
  Role role = Role::charged;
  double q = 0;                     ///< Its free charge. A plane has `density` instead.
  std::optional<double> potential;  ///< The potential at which a conductor is held. If set, `q` is unused.
  std::string label;
  BodyId id = 0;
  RegionFields fields;      ///< For a region only.
  double permittivity = 1;  ///< For a dielectric only. It is relative to the vacuum.
  double density = 0;       ///< For a charged plane only.

  [[nodiscard]] bool is_charged() const { return role == Role::charged; }
  [[nodiscard]] bool is_dielectric() const { return role == Role::dielectric; }
  [[nodiscard]] bool is_conductor() const { return role == Role::conductor; }
  [[nodiscard]] bool is_region() const { return role == Role::region; }
  /// What users call it, such as "metal sphere".
  [[nodiscard]] std::string_view name(ForceLaw law) const { return shape.name(role, law); }
  /// The key of its list in a scene file.
  [[nodiscard]] std::string_view list_name() const;

  /// Whether it has a volume, and not just thin walls. Under the line law, metal has a volume only as a thick
  /// tube or a plane.
  [[nodiscard]] bool is_solid(ForceLaw law) const;
  /// Whether the point is within that volume.
  [[nodiscard]] bool contains(glm::dvec3 point, ForceLaw law) const {
    return shape.fills(point) && is_solid(law);
  }

  /// The charge of a charged body per length, area or volume, as Shape::content() says.
  [[nodiscard]] double charge_density(ForceLaw law) const;
  void set_charge_density(double value, ForceLaw law);
  [[nodiscard]] Dimension density_dimension(ForceLaw law) const;
  /// Its charge or, for a plane, that of a square metre.
  [[nodiscard]] double charge_of_content() const { return shape.is<Plane>() ? density : q; }

  /// The diagonal of the box around it in space, or for a ball that of the square. It is zero for a plane.
  [[nodiscard]] double size() const {
    return shape.is<Ball>() ? diagonal().length() : glm::length(shape.bounds().size());
  }
  /// The diagonal of the box around it, as seen along z.
  [[nodiscard]] Side diagonal() const {
    const Bounds box = shape.bounds();
    return {box.low, box.high};
  }

  /// Ids do not count, since a scene that is saved and opened again gets new ones.
  bool operator==(const Body& other) const {
    return shape == other.shape && role == other.role && q == other.q && potential == other.potential &&
           label == other.label && fields == other.fields && permittivity == other.permittivity &&
           density == other.density;
  }
};

/// The lists of a scene file, in the order of World::bodies.
inline constexpr std::array<std::string_view, 6> kBodyLists{"segments",    "rings",      "bodies",
                                                            "dielectrics", "conductors", "regions"};

}  // namespace efield
