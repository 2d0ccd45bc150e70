#include "figure/instruments/chart.hpp"

#include <algorithm>

#include "figure/scales.hpp"

namespace efield {
namespace {

std::vector<double> sorted_values(std::span<const Column> columns) {
  std::vector<double> values;
  for (const Column& column : columns)
    values.insert(values.end(), column.values.begin(), column.values.end());
  std::ranges::sort(values);
  return values;
}

}  // namespace

ChartAxis ChartAxis::covering(double low, double high, double ticks) {
  low = std::min(low, 0.0);
  high = std::max(high, 0.0);
  if (!(high > low)) return {};
  const double step = round_up_125((high - low) / ticks);
  return {step * std::floor(low / step + 1e-6), step * std::ceil(high / step - 1e-6), step};
}

ChartAxis ChartAxis::for_values(std::span<const Column> columns, bool tame_spikes, const AxisRange& range) {
  const std::vector<double> values = sorted_values(columns);
  const std::size_t tail = values.size() / 10;
  const double reach = tame_spikes
                           ? 4 * std::max(std::abs(values[tail]), std::abs(values[values.size() - 1 - tail]))
                           : HUGE_VAL;
  const ChartAxis fitted = covering(std::max(values.front(), -reach), std::min(values.back(), reach), 3);
  if (!range.low && !range.high) return fitted;
  double low = range.low.value_or(fitted.low), high = range.high.value_or(fitted.high);
  // An end that is set may lie beyond the whole curve.
  if (low >= high)
    range.low ? high = low + std::max(std::abs(low), fitted.step)
              : low = high - std::max(std::abs(high), fitted.step);
  return {low, high, round_up_125((high - low) / 4)};
}

ChartAxis ChartAxis::for_magnitudes(std::span<const Column> columns, const AxisRange& range) {
  double least = HUGE_VAL, most = 0;
  for (const double value : sorted_values(columns)) {
    if (value != 0) least = std::min(least, std::abs(value)), most = std::max(most, std::abs(value));
  }
  if (most == 0) least = most = 1;
  constexpr double kWidestRatio = 1e6;
  double high = range.high > 0 ? *range.high : std::pow(10.0, std::ceil(std::log10(most)));
  double low = range.low > 0 ? *range.low
                             : std::max(std::pow(10.0, std::floor(std::log10(least))), high / kWidestRatio);
  if (low >= high) range.low > 0 ? high = 10 * low : low = high / 10;
  return {low, high, std::ceil(std::log10(high / low) / 4 - 1e-9), true};
}

double ChartAxis::share(double value) const {
  if (!is_logarithmic) return (value - low) / (high - low);
  return std::log(std::max(std::abs(value), 1e-6 * low) / low) / std::log(high / low);
}

std::vector<double> ChartAxis::ticks() const {
  const double from = is_logarithmic ? std::log10(low) : low, to = is_logarithmic ? std::log10(high) : high;
  const double first = std::ceil(from / step - 1e-6);
  std::vector<double> values;
  for (int i = 0; i < 12 && (first + i) * step <= to + 1e-6 * step; ++i)
    values.push_back(is_logarithmic ? std::pow(10.0, (first + i) * step) : (first + i) * step);
  return values.empty() ? std::vector{low, high} : values;
}

std::string format_value(double value, const Column& column, int digits) {
  if (column.unit.starts_with("eV"))
    return format_electronvolts(value * kElementaryCharge,
                                column.dimension == Dimension::energy ? ForceLaw::point : ForceLaw::line,
                                digits);
  return format_quantity(value, column.dimension, digits);
}

Pen series_pen(const Theme& theme, std::size_t series) {
  constexpr std::array kDashes{0.0, 7.0, 1.2};
  return {theme.series.at(series), series == 2 ? 1.8 : 2.2, kDashes.at(series)};
}

void Chart::draw(Canvas& canvas, std::span<const Column> columns, const ChartAxis& y_axis,
                 std::size_t first_series, bool label_x) const {
  const Theme& theme = canvas.theme();
  const TextStyle text_style{theme.muted, kChartTypeSize};
  const auto y_at = [&](double value) { return rect.high.y - y_axis.share(value) * rect.size().y; };
  for (const double value : y_axis.ticks()) {
    const double y = std::floor(y_at(value)) + 0.5;
    canvas.line({rect.low.x, y}, {rect.high.x, y}, {theme.ink.faded(value == 0 ? 0.5 : 0.14), 1});
    canvas.text({rect.low.x - canvas.px(7), y}, format_value(value, columns[0]), text_style, Align::right);
  }
  for (const double value : x_axis.ticks()) {
    const double across = std::floor(x_at(value)) + 0.5;
    canvas.line({across, rect.low.y}, {across, rect.high.y}, {theme.ink.faded(0.14), 1});
    if (label_x)
      canvas.text({across, rect.high.y + canvas.px(13)}, format_value(value, x), text_style, Align::centre);
  }
  for (std::size_t series = 0; series < columns.size(); ++series) {
    std::vector<Point> points(x.values.size());
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i] = {x_at(x.values[i]), y_at(columns[series].values[i])};
    const Pen pen = series_pen(theme, first_series + series);
    if (points.size() == 1) canvas.disc(points[0], canvas.px(3), pen.colour, pen.colour);
    canvas.path(points, pen, rect.grown(canvas.px(2)));
  }
}

}  // namespace efield
