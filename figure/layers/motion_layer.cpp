#include <algorithm>

#include "figure/layers/layers.hpp"

namespace efield {

void draw_walls(Canvas& canvas, const Walls& walls) {
  canvas.outline({canvas.to_pixel({walls.low.x, walls.high.y}), canvas.to_pixel({walls.high.x, walls.low.y})},
                 {canvas.theme().ink.faded(0.85), 3});
}

void draw_trails(Canvas& canvas, const Snapshot& snapshot, const Recording& recording) {
  constexpr std::size_t kShades = 6;
  for (const Trail& trail : recording.trails()) {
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

}  // namespace efield
