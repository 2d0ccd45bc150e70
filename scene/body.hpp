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
inline constexpr std::size_t kMaxRegions = 100;

/// What a region adds to the uniform fields.
struct RegionFields {
  glm::dvec2 electric{0};
  double bz = 0;

  bool operator==(const RegionFields&) const = default;
};

/// An extended object that stays in place: continuous charge, a conductor, or a region of field.
struct Body {
  Shape shape;
  Role role = Role::charged;
  double q = 0;                     ///< Its free charge.
  std::optional<double> potential;  ///< The potential at which a conductor is held. If set, `q` is unused.
  std::string label;
  BodyId id = 0;
  RegionFields fields;  ///< For a region only.

  [[nodiscard]] bool is_conductor() const { return role == Role::conductor; }
  [[nodiscard]] bool is_region() const { return role == Role::region; }
  /// What users call it, such as "metal sphere".
  [[nodiscard]] std::string_view name(ForceLaw law) const { return shape.name(role, law); }
  /// The key of its list in a scene file.
  [[nodiscard]] std::string_view list_name() const {
    return role == Role::charged ? shape.keys().charged : (is_conductor() ? "conductors" : "regions");
  }
  /// The value of its "shape" in a scene file. Empty if the shape cannot have this role, or has its own list.
  [[nodiscard]] std::string_view shape_key() const {
    return role == Role::charged ? "" : (is_conductor() ? shape.keys().conductor : shape.keys().region);
  }
  /// The diagonal of the box around it, as seen along z. Its length serves as the body's size.
  [[nodiscard]] Side diagonal() const {
    const Bounds box = shape.bounds();
    return {box.low, box.high};
  }

  /// Ids do not count, since a scene that is saved and opened again gets new ones.
  bool operator==(const Body& other) const {
    return shape == other.shape && role == other.role && q == other.q && potential == other.potential &&
           label == other.label && fields == other.fields;
  }
};

}  // namespace efield
