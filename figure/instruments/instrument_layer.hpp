#pragma once

#include <span>
#include <vector>

#include "figure/draw/canvas.hpp"
#include "figure/scales.hpp"
#include "physics/measure/measurement.hpp"
#include "physics/playback/recording.hpp"

namespace efield {

/// A part of an instrument that the pointer can take hold of.
struct Grip {
  enum class Part { whole, a, b, radius, plot };
  std::size_t instrument = 0;
  Part part = Part::whole;
  Rect area;                 ///< The area of a handle, a readout or a plot panel. Used if `track` is empty.
  std::vector<Point> track;  ///< A polyline to grab. If it is closed, its interior counts too.
  Point travel{1};  ///< For a plot panel, the pixels over which Instrument::plot_position goes from 0 to 1.
};

/// Draws the instruments with whatever measurements there are for them, and returns their grips. Measurements
/// may be of an earlier snapshot, whose constants give their units.
std::vector<Grip> draw_instruments(Canvas& canvas, std::span<const Instrument> instruments,
                                   std::span<const Measurement> measurements, const Constants& measured_with,
                                   const Snapshot& snapshot, const Scales& scales,
                                   const Recording* recording);

}  // namespace efield
