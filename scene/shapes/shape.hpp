// Every shape that a body can have. Class Shape, at the end, documents the functions that each must provide;
// they are defined in the .cpp file named after the shape. A shape may omit those marked optional.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "kernels/shapes/extended_source.hpp"
#include "scene/shapes/axial_profile.hpp"
#include "scene/shapes/extrusion.hpp"
#include "scene/shapes/rigid_motion.hpp"
#include "scene/shapes/shape_editing.hpp"

namespace efield {

/// What a body does in the field.
enum class Role {
  charged,     ///< It carries a fixed charge, spread evenly.
  dielectric,  ///< It has a permittivity of its own, and gathers bound charge on its surface.
  conductor,   ///< Its charge redistributes so that it is an equipotential.
  region,      ///< It bounds uniform fields, which act on charges. It extends along z.
};

/// How a scene file names a shape, and the roles that it can have.
struct ShapeKeys {
  std::string_view name;  ///< The value of "shape".
  bool charged = false, dielectric = false, conductor = false, region = false;
  bool needs_point_law = false;

  [[nodiscard]] bool allows(Role role) const;
};

/// The length, area or volume over which a charged shape spreads its charge. Under the line law it is that of
/// one metre along z.
struct Content {
  double amount;
  int dimensions;
};

/// A list of points in a scene file.
struct PointList {
  std::string_view key;
  std::vector<glm::dvec2>* points;
  std::size_t fewest;
  const char *x, *y;  ///< What the two numbers are.
};

inline constexpr std::size_t kMaxCorners = 2000;

/// A straight rod in the plane z = 0 or, with a depth, a plate. Under the line law it is a strip.
struct Segment {
  static constexpr ShapeKeys kKeys{.name = "segment", .charged = true, .conductor = true};
  glm::dvec2 from{0}, to{0};
  double depth = 0;

  [[nodiscard]] std::string_view name(Role role, ForceLaw law) const;
  [[nodiscard]] Extrusion extrusion() const { return {{.corners = {from, to}}, depth}; }
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  void move(const RigidMotion& motion);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  [[nodiscard]] std::optional<ParameterFault> parameter_fault(Role role) const;
  bool operator==(const Segment&) const = default;
};

/// A thin circle. Under the line law it is a tube.
struct Ring {
  static constexpr ShapeKeys kKeys{.name = "ring", .charged = true};
  glm::dvec3 centre{0};
  double radius = 0;
  glm::dvec3 axis{0, 0, 1};

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] AxialProfile profile() const { return {centre, axis, {{radius, 0}}}; }
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  bool operator==(const Ring&) const = default;
};

/// A solid sphere, or one with a concentric cavity. Under the line law it is a cylinder.
struct Ball {
  static constexpr ShapeKeys kKeys{"circle", true, true, true, true};
  glm::dvec3 centre{0};
  double radius = 0;
  /// The cavity's radius; zero for none. A charged ball is a thin shell if this equals its radius.
  double inner_radius = 0;

  [[nodiscard]] std::string_view name(Role role, ForceLaw law) const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  void move(const RigidMotion& motion);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  [[nodiscard]] std::optional<ParameterFault> parameter_fault(Role role) const;
  bool operator==(const Ball&) const = default;
};

/// A prism through corners in the plane z = 0. Under the line law it is endless.
struct Polygon {
  static constexpr ShapeKeys kKeys{"polygon", true, true, true, true};
  std::vector<glm::dvec2> corners;
  double depth = 0;

  [[nodiscard]] std::string_view name(Role role, ForceLaw law) const;
  [[nodiscard]] Extrusion extrusion() const { return {{.corners = corners, .closed = true}, depth}; }
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  void move(const RigidMotion& motion);
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters() { return {depth_parameter(depth)}; }
  PointList point_list() { return {"points", &corners, 3, "x", "y"}; }
  bool operator==(const Polygon&) const = default;
};

/// A thin, flat disc.
struct Disc {
  static constexpr ShapeKeys kKeys{
      .name = "disc", .charged = true, .conductor = true, .needs_point_law = true};
  glm::dvec3 centre{0};
  double radius = 0;
  glm::dvec3 axis{0, 1, 0};

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] AxialProfile profile() const { return {centre, axis, {{0, 0}, {radius, 0}}}; }
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  bool operator==(const Disc&) const = default;
};

/// A solid cylinder about its centre.
struct Cylinder {
  static constexpr ShapeKeys kKeys{"cylinder", true, true, true, false, true};
  glm::dvec3 centre{0};
  double radius = 0, length = 0;
  glm::dvec3 axis{0, 1, 0};

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] AxialProfile profile() const;
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters();
  bool operator==(const Cylinder&) const = default;
};

/// A line of (radius, height) points, turned about an axis: a needle, a bowl or a torus.
struct Revolution {
  static constexpr ShapeKeys kKeys{"revolution", false, true, true, false, true};
  glm::dvec3 centre{0};
  std::vector<glm::dvec2> points;
  glm::dvec3 axis{0, 1, 0};

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] AxialProfile profile() const;
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters() { return centre_parameters(centre, {}); }
  PointList point_list() { return {"profile", &points, 2, "radius", "height"}; }
  [[nodiscard]] std::optional<ParameterFault> parameter_fault(Role role) const;
  bool operator==(const Revolution&) const = default;
};

