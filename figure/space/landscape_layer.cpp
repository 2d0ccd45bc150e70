// The landscape: V over the slice, as a height.
#include <algorithm>

#include "figure/layers/body_layer.hpp"
#include "figure/layers/body_sections.hpp"
#include "figure/space/curves.hpp"
#include "figure/space/space_layers.hpp"
#include "figure/space/surfaces.hpp"

namespace efield {
namespace {

std::vector<glm::dvec3> in_world(const DepthCanvas& space, std::span<const glm::dvec2> points) {
  std::vector<glm::dvec3> lifted;
  lifted.reserve(points.size());
  for (const glm::dvec2 point : points) lifted.push_back(space.canvas().projection().from_slice(point));
  return lifted;
}

void draw_relief(DepthCanvas& space, const Relief& relief, const FieldImage& image) {
  // Lifted from the background, which the middle of the colour map matches, so that its slopes can be shaded.
  const Theme& theme = space.theme();
  std::vector<Colour> colours;
  for (const double volts : relief.potentials()) {
    const double share = image.map != nullptr ? std::clamp(image.share(volts), 0.0, 1.0) : 0.5;
    colours.push_back(
        mixed(theme.potential[static_cast<std::size_t>(255 * share)], lighter(theme.muted, 0.5), 0.16));
  }
  draw_surface(space, relief.mesh(), colours,
               {.edge = {theme.muted.faded(0.8), 1.1}, .contrast = 0.8, .has_two_sides = true});
}

void draw_sections(DepthCanvas& space, const SpaceScene& scene) {
  const World& world = scene.world();
  const Theme& theme = space.theme();
  for (const Bodies* list : {&world.bodies, &world.regions}) {
    for (const Body& body : shown_bodies(space.canvas(), *list)) {
      const Colour other = body.is_dielectric() ? theme.dielectric : lighter(theme.muted, 0.3);
      const Pen pen{body.is_charged() ? colour_of_charge(theme, body.charge_of_content()) : other,
                    body.is_charged() || body.is_conductor() ? 4.5 : 2};
      for (const auto& path : sections_in_slice(body, world.constants.law, scene.view()))
        draw_curve(space, in_world(space, path), pen, CurveLook::tube);
    }
  }
}

}  // namespace

void draw_landscape(DepthCanvas& space, const SpaceScene& scene, const FieldImage& colours) {
  const DerivedGeometry& geometry = scene.geometry;
  const Theme& theme = space.theme();
  if (scene.has(Layer::charges)) draw_sections(space, scene);
  if (!geometry.relief) return;
  draw_relief(space, *geometry.relief, colours);
  if (const auto& walls = scene.world().motion.walls; walls && scene.view().slice == Orientation{}) {
    const auto [low, high] = *walls;
    draw_curve(
        space,
        in_world(space, std::array{low, glm::dvec2(high.x, low.y), high, glm::dvec2(low.x, high.y), low}),
        {theme.ink, 3});
  }
  if (geometry.view.slice != scene.view().slice) return;
  if (geometry.contours) {
    for (const Contour& contour : *geometry.contours)
      draw_curve(space, in_world(space, contour.points), {theme.contour, 1.2});
  }
  if (geometry.lines) {
    for (const FieldLine& line : geometry.lines->lines)
      draw_space_line(space, {line.from, line.to, line.start, line.end, in_world(space, line.points)},
                      {theme.line.faded(0.8), 1.2});
  }
  if (geometry.arrows) {
    std::vector<FieldArrow> arrows = *geometry.arrows;
    const glm::dvec3 normal = space.canvas().projection().slice_axes().towards;
    for (FieldArrow& arrow : arrows) arrow.field -= glm::dot(arrow.field, normal) * normal;
    draw_space_arrows(space, arrows, space.metres(42), scene.scales);
  }
}

}  // namespace efield
