#include <algorithm>
#include <bit>
#include <cmath>

#include "figure/draw/text_block.hpp"
#include "figure/layers/layers.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr std::size_t kMostDecorated = 400;
constexpr std::size_t kMostLabelled = 12;

/// Calls `visit(charge, pixel, radius)` for each drawn charge, unless there are too many for pins and labels.
template <class Visit>
void for_each_decorated(const Canvas& canvas, const ChargesInView& charges, const Visit& visit) {
  if (charges.count() > kMostDecorated) return;
  charges.for_each_drawn([&](const DrawnCharge& drawn) {
    const Charge& charge = charges.snapshot()->world.charges[drawn.index];
    visit(charge, canvas.to_pixel(charge.position), charges.radius(charge));
  });
}

/// Draws the square mount behind a pinned charge's marker.
void draw_pin(Canvas& canvas, Point at, double radius) {
  const Rect mount = Rect::around(at, Point(2.1 * radius));
  const double rounding = 0.22 * radius / canvas.px(1);
  canvas.rounded_box(mount.grown(0.09 * radius), canvas.theme().ink.faded(0.9), 1.3 * rounding);
  canvas.rounded_box(mount, canvas.theme().neutral, rounding);
}

MarkerStyle marker_style(const Theme& theme, const ChargesInView& charges) {
  // Thinned markers in a dense scene are translucent, so that the field shows through.
  const double opacity = 1 / std::pow(charges.thinning(), 0.6);
  const auto bits = [&](Colour colour) { return std::bit_cast<std::uint32_t>(colour.faded(opacity)); };
  return {{bits(theme.negative), bits(theme.negative_ink), bits(theme.series[1])},
          {bits(theme.neutral), bits(theme.positive_ink), bits(theme.series[0])},
          {bits(theme.positive), bits(theme.positive_ink), bits(theme.series[0])},
          bits(theme.background),
          kSmallestSignedMarker,
          charges.sizes()};
}

Markers markers_of(const ChargesInView& charges, const MarkerStyle& style, bool conceals_charges) {
  Markers markers;
  const bool are_all_plain = is_large_scene(charges.snapshot()->world) && !conceals_charges;
  markers.markers.reserve(charges.drawn_count());
  charges.for_each_drawn([&](const DrawnCharge& drawn) {
    if (!are_all_plain && !charges.is_plain(charges.snapshot()->world.charges[drawn.index])) return;
    const float sign = drawn.strength != 0 ? static_cast<float>(std::copysign(1, drawn.strength))
                                           : sign_of(charges.snapshot()->world.charges[drawn.index]);
    markers.markers.push_back(
        std::bit_cast<Marker>(style.marker(drawn.at.x, drawn.at.y, drawn.strength, sign)));
  });
  return markers;
}

/// Outlines each charge's true radius when it is larger than the marker. The field follows a different law
/// inside.
void draw_balls(Canvas& canvas, const ChargesInView& charges) {
  const Sources& sources = charges.snapshot()->charges.sources;
  const double ball = sources.radius / canvas.viewport().pixel_size();
  if (charges.count() > kMostDecorated || ball <= canvas.px(1.5 * kFullMarkerRadius)) return;
  std::size_t drawn = 0;
  for (const auto& block : sources.points.blocks) {
    for (std::size_t i = 0; i < block->size(); ++i) {
      if (charges.frame().holds((*block)[i].position, ball) && block->strength[i] != 0 &&
          ++drawn <= kMostDecorated)
        canvas.circle(canvas.to_pixel(to_glm((*block)[i].position)), ball,
                      {canvas.theme().ink.faded(0.6), 1, 4});
    }
  }
}

std::string name_and_value(const Charge& charge, const std::string& value) {
  if (charge.shows == Shows::name) return charge.label;
  return charge.shows == Shows::value || charge.label.empty() ? value : charge.label + " = " + value;
}

}  // namespace