/// An infinite plane. A conductor fills the side away from `axis`. Its bounds are just its centre.
struct Plane {
  static constexpr ShapeKeys kKeys{.name = "plane", .charged = true, .conductor = true};
  glm::dvec3 centre{0};
  glm::dvec3 axis{0, 1, 0};

  [[nodiscard]] double height_of(glm::dvec3 point) const { return glm::dot(point - centre, axis); }
  /// Where it cuts the plane at height `z`, as far as the circle reaches, with the axis to the right. None if
  /// the planes are parallel.
  [[nodiscard]] std::optional<Side> section(double z, const Circle& around) const;

  [[nodiscard]] static std::string_view name(Role role, ForceLaw law);
  [[nodiscard]] Bounds bounds() const { return {centre, centre}; }
  [[nodiscard]] Outline outline(double z) const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const { return height_of(point) * axis; }
  [[nodiscard]] bool encloses(glm::dvec3 point) const { return height_of(point) < 0; }
  /// One square metre, so that its charge is its density.
  [[nodiscard]] static Content content(ForceLaw /*law*/) { return {1, 2}; }
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;
  void move(const RigidMotion& motion);
  void span(const Drag& drag);
  std::vector<ShapeParameter> parameters() { return centre_parameters(centre, {}); }
  bool operator==(const Plane&) const = default;
};

/// Any one of the shapes. Points that are given to it must have been through project_for_law(), and under the
/// line law it must be flat. A shape that has an extrusion() or a profile() gets its outline from that, and
/// one with a profile() also its bounds, distances and motion.
class Shape {
 public:
  using Variant = std::variant<Segment, Ring, Ball, Polygon, Disc, Cylinder, Revolution, Plane>;

  Shape() = default;
  template <class Typed>
    requires std::is_constructible_v<Variant, Typed>
  Shape(Typed typed) : typed_(std::move(typed)) {}

  /// A default-constructed shape of each type.
  static std::vector<Shape> all_types();
  /// Null if it is of another type.
  template <class Typed>
  [[nodiscard]] const Typed* as() const {
    return std::get_if<Typed>(&typed_);
  }
  template <class Typed>
  [[nodiscard]] Typed* as() {
    return std::get_if<Typed>(&typed_);
  }
  template <class Typed>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Typed>(typed_);
  }

  [[nodiscard]] ShapeKeys keys() const;
  /// What users call it, such as "metal sphere".
  [[nodiscard]] std::string_view name(Role role, ForceLaw law) const;

  /// Every shape but a ball and a plane has one of these.
  [[nodiscard]] std::optional<Extrusion> extrusion() const;
  [[nodiscard]] std::optional<AxialProfile> profile() const;
  /// Whether the plane z = 0 shows all there is to it, as the line law needs.
  [[nodiscard]] bool is_flat() const;
  /// Whether it is its own mirror image in the plane at height `z`.
  [[nodiscard]] bool is_symmetric_about(double z) const;

  [[nodiscard]] Bounds bounds() const;
  /// The largest value of point · direction on it, for a unit direction.
  [[nodiscard]] double reach_along(glm::dvec3 direction) const;
  /// A ball's section at height `z`. For other shapes it is one curve that stands for them in any plane.
  [[nodiscard]] Outline outline(double z = 0) const;
  /// Where the plane at height `z` cuts it, as far as the circle reaches or further. A flat shape shows in
  /// every plane.
  [[nodiscard]] std::vector<Outline> sections(double z, const Circle& around) const;
  /// The vector to `point` from the nearest point of its surface.
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  /// Whether the point is within its outer surface. Optional.
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  /// The same, and not in a cavity.
  [[nodiscard]] bool fills(glm::dvec3 point) const;

  /// These two are only for shapes that can have Role::charged. The sources share the strength evenly.
  [[nodiscard]] Content content(ForceLaw law) const;
  [[nodiscard]] std::vector<ExtendedSource> sources(ForceLaw law, double strength) const;

  void move(const RigidMotion& motion);
  void shift(glm::dvec2 by) { move({by}); }
  /// Takes away what the line law has no use for: depth, z and tilt.
  void flatten();
  /// The draggable handles. A side no longer than `least_side` gets no handle at its midpoint. Optional.
  [[nodiscard]] std::vector<ShapeHandle> handles(double least_side) const;
  void drag_handle(std::size_t id, const Drag& drag);
  /// Resizes a shape that was just placed, so that it spans the drag.
  void span(const Drag& drag);

  /// What can be edited. The results point into this shape. The list and the axis are optional.
  std::vector<ShapeParameter> parameters();
  std::optional<PointList> point_list();
  glm::dvec3* axis();
  /// Why the parameters are inconsistent, if they are. Optional.
  [[nodiscard]] std::optional<ParameterFault> parameter_fault(Role role) const;

  bool operator==(const Shape&) const = default;

 private:
  Variant typed_;
};

/// A strip or a rod along the side.
ExtendedSource straight_source(ExtendedSource::Kind kind, const Side& side, double strength, bool induced);

/// A source with a centre, a radius and an axis.
ExtendedSource round_source(ExtendedSource::Kind kind, glm::dvec3 centre, double radius, double strength,
                            glm::dvec3 axis = {0, 0, 1});

inline Double3 plain(glm::dvec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 to_glm(Double3 v) { return {v.x, v.y, v.z}; }

}  // namespace efield
