// Types that describe how a shape can be edited: in a scene file, in the panel and with the pointer.
#pragma once

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <string_view>

#include "scene/units/quantity.hpp"

namespace efield {

/// One of the lengths that define a shape.
struct ShapeParameter {
  std::string_view key;  ///< In a scene file.
  const char* label;     ///< In the panel.
  double* value;
  /// A parameter that is non_negative may be left out of a file, and is then zero.
  Sign sign = Sign::any;
  std::string_view help = "Such as 15 cm.";
};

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
  /// The radius of the circle about `centre` through the pointer: snapped, and at least `least_size`.
  [[nodiscard]] double radius_about(glm::dvec2 centre) const {
    return std::max(snap({glm::distance(to, centre), 0}).x, least_size);
  }
};

}  // namespace efield
