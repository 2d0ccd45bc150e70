// Types that describe how a shape can be edited: in a scene file, in the panel and with the pointer.
#pragma once

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

#include "scene/units/quantity.hpp"

namespace efield {

/// What a scene file must say of a ShapeParameter.
enum class Presence {
  required,
  zero_if_missing,
  omitted_if_zero,
  /// Like omitted_if_zero, for a length along z, which only the point law has.
  along_z,
};

/// One of the lengths that define a shape.
struct ShapeParameter {
  std::string_view key;  ///< In a scene file.
  const char* label;     ///< In the panel.
  double* value;
  Sign sign = Sign::any;
  Presence presence = Presence::required;
  std::string_view help = "Such as 15 cm.";
};

/// The coordinates of a shape's centre, followed by `others`.
inline std::vector<ShapeParameter> centre_parameters(glm::dvec3& centre, std::vector<ShapeParameter> others) {
  others.insert(others.begin(),
                {{"x", "x", &centre.x, Sign::any, Presence::zero_if_missing},
                 {"y", "y", &centre.y, Sign::any, Presence::zero_if_missing},
                 {"z", "z", &centre.z, Sign::any, Presence::along_z, "Out of the screen, such as 15 cm."}});
  return others;
}

inline ShapeParameter depth_parameter(double& depth) {
  return {"depth",
          "Depth",
          &depth,
          Sign::non_negative,
          Presence::along_z,
          "Its size along z, half of which is on either side of z = 0."};
}

/// Why a shape's parameters do not fit together.
struct ParameterFault {
  std::string_view key, cause;  ///< For a scene file.
  std::string_view sentence;    ///< For the panel.
};

/// A point of a selected shape that can be dragged.
struct ShapeHandle {
  std::size_t id = 0;  ///< Identifies the handle to Shape::drag_handle().
  glm::dvec2 at{0};
  bool adds_corner = false;
};

/// A drag of the pointer, in the world's coordinates.
struct Drag {
  glm::dvec2 from, to;
  std::function<glm::dvec2(glm::dvec2)> snap;  ///< Snaps a point to the grid, if snapping is on.
  double least_size;  ///< The least radius or wall thickness that a drag may produce.

  /// Where the drag takes a point.
  [[nodiscard]] glm::dvec2 moved(glm::dvec2 point) const { return snap(point + to - from); }
  /// The unit vector from `centre` to the pointer, or `otherwise` if they are too close to say.
  [[nodiscard]] glm::dvec2 direction_from(glm::dvec2 centre, glm::dvec2 otherwise) const {
    return glm::distance(snap(to), centre) > least_size ? glm::normalize(snap(to) - centre) : otherwise;
  }
  /// The radius of the circle about `centre` through the pointer: snapped, and at least `least_size`.
  [[nodiscard]] double radius_about(glm::dvec2 centre) const {
    return std::max(snap({glm::distance(to, centre), 0}).x, least_size);
  }
};

}  // namespace efield
