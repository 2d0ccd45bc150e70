#include <algorithm>
#include <cmath>

#include "figure/layers.hpp"
#include "scene/quantity.hpp"

namespace efield {
namespace {

constexpr double kFullRadius = 15;
constexpr std::size_t kMostDecorated = 400;
constexpr std::size_t kMostLabelled = 12;

template <class Visit>
void for_each_in_view(const Canvas& canvas, const World& world, const MarkerSizes& sizes,
                      const Visit& visit) {
  for (const Charge& charge : world.charges) {
    const Point at = canvas.to_pixel(charge.position);
    if (canvas.viewport().shows(at, canvas.px(2 * kFullRadius))) visit(charge, at, sizes.radius(charge));
  }
}

/// A square mount behind the marker.
void draw_pin(Canvas& canvas, Point at, double radius) {
  const Rect mount = Rect::around(at, Point(2.1 * radius));
  const double rounding = 0.22 * radius / canvas.px(1);
  canvas.plate(mount.grown(0.09 * radius), canvas.theme().ink.faded(0.9), 1.3 * rounding);
  canvas.plate(mount, canvas.theme().neutral, rounding);
}

Marker marker_for(const Charge& charge, Point at, double radius, const Theme& theme) {
  Marker marker{at, static_cast<float>(radius), 0, theme.neutral, theme.positive_ink};
  if (charge.q > 0) marker = {at, marker.radius, 1, theme.positive, theme.positive_ink};
  if (charge.q < 0) marker = {at, marker.radius, -1, theme.negative, theme.negative_ink};
  // Too small for a rim, it needs a colour that stands out from the field around it.
  if (marker.radius < kSmallestSignedMarker)
    marker.fill = theme.series[charge.q < 0 ? 1 : 0];
  else if (charge.test) {  // hollow, as it carries no field
    marker.fill = theme.background;
    marker.ink = theme.series[charge.q < 0 ? 1 : 0];
  }
  return marker;
}

}  // namespace

MarkerSizes::MarkerSizes(const World& world, const Viewport& viewport, double scale) {
  for (const Charge& charge : world.charges) {
    largest_q_ = std::max(largest_q_, std::abs(charge.source_q()));
    if (viewport.shows(viewport.to_pixel(charge.position))) ++in_view_;
  }
  // Markers together cover a small, fixed share of the picture.
  const double room =
      0.08 * std::sqrt(viewport.size().x * viewport.size().y / static_cast<double>(in_view_ + 1));
  full_radius_ = std::clamp(room, 0.9, kFullRadius * scale);
}

double MarkerSizes::radius(const Charge& charge) const {
  if (charge.test || largest_q_ == 0) return 0.62 * full_radius_;
  return full_radius_ * (0.66 + 0.34 * std::sqrt(std::abs(charge.q) / largest_q_));
}

void draw_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes) {
  const bool decorated = sizes.in_view() <= kMostDecorated;
  // Zoomed in, the ball itself is larger than its marker, and the field changes its law there.
  const double ball = world.constants.radius / canvas.viewport().pixel_size();
  if (decorated && ball > canvas.px(1.5 * kFullRadius)) {
    std::size_t drawn = 0;
    for (const Charge& charge : world.charges) {
      const Point at = canvas.to_pixel(charge.position);
      if (charge.test || !canvas.viewport().shows(at, ball) || ++drawn > kMostDecorated) continue;
      canvas.circle(at, ball, {canvas.theme().ink.faded(0.6), 1, 4});
    }
  }
  Markers markers;
  for_each_in_view(canvas, world, sizes, [&](const Charge& charge, Point at, double radius) {
    markers.markers.push_back(marker_for(charge, at, radius, canvas.theme()));
    if (charge.fixed && decorated && radius > canvas.px(6)) draw_pin(canvas, at, radius);
  });
  canvas.add(std::move(markers));
}

void reserve_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes) {
  if (sizes.in_view() > kMostDecorated) return;
  for_each_in_view(canvas, world, sizes, [&](const Charge& /*charge*/, Point at, double radius) {
    canvas.reserve(Rect::around(at, Point(2 * radius)));
  });
}

void label_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes) {
  if (sizes.in_view() > kMostDecorated) return;
  const Lettering lettering{canvas.theme().ink, 14};
  for_each_in_view(canvas, world, sizes, [&](const Charge& charge, Point at, double radius) {
    if (charge.label.empty() && (sizes.in_view() > kMostLabelled || charge.test)) return;
    std::string text = charge.label.empty()
                           ? format_signed(charge.q, Dimension::charge)
                           : canvas.font().fitted(charge.label, canvas.px(260), canvas.px(lettering.size));
    if (const auto rect = canvas.place_beside(at, radius, canvas.tag_size(text, lettering)))
      canvas.tag(*rect, std::move(text), lettering);
  });
}

}  // namespace efield
