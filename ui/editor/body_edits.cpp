#include "ui/editor/body_edits.hpp"

#include <algorithm>
#include <numbers>

#include "figure/layers/body_layer.hpp"
#include "physics/bodies/contact.hpp"
#include "ui/input/picking.hpp"

namespace efield {

std::vector<ShapeHandle> handles_of(const Body& body, const FigureSpec& spec) {
  return body.shape.handles(60 * spec.style.scale * spec.viewport.pixel_size());
}

std::optional<BodyId> body_at(const World& world, const FigureSpec& spec, Point at, double reach) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const glm::dvec3 point = world.constants.project_for_law(spec.viewport.to_world(at));
  std::optional<BodyId> nearest, solid;
  double least = reach * spec.viewport.pixel_size();
  for (const Body& body : world.bodies) {
    // A flat body is drawn the same in every viewing plane.
    const Bounds box = body.shape.bounds();
    const double z = box.size().z > 0 ? point.z : box.low.z;
    const double distance = glm::length(body.shape.offset_to({point.x, point.y, z}));
    if (distance <= least) least = distance, nearest = body.id;
    // A body that fills the view is picked only by its outline, so that dragging inside it still pans.
    if (body.shape.contains(point, world.constants.law) && box.extent() < 2 * spec.viewport.view.height)
      solid = body.id;
  }
  // A region is picked only by its edge, since it is mostly a place for other things.
  for (const Body& region : world.regions) {
    const double distance = glm::length(region.shape.offset_to({point.x, point.y, 0}));
    if (distance < least) least = distance, nearest = region.id;
  }
  for (const Wire wire : world.wires) {
    if (!nearest && glm::distance(course_of(wire, world).nearest(point), glm::dvec2(point)) < least)
      nearest = wire.from;
  }
  return nearest ? nearest : solid;
}

void stop_at_contact(Body& body, const World& world, const FigureSpec& spec) {
  constexpr double kReach = 40;
  if (!body.is_conductor()) return;
  body.shape.shift(shift_to_contact(body, world.bodies, world.constants.law,
                                    kReach * spec.style.scale * spec.viewport.pixel_size()));
}

Body reshaped(const Body& body, const BodyGrip& grip, bool just_placed, glm::dvec2 from, glm::dvec2 to,
              const FigureSpec& spec) {
  const Drag drag{from, to, [&](glm::dvec2 point) { return snapped(point, spec); },
                  4 * spec.viewport.pixel_size()};
  Body changed = body;
  if (just_placed) {
    changed.shape.span(drag);
  } else if (grip.handle) {
    changed.shape.drag_handle(grip.handle->id, drag);
  } else {
    const glm::dvec2 origin = body.shape.outline().origin();
    changed.shape.shift(drag.moved(origin) - origin);
  }
  return changed.shape.parameter_fault() ? body : changed;
}

void add_ground(Editor& editor) {
  BodyId id = 0;
  editor.edit("Add a ground", [&](World& world) {
    const Bounds box = bounds_of(world);
    const double size = box.extent(), x = box.centre().x, y = box.low.y - 0.3 * size;
    id = world.add_body({.shape = Segment{{x - 1.5 * size, y}, {x + 1.5 * size, y}},
                         .role = Role::conductor,
                         .potential = 0});
  });
  editor.select({.body = id});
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

glm::dvec3 constrained_by_link(const World& world, const Charge& from, glm::dvec3 target) {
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
