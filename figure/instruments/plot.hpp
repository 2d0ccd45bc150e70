#pragma once

#include "figure/instruments/grip.hpp"
#include "figure/instruments/plot_data.hpp"

namespace efield {

/// The rectangle of a plot panel, and the range in pixels over which Instrument::plot_position moves it.
Rect plot_rect(const Canvas& canvas, const Instrument& plot);
Point plot_travel(const Canvas& canvas, const Instrument& plot);

/// `profile` is null until it has been measured.
void draw_profile_plot(GripPainter& painter, const Rect& panel, const Instrument& plot,
                       const ProfileResult* profile);
void draw_energy_plot(GripPainter& painter, const Rect& panel, const Instrument& plot, const PlotData& data,
                      const Snapshot& snapshot);

}  // namespace efield
