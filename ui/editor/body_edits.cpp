#include "ui/editor/body_edits.hpp"

#include <algorithm>
#include <numbers>

#include "ui/input/picking.hpp"

namespace efield {

using Part = BodyGrip::Part;

std::vector<BodyGrip> handles_of(const World& world, std::size_t index, const FigureSpec& spec) {
  const Body& body = world.bodies[index];
  std::vector<BodyGrip> handles;
  const auto add = [&](Part part, std::size_t point, glm::dvec2 at) {
    handles.push_back({index, part, point, spec.viewport.to_pixel(at)});
  };
  for (const double radius : body.radii())
    add(radius < body.radius ? Part::inner_radius : Part::radius, 0,
        body.points[0] + radius / std::numbers::sqrt2);
  for (std::size_t i = 0; i < body.points.size() && !body.is_circle(); ++i) {
    add(Part::point, i, body.points[i]);
    const bool has_room = body.side(i).length() > 60 * spec.style.scale * spec.viewport.pixel_size();
    if (body.outline == Outline::polygon && has_room && body.points.size() < kMaxCorners)
      add(Part::new_corner, i, body.side(i).at(0.5));
  }
  return handles;
}

std::optional<std::size_t> body_at(const World& world, const FigureSpec& spec, Point at, double reach) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const glm::dvec3 point = world.constants.project_for_law(spec.viewport.to_world(at));
  std::optional<std::size_t> nearest, solid;
  double least = reach * spec.viewport.pixel_size();
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& body = world.bodies[i];
    // Only a sphere shows otherwise in another plane.
    const bool is_sphere = body.conducting && body.is_circle();
    const double distance = glm::length(body.offset_to({point.x, point.y, is_sphere ? point.z : 0}));
    if (distance <= least) least = distance, nearest = i;
    // One that fills the view must leave something to pan by.
    if (body.embeds(point, world.constants.law) && body.radius < spec.viewport.view.height) solid = i;
  }
  return nearest ? nearest : solid;
}

Body reshaped(Body body, const BodyGrip& grip, bool anew, glm::dvec2 from, glm::dvec2 to,
              const FigureSpec& spec) {
  const Body before = body;
  const double least = 4 * spec.viewport.pixel_size();
  const double radius = std::max(snapped({glm::distance(to, body.points[0]), 0}, spec).x, least);
  const glm::dvec2 start = snapped(from, spec), end = snapped(to, spec);
  if (anew && body.is_circle()) {
    body.inner_radius *= radius / body.radius;
    body.radius = radius;
  } else if (anew) {
    body.points = body.outline == Outline::segment
                      ? std::vector{start, end}
                      : std::vector{start, {end.x, start.y}, end, {start.x, end.y}};
  } else if (grip.part == Part::whole) {
    body.shift(snapped(body.points[0] + to - from, spec) - body.points[0]);
  } else if (grip.part == Part::point) {
    body.points[grip.point] = snapped(body.points[grip.point] + to - from, spec);
  } else if (grip.part == Part::new_corner) {
    body.points.insert(body.points.begin() + static_cast<std::ptrdiff_t>(grip.point) + 1, end);
  } else if (grip.part == Part::radius) {
    body.radius = std::max(radius, body.inner_radius + least);
  } else {
    body.inner_radius = std::min(radius, std::max(body.radius - least, 0.5 * body.radius));
  }
  // A segment with no length could not be saved.
  return body.outline == Outline::segment && body.points[0] == body.points[1] ? before : body;
}

void add_ground(Editor& editor) {
  std::size_t index = 0;
  editor.edit("Add a ground", [&](World& world) {
    const Bounds box = bounds_of(world);
    const double size = box.extent(), x = box.centre().x, y = box.low.y - 0.3 * size;
    index = world.add_body(
        {.conducting = true, .points = {{x - 1.5 * size, y}, {x + 1.5 * size, y}}, .potential = 0});
  });
  editor.select({.body = index});
}

bool is_link_selected(const Editor& editor) {
  const std::vector<ChargeId>& ids = editor.selection().charges;
  return ids.size() == 2 && std::ranges::any_of(editor.snapshot()->world.links,
                                                [&](Link link) { return link.joins(ids[0], ids[1]); });
}

void toggle_link(Editor& editor) {
  const Link pair{editor.selection().charges.at(0), editor.selection().charges.at(1)};
  editor.edit(is_link_selected(editor) ? "Unlink" : "Link", [&](World& world) {
    if (std::erase_if(world.links, [&](Link link) { return link.joins(pair.from, pair.to); }) == 0)
      world.add_link(pair);
  });
}

glm::dvec3 swung(const World& world, const Charge& from, glm::dvec3 target) {
  for (const Link link : world.links) {
    if (from.fixed || (link.from != from.id && link.to != from.id)) continue;
    const Charge& pivot = *world.find(link.from == from.id ? link.to : link.from);
    const glm::dvec2 centre = pivot.position, towards = glm::dvec2(target) - centre;
    if (pivot.fixed && towards != glm::dvec2(0))
      return {centre + glm::distance(glm::dvec2(from.position), centre) * glm::normalize(towards), target.z};
  }
  return target;
}

}  // namespace efield
