// Every shape that a body can have. Class Shape, at the end, documents the functions that each must provide;
// they are defined in the .cpp file named after the shape. A shape may omit those marked optional.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "kernels/shapes/extended_source.hpp"
#include "scene/shapes/bounds.hpp"
#include "scene/shapes/outline.hpp"
#include "scene/shapes/shape_editing.hpp"

namespace efield {

/// What a body does in the field.
enum class Role {
  charged,    ///< It carries a fixed charge, spread evenly.
  conductor,  ///< Its charge redistributes so that it is an equipotential.
  region,     ///< It bounds uniform fields, which act on charges. It extends along z.
};

/// How a scene file names a shape in each role. A key is empty if the shape cannot have that role.
struct ShapeKeys {
  std::string_view charged;    ///< The name of the list.
  std::string_view conductor;  ///< The value of "shape" in the list "conductors".
  std::string_view region;     ///< The same in the list "regions".
};

inline constexpr std::size_t kMaxCorners = 2000;

/// A straight rod in the plane z = 0. Under the line law it is a strip, seen edge on.
struct Segment {
  static constexpr ShapeKeys kKeys{.charged = "segments", .conductor = "segment"};
  glm::dvec2 from{0}, to{0};

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] ExtendedSource source(ForceLaw law, double strength) const;
  void shift(glm::dvec2 by);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  [[nodiscard]] std::optional<ParameterFault> parameter_fault() const;
  bool operator==(const Segment&) const = default;
};

/// A thin circle about an axis along z. Under the line law it is a tube.
struct Ring {
  static constexpr ShapeKeys kKeys{.charged = "rings"};
  glm::dvec3 centre{0};
  double radius = 0;

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] ExtendedSource source(ForceLaw law, double strength) const;
  void shift(glm::dvec2 by);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  bool operator==(const Ring&) const = default;
};

/// A solid sphere, or one with a concentric cavity. Under the line law it is a cylinder, with a thin wall
/// unless it has a cavity.
struct Ball {
  static constexpr ShapeKeys kKeys{.conductor = "circle", .region = "circle"};
  glm::dvec3 centre{0};
  double radius = 0;
  double inner_radius = 0;  ///< The cavity's radius; zero for none.

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  [[nodiscard]] bool is_solid(ForceLaw law) const;
  [[nodiscard]] bool is_hollow_at(glm::dvec3 point) const;
  void shift(glm::dvec2 by);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  [[nodiscard]] std::optional<ParameterFault> parameter_fault() const;
  bool operator==(const Ball&) const = default;
};

/// A thin wall along z, through corners in the plane z = 0.
struct Polygon {
  static constexpr ShapeKeys kKeys{.conductor = "polygon", .region = "polygon"};
  std::vector<glm::dvec2> corners;

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  void shift(glm::dvec2 by);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  bool operator==(const Polygon&) const = default;
};

/// Any one of the shapes. Points that are given to it must have been through project_for_law().
class Shape {
 public:
  /// In the order of their lists in a scene file.
  using Variant = std::variant<Segment, Ring, Ball, Polygon>;

  Shape() = default;
  template <class Typed>
    requires std::is_constructible_v<Variant, Typed>
  Shape(Typed typed) : typed_(std::move(typed)) {}

  /// A default-constructed shape of each type.
  static std::vector<Shape> all_types();
  [[nodiscard]] std::size_t type_index() const { return typed_.index(); }
  /// Null if it is of another type.
  template <class Typed>
  [[nodiscard]] const Typed* as() const {
    return std::get_if<Typed>(&typed_);
  }
  template <class Typed>
  [[nodiscard]] Typed* as() {
    return std::get_if<Typed>(&typed_);
  }

  [[nodiscard]] ShapeKeys keys() const;
  /// What users call it, such as "metal sphere".
  [[nodiscard]] std::string_view name(Role role, ForceLaw law) const;

  [[nodiscard]] Bounds bounds() const;
  /// The shape's cross-section in the plane at height `z`.
  [[nodiscard]] Outline outline(double z = 0) const;
  /// The vector to `point` from the nearest point of its surface.
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  /// Whether the point is within its outer surface. Optional.
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  /// Whether it has a volume, and not just thin walls. Optional, together with is_hollow_at().
  [[nodiscard]] bool is_solid(ForceLaw law) const;
  /// Whether the point is within that volume.
  [[nodiscard]] bool contains(glm::dvec3 point, ForceLaw law) const;
  /// The shape as a uniformly charged source of field. Only for shapes that can have Role::charged.
  [[nodiscard]] ExtendedSource source(ForceLaw law, double strength) const;

  void shift(glm::dvec2 by);
  /// The draggable handles. A side no longer than `least_side` gets no handle at its midpoint.
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  /// Resizes a shape that was just placed, so that it spans the drag.
  void span(const Drag& drag);
  /// The editable lengths, which point into this shape. Optional: a polygon's corners are handled separately.
  std::vector<ShapeParameter> parameters();
  /// Why the parameters are inconsistent, if they are. Optional.
  [[nodiscard]] std::optional<ParameterFault> parameter_fault() const;

  bool operator==(const Shape&) const = default;

 private:
  Variant typed_;
};

/// A strip or a rod along the side.
ExtendedSource straight_source(ExtendedSource::Kind kind, const Side& side, double strength, bool induced);

}  // namespace efield
