#include "figure/instruments/plot.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "figure/scales.hpp"
#include "physics/measure/body_force.hpp"

namespace efield {
namespace {

constexpr double kTypeSize = 11.5;
constexpr std::array kDashes{0.0, 7.0, 1.2};

Point plot_size(const Canvas& canvas, const Instrument& plot) {
  return canvas.px(1) * Point(460, type_of(plot.kind).plot_height);
}

std::string format_value(double value, const Column& column, int digits = 3) {
  if (column.unit.starts_with("eV"))
    return format_electronvolts(value * kElementaryCharge,
                                column.dimension == Dimension::energy ? ForceLaw::point : ForceLaw::line,
                                digits);
  return format_quantity(value, column.dimension, digits);
}

struct Axis {
  double low = 0, high = 1, step = 1;

  /// An axis with round limits that covers the values and includes zero.
  static Axis covering(double low, double high, double ticks) {
    low = std::min(low, 0.0);
    high = std::max(high, 0.0);
    if (!(high > low)) return {};
    const double step = round_up_125((high - low) / ticks);
    return {step * std::floor(low / step + 1e-6), step * std::ceil(high / step - 1e-6), step};
  }

  [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (auto i = std::lround(low / step); static_cast<double>(i) * step <= high + 1e-6 * step; ++i)
      values.push_back(static_cast<double>(i) * step);
    return values;
  }
};

/// With `tame_spikes`, the peak where a line passes through a charge runs off the chart instead of flattening
/// it.
Axis value_axis(std::span<const Column> columns, bool tame_spikes) {
  std::vector<double> values;
  for (const Column& column : columns)
    values.insert(values.end(), column.values.begin(), column.values.end());
  std::ranges::sort(values);
  const std::size_t tail = values.size() / 10;
  const double reach = tame_spikes
                           ? 4 * std::max(std::abs(values[tail]), std::abs(values[values.size() - 1 - tail]))
                           : HUGE_VAL;
  return Axis::covering(std::max(values.front(), -reach), std::min(values.back(), reach), 3);
}

class Chart {
 public:
  Chart(Canvas& canvas, const Rect& rect, const Column& x, const Axis& x_axis)
      : canvas_(canvas), rect_(rect), x_(x), x_axis_(x_axis) {}

  void draw(std::span<const Column> columns, const Axis& y_axis, std::size_t first_series,
            bool label_x) const {
    const Theme& theme = canvas_.theme();
    const TextStyle text_style{theme.muted, kTypeSize};
    for (const double value : y_axis.ticks()) {
      const double y = std::floor(rect_.high.y - y_axis.share(value) * rect_.size().y) + 0.5;
      canvas_.line({rect_.low.x, y}, {rect_.high.x, y}, {theme.ink.faded(value == 0 ? 0.5 : 0.14), 1});
      canvas_.text({rect_.low.x - canvas_.px(7), y}, format_value(value, columns[0]), text_style,
                   Align::right);
    }
    for (const double value : x_axis_.ticks()) {
      const double x = std::floor(x_at(value)) + 0.5;
      canvas_.line({x, rect_.low.y}, {x, rect_.high.y}, {theme.ink.faded(0.14), 1});
      if (label_x)
        canvas_.text({x, rect_.high.y + canvas_.px(13)}, format_value(value, x_), text_style, Align::centre);
    }
    for (std::size_t series = 0; series < columns.size(); ++series) {
      std::vector<Point> points;
      points.reserve(x_.values.size());
      for (std::size_t i = 0; i < x_.values.size(); ++i) {
        points.emplace_back(x_at(x_.values[i]),
                            rect_.high.y - y_axis.share(columns[series].values[i]) * rect_.size().y);
      }
      const Pen pen = series_pen(theme, first_series + series);
      if (points.size() == 1) canvas_.disc(points[0], canvas_.px(3), pen.colour, pen.colour);
      canvas_.path(points, pen, rect_.grown(canvas_.px(2)));
    }
  }

  [[nodiscard]] double x_at(double value) const {
    return rect_.low.x + x_axis_.share(value) * rect_.size().x;
  }

