#include <algorithm>
#include <cmath>

#include "figure/layers/layers.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kPadding = 11;
constexpr double kTypeSize = 12.5;

constexpr std::array kVectorTitles{"Field |E|", "Displacement |D|", "Polarisation |P|"};

struct Tick {
  double share;
  std::string text;
};

/// Ticks for the colour bar, at least `least_gap` apart. The ends and zero come first, then decades, then 5s
/// and 2s.
std::vector<Tick> colour_ticks(FieldImage field, double least_gap) {
  const Dimension of_vector =
      field.quantity == FieldQuantity::electric ? Dimension::field : Dimension::charge_per_area;
  const Dimension strength = field.energy_per_field2 > 0 ? Dimension::energy_density : of_vector;
  if (field.energy_per_field2 > 0) {
    field.low *= field.energy_per_field2 * field.low;
    field.high *= field.energy_per_field2 * field.high;
  }
  const bool potential = field.shading == Shading::potential;
  std::vector<double> values{field.high, potential ? 0 : field.low};
  const auto top_decade = static_cast<int>(std::floor(std::log10(field.high) + 1e-9));
  for (const double mantissa : {1.0, 5.0, 2.0}) {
    for (int decade = top_decade; decade > top_decade - 7; --decade)
      values.push_back(mantissa * std::pow(10.0, decade));
  }
  // An offset takes more digits, so that the ticks differ.
  const int digits =
      3 + static_cast<int>(std::ceil(std::log10(std::max(std::abs(field.centre) / field.high, 1.0))));
  const auto volts = [&](double step) {
    return format_signed(field.centre + step, Dimension::voltage, digits);
  };
  std::vector<Tick> ticks;
  for (const double value : values) {
    const double share = field.share(field.centre + value);
    const auto crowds = [&](const Tick& tick) { return std::abs(tick.share - share) < least_gap; };
    if (share < -1e-9 || share > 1 + 1e-9 || std::ranges::any_of(ticks, crowds)) continue;
    ticks.push_back({share, potential ? volts(value) : format_quantity(value, strength)});
    if (potential && value != 0) ticks.push_back({1 - share, volts(-value)});
  }
  return ticks;
}

void draw_colour_bar(Canvas& canvas, const FieldImage& field, Point bottom_left) {
  const TextStyle heading{canvas.theme().ink, kTypeSize, Weight::bold};
  const TextStyle text_style{canvas.theme().ink, kTypeSize};
  const double height = std::min(canvas.px(190), 0.3 * canvas.viewport().height);
  const std::vector<Tick> ticks = colour_ticks(field, canvas.px(24) / height);
  const std::string title =
      field.shading == Shading::potential
          ? "Potential"
          : (field.energy_per_field2 > 0 ? "Energy density"
                                         : kVectorTitles.at(static_cast<std::size_t>(field.quantity)));
  double width = canvas.width_of(title, heading);
  for (const Tick& tick : ticks)
    width = std::max(width, canvas.px(23) + canvas.width_of(tick.text, text_style));

  const double padding = canvas.px(kPadding);
  const Rect backdrop{bottom_left - Point(0, height + canvas.px(52)),
                      bottom_left + Point(width + 2 * padding, 0)};
  const Rect bar{{std::round(backdrop.low.x + padding), backdrop.high.y - canvas.px(15) - height},
                 {std::round(backdrop.low.x + padding + canvas.px(13)), backdrop.high.y - canvas.px(15)}};
  canvas.rounded_box(backdrop, canvas.theme().backdrop, 8);
  canvas.reserve(backdrop);
  canvas.text(backdrop.low + Point(padding, canvas.px(16)), title, heading);
  canvas.add(Gradient{bar, field.map});
  canvas.outline(bar, {canvas.theme().muted.faded(0.6), 1});
  for (const Tick& tick : ticks) {
    const Point at(bar.high.x, bar.high.y - tick.share * height);
    canvas.line(at, at + Point(canvas.px(5), 0), {canvas.theme().muted, 1});
    canvas.text(at + Point(canvas.px(10), 0), tick.text, text_style);
  }
}

