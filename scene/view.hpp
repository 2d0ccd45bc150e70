#pragma once
// What a picture shows of a scene, and from where.

#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <string_view>

namespace efield {

/// Three unit vectors at right angles: to a picture's right, to its top, and towards the viewer.
struct Axes {
  glm::dvec3 right{1, 0, 0}, up{0, 1, 0}, towards{0, 0, 1};

  [[nodiscard]] glm::dvec3 to_local(glm::dvec3 v) const {
    return {glm::dot(v, right), glm::dot(v, up), glm::dot(v, towards)};
  }
  [[nodiscard]] glm::dvec3 to_world(glm::dvec3 v) const { return v.x * right + v.y * up + v.z * towards; }
  bool operator==(const Axes&) const = default;
};

/// A direction to look from, in degrees. All zero looks along -z with y up. The azimuth takes the viewer
/// towards +x, the elevation towards +y, and the roll turns the picture's axes anticlockwise.
struct Orientation {
  double azimuth = 0, elevation = 0, roll = 0;

  /// The inverse of axes().
  static Orientation of(const Axes& axes);
  /// Right angles are exact.
  [[nodiscard]] Axes axes() const;
  bool operator==(const Orientation&) const = default;
};

/// The planes that have names. The first axis runs right and the second up.
inline constexpr std::array<std::string_view, 3> kPlaneNames{"xy", "xz", "yz"};
inline constexpr std::array<Orientation, 3> kNamedPlanes{{{}, {0, -90}, {90, 0, 90}}};

enum class ViewMode {
  flat,       ///< The slice fills the picture.
  space,      ///< The scene in three dimensions, with the slice in it.
  landscape,  ///< V over the slice, as a height.
};
inline constexpr std::array<std::string_view, 3> kViewModeNames{"flat", "3d", "landscape"};

/// The projection is parallel, as in textbooks, so lengths keep one scale at every depth.
struct Camera {
  /// How fast a circling camera turns.
  static constexpr double kDegreesPerSecond = 12;

  ViewMode mode = ViewMode::flat;
  Orientation orientation{30, 20};  ///< In a landscape it is relative to the slice, which lies level.
  bool circling = false;
  bool cutaway = false;  ///< Equipotential surfaces are left out on the viewer's side of the slice.
  bool ground = true;    ///< Whether there is a ground grid, with drop lines.
  /// The axes of a picture on the way from one view to another. Never saved.
  std::optional<Axes> passing;

  /// Keeps the azimuth within ±180°, and stops at the poles.
  void turn(double azimuth, double elevation);
  bool operator==(const Camera&) const = default;
};

/// By default, the flat view of the plane z = centre.z.
struct View {
  glm::dvec3 centre{0};
  double height = 4;
  Orientation slice{};      ///< The direction from which the slice is seen face on.
  double slice_offset = 0;  ///< From the centre, along the slice's normal. Zero in the flat view.
  Camera camera{};

  [[nodiscard]] bool is_flat() const { return camera.mode == ViewMode::flat; }
  /// Whether it is the flat view of a plane of constant z, with x to the right.
  [[nodiscard]] bool is_xy() const { return is_flat() && slice == Orientation{}; }
  /// Those of the picture.
  [[nodiscard]] Axes axes() const;
  [[nodiscard]] glm::dvec3 slice_centre() const {
    return slice_offset == 0 ? centre : centre + slice_offset * slice.axes().towards;
  }
  /// The flat view of the slice.
  [[nodiscard]] View face_on() const { return {slice_centre(), height, slice}; }
  /// The same in the slice's own coordinates, where it is a view of xy.
  [[nodiscard]] View in_slice_axes() const {
    return {slice == Orientation{} ? slice_centre() : slice.axes().to_local(slice_centre()), height};
  }
  /// The same view with all left out that changes no field, line or surface.
  [[nodiscard]] View without_camera() const { return {centre, height, slice, slice_offset, {camera.mode}}; }

  /// Moves the centre to the picture's right and up. The slice stays where it is.
  void pan(glm::dvec2 by);
  /// Along its normal.
  void move_slice(double by);
  void set_mode(ViewMode mode);
  bool operator==(const View&) const = default;
};

}  // namespace efield
