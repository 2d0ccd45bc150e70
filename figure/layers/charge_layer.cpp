#include <algorithm>
#include <bit>
#include <cmath>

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

Markers markers_of(const ChargesInView& charges, const MarkerStyle& style) {
  Markers markers;
  markers.markers.reserve(charges.drawn_count());
  charges.for_each_drawn([&](const DrawnCharge& drawn) {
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

}  // namespace

void draw_charges(Canvas& canvas, const ChargesInView& charges) {
  draw_balls(canvas, charges);
  for_each_decorated(canvas, charges, [&](const Charge& charge, Point at, double radius) {
    if (charge.fixed && radius > canvas.px(6)) draw_pin(canvas, at, radius);
  });
  const MarkerStyle style = marker_style(canvas.theme(), charges);
  const auto& on_device = charges.snapshot()->charges.sources.on_device;
  if (!on_device) return canvas.add(markers_of(charges, style));
  // Where the GPU is ahead of the host's copy, more charges may have come into view.
  const std::size_t counted = charges.drawn_count();
  canvas.add(DeviceMarkers{
      on_device,
      {charges.frame(), charges.thinning(), style},
      charges.snapshot()->device_time ? counted + counted / 2 + 1024 : counted,
      [snapshot = charges.snapshot(), viewport = canvas.viewport(), scale = canvas.px(1), style] {
        ChargesInView again;
        again.update(snapshot, viewport, scale);
        return markers_of(again, style);
      }});
}

void reserve_charges(Canvas& canvas, const ChargesInView& charges) {
  for_each_decorated(canvas, charges, [&](const Charge& /*charge*/, Point at, double radius) {
    canvas.reserve(Rect::around(at, Point(2 * radius)));
  });
}

void label_charges(Canvas& canvas, const ChargesInView& charges) {
  const Dimension dimension = under(charges.snapshot()->world.constants.law, Dimension::charge);
  const TextStyle text_style{canvas.theme().ink, 14};
  for_each_decorated(canvas, charges, [&](const Charge& charge, Point at, double radius) {
    const std::vector<Link>& links = charges.snapshot()->world.links;
    const bool is_pivot = charge.q == 0 && std::ranges::any_of(links, [&](Link link) {
                            return link.from == charge.id || link.to == charge.id;
                          });
    if (charge.atom_radius > 0 && charges.count() > kMostLabelled && !canvas.viewport().view.is_flat())
      return;
    if (charge.label.empty() && (charges.count() > kMostLabelled || charge.test || is_pivot)) return;
    std::string text = charge.label.empty()
                           ? format_signed(charge.q, dimension)
                           : canvas.font().fitted(charge.label, canvas.px(260), canvas.px(text_style.size));
    if (const auto rect = canvas.place_beside(at, radius, canvas.tag_size(text, text_style)))
      canvas.tag(*rect, std::move(text), text_style);
  });
}

}  // namespace efield
