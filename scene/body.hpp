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

/// An extended object that stays in place: continuous charge, or a conductor.
struct Body {
  Shape shape;
  Role role = Role::charged;
  double q = 0;                     ///< Its free charge.
  std::optional<double> potential;  ///< The potential at which a conductor is held. If set, `q` is unused.
  std::string label;
  BodyId id = 0;

  [[nodiscard]] bool is_conductor() const { return role == Role::conductor; }
  /// What users call it, such as "metal sphere".
  [[nodiscard]] std::string_view name(ForceLaw law) const { return shape.name(role, law); }
  /// The key of its list in a scene file.
  [[nodiscard]] std::string_view list_name() const {
    return is_conductor() ? "conductors" : shape.keys().charged;
  }
  /// The diagonal of the box around it, as seen along z. Its length serves as the body's size.
  [[nodiscard]] Side diagonal() const {
    const Bounds box = shape.bounds();
    return {box.low, box.high};
  }

  /// Ids do not count, since a scene that is saved and opened again gets new ones.
  bool operator==(const Body& other) const {
    return shape == other.shape && role == other.role && q == other.q && potential == other.potential &&
           label == other.label;
  }
};

}  // namespace efield
