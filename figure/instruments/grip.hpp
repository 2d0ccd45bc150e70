#pragma once

#include <array>
#include <vector>

#include "figure/draw/canvas.hpp"

namespace efield {

/// A part of an instrument that the pointer can take hold of.
struct Grip {
  enum class Part { whole, point, radius, plot, cursor };

  std::size_t instrument = 0;
  Part part = Part::whole;
  Rect area;                 ///< The area of a handle, a readout or a plot panel. Used if `track` is empty.
  std::vector<Point> track;  ///< A polyline to grab. If it is closed, its interior counts too.
  Point travel{1};  ///< For a plot panel, the pixels over which Instrument::plot_position goes from 0 to 1.
  std::size_t point = 0;  ///< For Part::point, an index into Instrument::points().
  /// For a cursor, the line that it slides on, and whether that is a logarithmic axis.
  std::array<Point, 2> rail{};
  bool is_logarithmic = false;
};

/// Draws the parts of one instrument that can be held, and lists their grips.
class GripPainter {
 public:
  GripPainter(Canvas& on, std::size_t index, std::vector<Grip>& grips)
      : canvas(on), index_(index), grips_(grips) {}

  /// The usual pen for an instrument.
  [[nodiscard]] Pen pen(double width = 2, double dash = 0) const {
    return {canvas.theme().instrument, width, dash, true};
  }
  [[nodiscard]] bool is_masked() const { return canvas.masks(Thing::instrument(index_)); }

  /// Makes an area a grip, without drawing anything.
  Grip& grip(Grip::Part part, const Rect& area);
  Grip& grip(Grip::Part part, Point at, double radius);
  /// A knob, where the style has handles. Otherwise a dot if `marks_place`, or nothing.
  Grip& handle(Grip::Part part, Point at, bool marks_place = false);
  /// A handle for each of the instrument's points.
  void handles(std::span<const Point> points, bool marks_places = false);
  /// A line by which the whole instrument can be moved. With a pen of no width it is not drawn.
  void track(std::vector<Point> points, const Pen& with);
  /// A letter or two beside a point, away from `other`.
  void name(Point at, Point other, const char* text);

  Canvas& canvas;

 private:
  std::size_t index_;
  std::vector<Grip>& grips_;
};

/// The unit vector from one pixel to another, or to the right if they coincide.
inline Point direction_between(Point from, Point to) {
  return from == to ? Point(1, 0) : glm::normalize(to - from);
}

/// The place for a box that just clears `at` in a direction.
inline Rect box_beyond(Point at, Point direction, Point size) {
  const Point reach = 0.5 * size / glm::max(glm::abs(direction), 1e-9);
  return Rect::around(at + std::min(reach.x, reach.y) * direction, size);
}

}  // namespace efield
