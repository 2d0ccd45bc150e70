#pragma once

#include "figure/draw/canvas.hpp"
#include "figure/instruments/plot_data.hpp"

namespace efield {

/// The rectangle of a plot panel, and the range in pixels over which Instrument::plot_position moves it.
Rect plot_rect(const Canvas& canvas, const Instrument& plot);
Point plot_travel(const Canvas& canvas, const Instrument& plot);

void draw_profile_plot(Canvas& canvas, const Rect& panel, const PlotData& data);
void draw_energy_plot(Canvas& canvas, const Rect& panel, const PlotData& data, const Snapshot& snapshot);

}  // namespace efield
