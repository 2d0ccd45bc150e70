#include "ui/editor/body_edits.hpp"

#include <algorithm>
#include <numbers>

#include "figure/layers/body_layer.hpp"
#include "physics/bodies/contact.hpp"
#include "ui/input/picking.hpp"

namespace efield {
namespace {

double distance_to_section(const Shape& shape, glm::dvec2 point, double z) {
  double least = HUGE_VAL;
  for (const Outline& section : shape.sections(z, {point, 1})) {
    for (const Circle& circle : section.circles)
      least = std::min(least, std::abs(glm::distance(point, circle.centre) - circle.radius));
    for (const Side& side : section.sides())
      least = std::min(least, glm::distance(point, side.nearest(point)));
    if (section.corners.size() == 1) least = std::min(least, glm::distance(point, section.corners[0]));
  }
  return least;
}

/// The shortest shift, below `reach`, that puts a straight side of the body in line with a parallel side of a
/// neighbour. One of the two must be a dielectric.
glm::dvec2 shift_to_flush(const Body& body, const World& world, double reach) {
  const auto sides_of = [](const Body& of) {
    return of.shape.outline().corners.size() <= 16 ? anticlockwise_sides(of.shape.outline())
                                                   : std::vector<Side>();
  };
  std::optional<glm::dvec2> best;
  for (const Body& other : world.bodies) {
    if (other.id == body.id || other.is_charged() || !(body.is_dielectric() || other.is_dielectric()) ||
        !come_within(body, other, 10 * reach))
      continue;
    for (const Side& theirs : sides_of(other)) {
      for (const Side& own : sides_of(body)) {
        const double gap = glm::dot(own.normal(), theirs.from - own.from);
        if (std::abs(cross(own.normal(), theirs.normal())) < 1e-9 &&
            std::abs(gap) < (best ? glm::length(*best) : reach))
          best = gap * own.normal();
      }
    }
  }
  return best.value_or(glm::dvec2(0));
}

}  // namespace

std::vector<ShapeHandle> handles_of(const Body& body, const FigureSpec& spec) {
  return body.shape.handles(60 * spec.style.scale * spec.viewport.pixel_size());
}

std::optional<BodyId> body_at(const World& world, const FigureSpec& spec, Point at, double reach) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const glm::dvec3 point = world.constants.project_for_law(spec.viewport.to_world(at));
  std::optional<BodyId> nearest, solid;
  double least = reach * spec.viewport.pixel_size();
  for (const Body& body : world.bodies) {
    // A body that the plane misses is drawn all the same.
    const Bounds box = body.shape.bounds();
    const bool is_cut = body.shape.is<Plane>() || (point.z > box.low.z && point.z < box.high.z);
    const double distance = distance_to_section(body.shape, point, is_cut ? point.z : box.centre().z);
    if (distance <= least) least = distance, nearest = body.id;
    // A body that fills the view is picked only by its outline, so that dragging inside it still pans.
    if (body.contains(point, world.constants.law) && !body.shape.is<Plane>() &&
        box.size().y < 2 * spec.viewport.view.height &&
        (!solid || body.size() <= world.find_body(*solid)->size()))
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

void stop_at_contact(Body& body, const World& world, const FigureSpec& spec, double flush_reach) {
  constexpr double kReach = 40;
  if (body.is_charged() || body.is_region()) return;
  const double pixel = spec.style.scale * spec.viewport.pixel_size();
  body.shape.shift(shift_to_flush(body, world, flush_reach * pixel));
  body.shape.shift(shift_to_contact(body, world.bodies, world.constants.law, kReach * pixel));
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
    const glm::dvec2 origin =
        body.shape.profile() ? glm::dvec2(body.shape.profile()->centre) : body.shape.outline().origin();
    changed.shape.shift(drag.moved(origin) - origin);
  }
  return changed.shape.parameter_fault(body.role) ? body : changed;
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
  editor.select({.bodies = {id}});
}

void give_depth(Editor& editor) {
  editor.edit("Give a depth", [](World& world) {
    for (Body body : Bodies(world.bodies)) {
      const auto extrusion = body.shape.extrusion();
      if (!extrusion || extrusion->depth > 0 || (body.is_charged() && !extrusion->outline.closed)) continue;
      for (const ShapeParameter& parameter : body.shape.parameters()) {
        if (parameter.key == "depth") *parameter.value = round_down_125(bounds_of(world).extent());
      }
      world.replace_body(body);
    }
  });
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
