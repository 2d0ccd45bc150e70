// Trails, forces and velocities in space.
#include <algorithm>

#include "figure/space/curves.hpp"
#include "figure/space/space_layers.hpp"

namespace efield {
namespace {

/// `vector` is in units of kForceArrowLength. An arrow that had to be shortened is dashed.
void draw_vector(DepthCanvas& space, const SpaceScene& scene, const Charge& charge, glm::dvec3 vector,
                 Pen pen) {
  const double size = glm::length(vector);
  if (!(size > 0.02) || charge.pivot || scene.charges.is_hidden(charge)) return;
  if (size > kLongestForceArrow) pen.dash = 9;
  const glm::dvec3 along = vector / size, from = charge.position + scene.charges.radius(charge) *
                                                                       scene.spec.viewport.pixel_size() *
                                                                       along;
  draw_solid_arrow(space, from,
                   from + space.metres(kForceArrowLength) * std::min(size, kLongestForceArrow) * along, pen);
}

}  // namespace

void draw_space_trails(DepthCanvas& space, const Snapshot& snapshot, const Recording& recording) {
  for (const Trail& trail : recording.trails()) {
    const Charge& charge = snapshot.world.charges[trail.charge_index];
    if (space.canvas().hides(Thing::charge(charge.id))) continue;
    std::vector<glm::dvec3> points;
    for (const Trail::Point& point : trail.points) {
      if (point.time <= snapshot.time &&
          (points.empty() || glm::distance(points.back(), point.position) > space.metres(2)))
        points.push_back(point.position);
    }
    points.push_back(charge.position);
    draw_curve(space, points,
               {space.theme().series[charge.q < 0 ? 1 : 0], recording.trails().size() > 12 ? 2.0 : 3.4},
               CurveLook::tube);
  }
}

void draw_space_forces(DepthCanvas& space, const SpaceScene& scene) {
  const Theme& theme = space.theme();
  for (const Force& force : scene.geometry.forces) {
    const Charge *on = scene.world().find(force.on),
                 *from = force.from ? scene.world().find(*force.from) : nullptr;
    if (on == nullptr || (force.from && from == nullptr)) continue;
    draw_vector(space, scene, *on, force.newtons / scene.scales.force,
                from != nullptr ? Pen{theme.series[from->q < 0 ? 1 : 0], 2.2} : Pen{theme.force, 4.4});
  }
}

std::optional<double> draw_velocities(DepthCanvas& space, const SpaceScene& scene) {
  constexpr std::size_t kMostArrows = 50;
  const World& world = scene.world();
  if (world.charges.size() > kMostArrows || !(scene.spec.snapshot->top_speed > 0)) return std::nullopt;
  const double scale = round_up_125(0.7 * scene.spec.snapshot->top_speed);
  for (const Charge& charge : world.charges) {
    if (!charge.fixed)
      draw_vector(space, scene, charge, charge.velocity / scale, {space.theme().instrument, 2.2});
  }
  return scale;
}

}  // namespace efield
