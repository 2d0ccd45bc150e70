#include "figure/instruments/plot.hpp"

#include "figure/draw/text_block.hpp"
#include "figure/instruments/chart.hpp"
#include "figure/scales.hpp"

namespace efield {
namespace {

constexpr double kPlotTitleHeight = 20;

Point plot_size(const Canvas& canvas, const Instrument& plot) {
  return {std::min(canvas.px(460), std::max(canvas.free_area().size().x, canvas.px(300))),
          canvas.px(type_of(plot.kind).plot_height + (plot.label.empty() ? 0 : kPlotTitleHeight))};
}

/// The entries share the width, in smaller type if they would not fit.
void draw_plot_key(Canvas& canvas, Point at, double width, const std::vector<std::string>& key) {
  TextStyle text_style{canvas.theme().ink, kChartTypeSize};
  const double sample = canvas.px(21), gap = canvas.px(8), count = static_cast<double>(key.size());
  double words = 0;
  for (const std::string& entry : key) words += canvas.width_of(entry, text_style);
  const double room = width - count * sample - (count - 1) * gap;
  text_style.size *= std::min(1.0, room / words);
  for (std::size_t i = 0; i < key.size(); ++i) {
    canvas.line(at, at + Point(canvas.px(16), 0), series_pen(canvas.theme(), i));
    canvas.text(at + Point(sample, 0), key[i], text_style);
    at.x += sample + canvas.width_of(key[i], text_style) + gap + std::max(room - words, 0.0) / count;
  }
}

/// Draws the panel with its label and a key along its top, and returns the room that is left for charts.
Rect draw_plot_panel(Canvas& canvas, Rect panel, const Instrument& plot,
                     const std::vector<std::string>& key) {
  Colour solid = canvas.theme().backdrop;
  solid.a = 244;
  canvas.rounded_box(panel.grown(canvas.px(1)), canvas.theme().muted.faded(0.45), 9);
  canvas.rounded_box(panel, solid, 8);
  if (!plot.label.empty()) {
    const std::string label = canvas.font().fitted(plot.label, panel.size().x - canvas.px(24), canvas.px(14));
    TextBlock(canvas, label, {canvas.theme().instrument, 14})
        .draw(canvas, panel.low + canvas.px(1) * Point(7, 4));
    panel.low.y += canvas.px(kPlotTitleHeight);
  }
  if (!key.empty())
    draw_plot_key(canvas, panel.low + canvas.px(1) * Point(12, 16), panel.size().x - canvas.px(24), key);
  return {panel.low + canvas.px(1) * Point(92, 40), panel.high - canvas.px(1) * Point(26, 28)};
}

void draw_placeholder(Canvas& canvas, const Rect& panel, const Instrument& plot, std::string text,
                      double size = 13) {
  draw_plot_panel(canvas, panel, plot, {});
  canvas.text(panel.centre(), std::move(text), {canvas.theme().muted, size}, Align::centre);
}

void draw_cursor(GripPainter& painter, const Rect& room, const Chart& chart, double distance) {
  Canvas& canvas = painter.canvas;
  const double x = std::clamp(chart.x_at(distance), room.low.x, room.high.x);
  canvas.line({x, room.low.y}, {x, room.high.y}, {painter.pen().colour, 1.4});
  const TextStyle text_style{painter.pen().colour, kChartTypeSize};
  const std::string text = format_value(distance, chart.x, 4);
  const Point size = canvas.tag_size(text, text_style);
  canvas.tag(Rect::around({std::min(x, room.high.x + canvas.px(24) - 0.5 * size.x), room.centre().y}, size),
             text, text_style);
  Grip& grip =
      painter.grip(Grip::Part::cursor, Rect::around({x, room.centre().y}, {canvas.px(24), room.size().y}));
  grip.rail = {room.low, Point(room.high.x, room.low.y)}, grip.is_logarithmic = chart.x_axis.is_logarithmic;
}

}  // namespace

Point plot_travel(const Canvas& canvas, const Instrument& plot) {
  return glm::max(canvas.free_area().size() - plot_size(canvas, plot), 1.0);
}

Rect plot_rect(const Canvas& canvas, const Instrument& plot) {
  const Point low = glm::round(canvas.free_area().low +
                               glm::clamp(plot.plot_position, 0.0, 1.0) * plot_travel(canvas, plot));
  return {low, low + plot_size(canvas, plot)};
}

void draw_profile_plot(GripPainter& painter, const Rect& panel, const Instrument& plot,
                       const ProfileResult* profile) {
  Canvas& canvas = painter.canvas;
  if (painter.is_masked()) return draw_placeholder(canvas, panel, plot, "?", 48);
  if (profile == nullptr) return draw_placeholder(canvas, panel, plot, "Measuring…");
  if (profile->samples.empty()) return draw_placeholder(canvas, panel, plot, "Drag A and B apart.");
  const LinePlotOptions& options = plot.plot;
  const PlotData data = profile_data(profile->samples);
  std::vector<std::string> key{"V", "E along A→B", "|E|"};
  if (options.log_values) key = {"|V|", "|E along A→B|", "|E|"};
  if (const auto& at = profile->at_cursor) {
    key = {"V " + format_value(at->potential, data[1], 4), "E along " + format_value(at->along, data[2], 4),
           "|E| " + format_value(at->strength, data[3], 4)};
  }
  const Rect room = draw_plot_panel(canvas, panel, plot, key);
  const double length = data[0].values.back(), gap = canvas.px(10);
  const ChartAxis distance = options.log_distance ? ChartAxis{data[0].values[0], length, 1, true}
                                                  : ChartAxis{0, length, round_up_125(length / 5)};
  const auto axis_for = [&](std::span<const Column> columns, const AxisRange& range) {
    return options.log_values ? ChartAxis::for_magnitudes(columns, range)
                              : ChartAxis::for_values(columns, true, range);
  };
  const std::span potential = std::span(data).subspan(1, 1), field = std::span(data).subspan(2);
  const Chart upper{{room.low, {room.high.x, room.centre().y - gap}}, data[0], distance};
  const Chart lower{{{room.low.x, room.centre().y + gap}, room.high}, data[0], distance};
  upper.draw(canvas, potential, axis_for(potential, options.potential), 0, false);
  lower.draw(canvas, field, axis_for(field, options.field), 1, true);
  if (profile->at_cursor) draw_cursor(painter, room, lower, profile->at_cursor->distance);
}

void draw_energy_plot(GripPainter& painter, const Rect& panel, const Instrument& plot, const PlotData& data,
                      const Snapshot& snapshot) {
  Canvas& canvas = painter.canvas;
  if (painter.is_masked()) return draw_placeholder(canvas, panel, plot, "?", 48);
  if (snapshot.world.charges.empty() && !snapshot.boundary.conductors.empty()) {
    return draw_placeholder(
        canvas, panel, plot,
        "Nothing moves. The conductors store ½ΣQV = " +
            format_quantity(stored_energy(snapshot), under(snapshot.field.law, Dimension::energy), 4) + ".");
  }
  if (data.empty() || data[0].values.empty())
    return draw_placeholder(canvas, panel, plot, "The energy of a large scene is measured as it plays.");
  const std::vector<double>& times = data[0].values;
  const double now = snapshot.time;
  const std::size_t present =
      std::min<std::size_t>(std::ranges::lower_bound(times, now) - times.begin(), times.size() - 1);
  const std::span energies = std::span(data).subspan(1);
  std::vector<std::string> key;
  for (const Column& column : energies)
    key.push_back(column.name + " " + format_value(column.values[present], column));
  const Rect room = draw_plot_panel(canvas, panel, plot, key);
  const Chart chart{room, data[0], ChartAxis::covering(0, times.back(), 4)};
  chart.draw(canvas, energies, ChartAxis::for_values(energies, false), 0, times.back() > 0);
  if (present + 1 < times.size())
    canvas.line({chart.x_at(now), room.low.y}, {chart.x_at(now), room.high.y},
                {canvas.theme().instrument, 1.2});
}

}  // namespace efield
