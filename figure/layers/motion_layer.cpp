#include <algorithm>

#include "figure/layers/layers.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

void draw_walls(Canvas& canvas, const Walls& walls) {
  canvas.outline({canvas.to_pixel(glm::dvec2(walls.low.x, walls.high.y)),
                  canvas.to_pixel(glm::dvec2(walls.high.x, walls.low.y))},
                 {canvas.theme().ink.faded(0.85), 3});
}

void draw_trails(Canvas& canvas, const Snapshot& snapshot, const Recording& recording) {
  constexpr std::size_t kShades = 6;
  for (const Trail& trail : recording.trails()) {
    if (canvas.hides(Thing::charge(snapshot.world.charges[trail.charge_index].id))) continue;
    std::vector<Point> points;
    for (const Trail::Point& point : trail.points) {
      const Point pixel = canvas.to_pixel(point.position);
      if (point.time <= snapshot.time && (points.empty() || glm::distance(points.back(), pixel) > 1.5))
        points.push_back(pixel);
    }
    points.push_back(canvas.to_pixel(snapshot.world.charges[trail.charge_index].position));
    const Colour colour = canvas.theme().series[snapshot.world.charges[trail.charge_index].q < 0 ? 1 : 0];
    const std::size_t last = points.size() - 1;
    for (std::size_t shade = 0; shade < kShades; ++shade) {
      const std::size_t from = last * shade / kShades;
      const std::size_t to = last * (shade + 1) / kShades;
      canvas.path(std::span(points).subspan(from, to - from + 1),
                  {colour.faded(0.35 + 0.13 * static_cast<double>(shade)), 2.2});
    }
  }
}

void label_landings(Canvas& canvas, const ChargesInView& charges) {
  constexpr std::size_t kMostLandings = 12;
  const Snapshot& snapshot = *charges.snapshot();
  if (snapshot.landings.size() > kMostLandings) return;
  const TextStyle text_style{canvas.theme().ink, 13};
  for (const Landing& landing : snapshot.landings) {
    const Charge& charge = snapshot.world.charges[landing.charge_index];
    const Point at = canvas.to_pixel(charge.position);
    if (!canvas.concealed().shows_value(Thing::charge(charge.id))) continue;
    if (charge.position != landing.position || !canvas.viewport().shows(at)) continue;
    std::string text = "landed after " + format_quantity(landing.time, Dimension::time) + " at " +
                       format_quantity(glm::length(landing.velocity), Dimension::speed);
    if (const auto rect = canvas.place_beside(at, charges.radius(charge), canvas.tag_size(text, text_style)))
      canvas.tag(*rect, std::move(text), text_style);
  }
}

void mark_unresolved_pair(Canvas& canvas, const Snapshot& snapshot) {
  if (!snapshot.unresolved_pair) return;
  const Point at = canvas.to_pixel(snapshot.world.charges[snapshot.unresolved_pair->first].position);
  if (!canvas.viewport().shows(at)) return;
  const double radius = canvas.px(kFullMarkerRadius + 5);
  canvas.circle(at, radius, {canvas.theme().instrument, 2.4, 0, true});
  const TextStyle text_style{canvas.theme().ink, 13};
  const std::string text = "a close pair: its force may be off by " + snapshot.unresolved_pair->percent();
  const Point size = canvas.tag_size(text, text_style);
  const Rect below = Rect::around(at + Point(0, radius + size.y), size);
  canvas.tag(canvas.place_beside(at, radius, size).value_or(below), text, text_style);
}

}  // namespace efield