  static Pen series_pen(const Theme& theme, std::size_t series) {
    return {theme.series[series], series == 2 ? 1.8 : 2.2, kDashes[series]};
  }

 private:
  Canvas& canvas_;
  Rect rect_;
  const Column& x_;
  Axis x_axis_;
};

/// Draws the panel with a key along its top, and returns the room that is left for charts.
Rect draw_plot_panel(Canvas& canvas, const Rect& panel, const std::vector<std::string>& key) {
  Colour solid = canvas.theme().backdrop;
  solid.a = 244;
  canvas.rounded_box(panel.grown(canvas.px(1)), canvas.theme().muted.faded(0.45), 9);
  canvas.rounded_box(panel, solid, 8);
  const TextStyle text_style{canvas.theme().ink, kTypeSize};
  Point at = panel.low + canvas.px(1) * Point(12, 16);
  for (std::size_t i = 0; i < key.size(); ++i) {
    canvas.line(at, at + Point(canvas.px(16), 0), Chart::series_pen(canvas.theme(), i));
    canvas.text(at + Point(canvas.px(21), 0), key[i], text_style);
    at.x += std::max(canvas.px(146), canvas.px(32) + canvas.width_of(key[i], text_style));
  }
  return {panel.low + canvas.px(1) * Point(92, 40), panel.high - canvas.px(1) * Point(26, 28)};
}

void draw_placeholder(Canvas& canvas, const Rect& panel, std::string text) {
  draw_plot_panel(canvas, panel, {});
  canvas.text(panel.centre(), std::move(text), {canvas.theme().muted, 13}, Align::centre);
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

void draw_profile_plot(Canvas& canvas, const Rect& panel, const PlotData& data) {
  if (data.empty()) return draw_placeholder(canvas, panel, "Measuring…");
  if (data[0].values.empty()) return draw_placeholder(canvas, panel, "Drag A and B apart.");
  const Rect room = draw_plot_panel(canvas, panel, {"V", "E along A→B", "|E|"});
  const double length = data[0].values.back();
  const Axis distance{0, length, round_up_125(length / 5)};
  const double gap = canvas.px(10);
  const std::span potential = std::span(data).subspan(1, 1);
  const std::span field = std::span(data).subspan(2);
  Chart(canvas, {room.low, {room.high.x, room.centre().y - gap}}, data[0], distance)
      .draw(potential, value_axis(potential, true), 0, false);
  Chart(canvas, {{room.low.x, room.centre().y + gap}, room.high}, data[0], distance)
      .draw(field, value_axis(field, true), 1, true);
}

void draw_energy_plot(Canvas& canvas, const Rect& panel, const PlotData& data, const Snapshot& snapshot) {
  if (snapshot.world.charges.empty() && !snapshot.boundary.conductors.empty()) {
    return draw_placeholder(
        canvas, panel,
        "Nothing moves. The conductors store ½ΣQV = " +
            format_quantity(stored_energy(snapshot), under(snapshot.field.law, Dimension::energy), 4) + ".");
  }
  if (data.empty() || data[0].values.empty()) {
    return draw_placeholder(canvas, panel, "The energy of a large scene is measured as it plays.");
  }
  const std::vector<double>& times = data[0].values;
  const double now = snapshot.time;
  const std::size_t present =
      std::min<std::size_t>(std::ranges::lower_bound(times, now) - times.begin(), times.size() - 1);
  const std::span energies = std::span(data).subspan(1);
  std::vector<std::string> key;
  for (const Column& column : energies)
    key.push_back(column.name + " " + format_value(column.values[present], column));
  const Rect room = draw_plot_panel(canvas, panel, key);
  const Chart chart(canvas, room, data[0], Axis::covering(0, times.back(), 4));
  chart.draw(energies, value_axis(energies, false), 0, times.back() > 0);
  if (present + 1 < times.size())
    canvas.line({chart.x_at(now), room.low.y}, {chart.x_at(now), room.high.y},
                {canvas.theme().instrument, 1.2});
}

}  // namespace efield
