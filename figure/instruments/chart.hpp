// Axes and curves.
#pragma once

#include "figure/draw/canvas.hpp"
#include "figure/instruments/plot_data.hpp"
#include "scene/instrument.hpp"

namespace efield {

inline constexpr double kChartTypeSize = 11.5;

struct ChartAxis {
  double low = 0, high = 1, step = 1;
  bool is_logarithmic = false;  ///< Then it shows magnitudes, and `step` counts decades.

  /// An axis with round limits that covers the values and includes zero.
  static ChartAxis covering(double low, double high, double ticks);
  /// The axis for these curves, with the ends that the user has set. With `tame_spikes`, the peak where a
  /// line passes through a charge runs off the chart instead of flattening it.
  static ChartAxis for_values(std::span<const Column> columns, bool tame_spikes, const AxisRange& range = {});
  static ChartAxis for_magnitudes(std::span<const Column> columns, const AxisRange& range);

  [[nodiscard]] double share(double value) const;
  [[nodiscard]] std::vector<double> ticks() const;
};

std::string format_value(double value, const Column& column, int digits = 3);
Pen series_pen(const Theme& theme, std::size_t series);

/// Curves over one horizontal axis.
struct Chart {
  Rect rect;
  const Column& x;
  ChartAxis x_axis;

  void draw(Canvas& canvas, std::span<const Column> columns, const ChartAxis& y_axis,
            std::size_t first_series, bool label_x) const;
  [[nodiscard]] double x_at(double value) const { return rect.low.x + x_axis.share(value) * rect.size().x; }
};

}  // namespace efield
