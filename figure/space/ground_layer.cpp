// What gives a sense of depth and direction in space: the ground, the axes, the walls.
#include <cmath>

#include "figure/layers/body_layer.hpp"
#include "figure/space/curves.hpp"
#include "figure/space/space_layers.hpp"
#include "figure/space/surfaces.hpp"

namespace efield {
namespace {

double ground_level(const SpaceScene& scene) {
  return scene.view().centre.y + scene.scales.ground * scene.view().height;
}

void draw_drop_line(DepthCanvas& space, glm::dvec3 from, double ground) {
  const Colour colour = space.theme().muted;
  const glm::dvec3 foot(from.x, ground, from.z);
  const int dashes = static_cast<int>(std::fmin(std::abs(from.y - ground) / space.metres(8), 200));
  for (int i = 0; i < dashes; ++i)
    draw_straight(space, glm::mix(foot, from, 1.0 * i / dashes), glm::mix(foot, from, (i + 0.5) / dashes),
                  {colour.faded(0.8), 1.1});
  std::vector<glm::dvec3> ring;
  for (int degrees = 0; degrees <= 360; degrees += 30) {
    const glm::dvec2 out = space.metres(6) * RigidMotion::turn({0, 0}, degrees).x_axis;
    ring.push_back(foot + glm::dvec3(out.x, 0, out.y));
  }
  draw_curve(space, ring, {colour, 1.3});
}

}  // namespace

void draw_ground(DepthCanvas& space, const SpaceScene& scene) {
  constexpr std::size_t kMostDropLines = 12;
  const double spacing = grid_spacing(scene.spec.viewport, 0.7 * scene.spec.style.scale),
               ground = ground_level(scene);
  const glm::dvec3 half = 0.44 * space.region().size(), centre = scene.view().centre;
  const glm::dvec3 low = spacing * glm::round((centre - half) / spacing),
                   high = spacing * glm::round((centre + half) / spacing);
  const glm::ivec3 squares(glm::min(glm::round((high - low) / spacing), 100.0));
  const Pen pen{space.theme().muted.faded(0.26), 1};
  for (int i = 0; i <= squares.x; ++i)
    draw_straight(space, {low.x + i * spacing, ground, low.z}, {low.x + i * spacing, ground, high.z}, pen);
  for (int i = 0; i <= squares.z; ++i)
    draw_straight(space, {low.x, ground, low.z + i * spacing}, {high.x, ground, low.z + i * spacing}, pen);

  const World& world = scene.world();
  if (!scene.has(Layer::charges) || world.charges.size() + world.bodies.size() > kMostDropLines) return;
  for (const Charge& charge : world.charges) {
    if (!scene.charges.is_hidden(charge)) draw_drop_line(space, charge.position, ground);
  }
  for (const Body& body : shown_bodies(space.canvas(), world.bodies)) {
    if (!body.shape.is<Plane>()) draw_drop_line(space, body.shape.bounds().centre(), ground);
  }
}

void draw_axes(DepthCanvas& space, const SpaceScene& scene) {
  const Bounds& region = space.region();
  const double spacing = grid_spacing(scene.spec.viewport, scene.spec.style.scale);
  const Colour colour = space.theme().muted;
  for (int axis = 0; axis < 3; ++axis) {
    const auto at = [axis](double along) { return along * glm::dmat3(1)[axis]; };
    draw_solid_arrow(space, at(region.low[axis]), at(region.high[axis]), {colour, 1.2});
    const double first = std::ceil(region.low[axis] / spacing);
    for (int i = 0; i < 100 && (first + i + 0.2) * spacing < region.high[axis]; ++i)
      space.add_ball(at((first + i) * spacing), space.canvas().px(2.2), colour);
  }
}

void draw_surroundings(DepthCanvas& space, const SpaceScene& scene) {
  const World& world = scene.world();
  const Bounds& region = space.region();
  const Theme& theme = space.theme();
  if (const auto& walls = world.motion.walls) {
    // They are open along z, so the box has no ends.
    const Polygon outline{
        {walls->low, {walls->high.x, walls->low.y}, walls->high, {walls->low.x, walls->high.y}}};
    const GridSettings settings{region_of(scene.view(), glm::dvec3(0.3)), cell_within(region), 0, true};
    draw_surface(space, mesh_of(grids_of(outline, false, settings)), std::array{theme.muted.faded(0.1)},
                 {.edge = {theme.ink.faded(0.7), 1.4}});
  }
  if (world.uniform.bz == 0 || !scene.spec.concealed.shows_value(kUniformFields)) return;
  for (const double side : {-0.3, -0.1, 0.1, 0.3}) {
    const glm::dvec3 middle(region.centre().x + side * region.size().x, ground_level(scene),
                            region.centre().z);
    const glm::dvec3 half(0, 0, std::copysign(0.3, world.uniform.bz) * region.size().z);
    draw_solid_arrow(space, middle - half, middle + half, {mixed(theme.background, theme.muted, 0.8), 2.4});
    const Projected label = space.project(middle + 1.08 * half);
    const double size = space.canvas().px(14);
    space.add(label.depth, is_behind_slice(label.height),
              Text{glm::round(label.at + size * Point(-0.38, 0.36)), "B", size, Weight::bold, theme.muted});
  }
}

void draw_triad(Canvas& canvas) {
  const Rect area = canvas.free_area();
  if (canvas.viewport().view.is_xy() || area.size().x < canvas.px(200) || area.size().y < canvas.px(200))
    return;
  const Point origin = area.high - canvas.px(44);
  const bool is_landscape = canvas.viewport().view.camera.mode == ViewMode::landscape;
  const glm::dvec3 normal = canvas.projection().slice_axes().towards;
  const Colour colour = canvas.theme().muted;
  canvas.reserve(Rect::around(origin, Point(canvas.px(88))));
  const auto draw = [&](glm::dvec3 axis, const char* name) {
    const Point along = canvas.projection().direction(axis);
    if (glm::length(along) < 0.2) return;
    canvas.arrow(origin, origin + canvas.px(30) * along, {colour, 1.4});
    canvas.text(origin + canvas.px(30) * along + canvas.px(9) * glm::normalize(along), name,
                {canvas.theme().ink, 13}, Align::centre);
  };
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 axis = glm::dmat3(1)[i];
    draw(is_landscape ? axis - glm::dot(axis, normal) * normal : axis, std::array{"x", "y", "z"}[i]);
  }
  if (is_landscape) draw(normal, "V");
}

}  // namespace efield