void draw_charges(Canvas& canvas, const ChargesInView& charges) {
  if (!canvas.concealed().hidden.has_any(Thing::Kind::charge)) draw_balls(canvas, charges);
  for_each_decorated(canvas, charges, [&](const Charge& charge, Point at, double radius) {
    if (charge.fixed && !charge.pivot && radius > canvas.px(6)) draw_pin(canvas, at, radius);
  });
  const MarkerStyle style = marker_style(canvas.theme(), charges);
  const auto& on_device = charges.snapshot()->charges.sources.on_device;
  const bool conceals = canvas.concealed().conceals_any(Thing::Kind::charge);
  if (!on_device || conceals) return canvas.add(markers_of(charges, style, conceals));
  // Where the GPU is ahead of the host's copy, more charges may have come into view.
  const std::size_t counted = charges.drawn_count();
  canvas.add(DeviceMarkers{
      on_device,
      {charges.frame(), charges.thinning(), style},
      charges.snapshot()->device_time ? counted + counted / 2 + 1024 : counted,
      [snapshot = charges.snapshot(), viewport = canvas.viewport(), scale = canvas.px(1), style] {
        ChargesInView again;
        again.update(snapshot, viewport, scale);
        return markers_of(again, style, false);
      }});
}

void draw_pivots_and_masks(Canvas& canvas, const ChargesInView& charges) {
  const Theme& theme = canvas.theme();
  for_each_decorated(canvas, charges, [&](const Charge& charge, Point at, double radius) {
    if (charge.pivot) {
      // A bracket under a hatched ceiling.
      const auto point = [&](double x, double y) { return at + radius * Point(x, y); };
      canvas.path(std::array{point(-0.9, -1.3), at, point(0.9, -1.3)}, {theme.ink, 1.6, 0, true});
      canvas.line(point(-2, -1.3), point(2, -1.3), {theme.ink, 2, 0, true});
      for (int i = -2; i <= 2; ++i)
        canvas.line(point(0.8 * i - 0.3, -1.3), point(0.8 * i + 0.3, -2), {theme.ink, 1.2});
      canvas.disc(at, 0.5 * radius, theme.background, theme.ink);
    } else if (charges.is_masked(charge)) {
      canvas.disc(at, radius, theme.neutral, theme.positive_ink);
      canvas.text(at, "?", {theme.positive_ink, 1.3 * radius / canvas.px(1), Weight::bold}, Align::centre);
    }
  });
}

void reserve_charges(Canvas& canvas, const ChargesInView& charges) {
  for_each_decorated(canvas, charges, [&](const Charge& /*charge*/, Point at, double radius) {
    canvas.reserve(Rect::around(at, Point(2 * radius)));
  });
}

void label_charges(Canvas& canvas, const ChargesInView& charges) {
  const ForceLaw law = charges.snapshot()->world.constants.law;
  const TextStyle text_style{canvas.theme().ink, 14};
  for_each_decorated(canvas, charges, [&](const Charge& charge, Point at, double radius) {
    const std::vector<Link>& links = charges.snapshot()->world.links;
    const bool is_pivot = charge.q == 0 && std::ranges::any_of(links, [&](Link link) {
                            return link.from == charge.id || link.to == charge.id;
                          });
    if (charge.atom_radius > 0 && charges.count() > kMostLabelled && !canvas.viewport().view.is_flat())
      return;
    const std::string value =
        charges.is_masked(charge)
            ? "?"
            : format_signed(charge.q, under(charge.units_under(law), Dimension::charge));
    if (charge.shows != Shows::label) {
      const TextBlock block(canvas, name_and_value(charge, value), {text_style.colour, 15}, canvas.px(260));
      const auto rect = canvas.place_beside(at, radius, block.size());
      if (rect && !block.empty()) block.tag(canvas, *rect);
      return;
    }
    if (charge.label.empty() && (charge.pivot || charges.is_masked(charge))) return;
    if (charge.label.empty() && (charges.count() > kMostLabelled || charge.test || is_pivot)) return;
    std::string text = charge.label.empty()
                           ? value
                           : canvas.font().fitted(charge.label, canvas.px(260), canvas.px(text_style.size));
    if (const auto rect = canvas.place_beside(at, radius, canvas.tag_size(text, text_style)))
      canvas.tag(*rect, std::move(text), text_style);
  });
}

}  // namespace efield
