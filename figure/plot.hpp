#pragma once

#include "figure/canvas.hpp"
#include "figure/plot_data.hpp"

namespace efield {

/// Where a plot's card lies, and the room over which Instrument::card moves it.
Rect card_rect(const Canvas& canvas, const Instrument& plot);
Point card_travel(const Canvas& canvas, const Instrument& plot);

void draw_profile_plot(Canvas& canvas, const Rect& card, const PlotData& data);
void draw_energy_plot(Canvas& canvas, const Rect& card, const PlotData& data, const Snapshot& snapshot);

}  // namespace efield