/// The colour bar laid on its side, for a picture so narrow that an upright one would cover the scene. Moves
/// `bottom_left` above it.
void draw_level_colour_bar(Canvas& canvas, const FieldImage& field, Point& bottom_left, double width) {
  const TextStyle text_style{canvas.theme().ink, kTypeSize};
  const Rect backdrop{bottom_left - Point(0, canvas.px(40)), bottom_left + Point(width, 0)};
  const Rect bar{backdrop.low + Point(canvas.px(kPadding), canvas.px(8)),
                 backdrop.high - Point(canvas.px(kPadding), canvas.px(23))};
  canvas.rounded_box(backdrop, canvas.theme().backdrop, 8);
  canvas.reserve(backdrop);
  // Each step runs to the bar's end, so that no seam shows between them.
  for (std::size_t step = 0; step < field.map->size(); step += 3) {
    const double left =
        bar.low.x + bar.size().x * static_cast<double>(step) / static_cast<double>(field.map->size());
    canvas.add(
        Fill{{{left, bar.low.y}, {bar.high.x, bar.low.y}, bar.high, {left, bar.high.y}}, (*field.map)[step]});
  }
  for (const Tick& tick : colour_ticks(field, canvas.px(84) / bar.size().x)) {
    const double x = bar.low.x + tick.share * bar.size().x,
                 text_width = canvas.width_of(tick.text, text_style);
    canvas.line({x, bar.high.y}, {x, bar.high.y + canvas.px(3)}, {canvas.theme().muted, 1});
    canvas.text(
        {std::clamp(x - 0.5 * text_width, bar.low.x, bar.high.x - text_width), bar.high.y + canvas.px(12)},
        tick.text, text_style);
  }
  bottom_left.y = backdrop.low.y - canvas.px(4);
}

/// Draws one row of the key, and moves `bottom_left` above it. Returns the point at which the caller draws a
/// sample `sample_width` wide.
Point key_row(Canvas& canvas, Point& bottom_left, double sample_width, std::string text) {
  const TextStyle text_style{canvas.theme().ink, kTypeSize};
  const double padding = canvas.px(kPadding);
  const double indent = padding + (sample_width > 0 ? sample_width + canvas.px(8) : 0);
  const Rect backdrop{bottom_left - Point(0, canvas.px(26)),
                      bottom_left + Point(indent + canvas.width_of(text, text_style) + padding, 0)};
  canvas.rounded_box(backdrop, canvas.theme().backdrop, 8);
  canvas.reserve(backdrop);
  canvas.text({backdrop.low.x + indent, backdrop.centre().y}, std::move(text), text_style);
  bottom_left.y = backdrop.low.y - canvas.px(4);
  return {backdrop.low.x + padding, backdrop.centre().y};
}

void draw_key(Canvas& canvas, const Legend& legend, Point& corner) {
  const Theme& theme = canvas.theme();
  const double length = round_down_125(canvas.px(110) * canvas.viewport().pixel_size());
  const Point span(length / canvas.viewport().pixel_size(), 0);
  const Point bar = key_row(canvas, corner, span.x, format_quantity(length, Dimension::length));
  const Point serif(0, canvas.px(4));
  canvas.line(bar, bar + span, {theme.ink, 1.6});
  for (const Point end : {bar, bar + span}) canvas.line(end - serif, end + serif, {theme.ink, 1.6});

  const Point sample(canvas.px(22), 0);
  if (legend.force) {
    const Point arrow(canvas.px(kForceArrowLength), 0);
    const Point at = key_row(canvas, corner, arrow.x,
                             format_quantity(*legend.force, under(legend.force_units, Dimension::force)));
    canvas.arrow(at, at + arrow, {theme.force, 3.4});
  }
  if (legend.speed) {
    const Point arrow(canvas.px(kForceArrowLength), 0);
    const Point at = key_row(canvas, corner, arrow.x, format_quantity(*legend.speed, Dimension::speed));
    canvas.arrow(at, at + arrow, {theme.instrument, 1.8});
  }
  if (legend.contour_step) {
    const Point at = key_row(canvas, corner, sample.x,
                             "every " + format_quantity(*legend.contour_step, Dimension::voltage));
    canvas.line(at, at + sample, contour_pen(theme));
  }
  if (legend.charge_per_line) {
    const Point at = key_row(
        canvas, corner, sample.x,
        "one line per " + format_quantity(*legend.charge_per_line, under(legend.law, Dimension::charge), 2));
    canvas.line(at, at + sample, {theme.line});
  }
  for (const std::string& condition : legend.conditions) key_row(canvas, corner, 0, condition);
  if (legend.marker_thinning > 1)
    key_row(canvas, corner, 0, "one charge in " + format_count(legend.marker_thinning) + " is drawn");
  if (legend.null_points)
    draw_null_mark(canvas, key_row(canvas, corner, canvas.px(12),
                                   legend.law == ForceLaw::line ? "no field" : "no field in this plane") +
                               Point(canvas.px(6), 0));
}

}  // namespace

void draw_legend(Canvas& canvas, const Legend& legend) {
  const Rect area = canvas.free_area();
  if (area.size().x < canvas.px(200) || area.size().y < canvas.px(200)) return;

  const auto& dock = canvas.style().dock;
  const bool beside_dock = dock && dock->low.x > canvas.px(230);
  Point corner(area.low.x, beside_dock ? dock->high.y : area.high.y);
  const bool has_colours = legend.field.shading != Shading::none;
  const bool narrow = area.size().x < canvas.px(480) && canvas.viewport().width < canvas.viewport().height;
  if (has_colours && narrow) draw_level_colour_bar(canvas, legend.field, corner, area.size().x);
  draw_key(canvas, legend, corner);
  if (has_colours && !narrow) draw_colour_bar(canvas, legend.field, corner);
}

}  // namespace efield
