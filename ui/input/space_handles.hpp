// What the pointer takes hold of to move things out of a plane.
#pragma once

#include "figure/figure_spec.hpp"
#include "figure/instruments/instrument_layer.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// An arrow on the selection that drags it along x, y or z.
struct AxisHandle {
  int axis = 0;
  glm::dvec3 anchor{0};
  Point foot, tip;
  std::optional<std::size_t> point;  ///< Set if it moves just one point of an instrument.
};

/// None unless the view is 3D. An axis that points at the viewer has none either.
std::vector<AxisHandle> axis_handles(const Editor& editor, const FigureSpec& spec);

/// A knob on the edge of the slice. The one at the corner moves it, and the others tilt it.
struct SliceHandle {
  glm::dvec2 place{1, 1};  ///< From the slice's middle, in halves of its sides.
  Point at;

  [[nodiscard]] bool tilts() const { return place.x == 0 || place.y == 0; }
};

/// None unless a 3D view shows a slice that can move.
std::vector<SliceHandle> slice_handles(const FigureSpec& spec);

/// The view of `spec` after a knob was dragged through `pixels`.
View with_slice_dragged(const FigureSpec& spec, const SliceHandle& handle, Point pixels);

}  // namespace efield
