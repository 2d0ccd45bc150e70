#include "ui/editor/body_edits.hpp"

#include <algorithm>
#include <numbers>

#include "figure/layers/body_layer.hpp"
#include "physics/bodies/contact.hpp"
#include "scene/presets.hpp"
#include "ui/editor/group_edits.hpp"
#include "ui/input/picking.hpp"

namespace efield {
namespace {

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
  if (!spec.viewport.view.is_xy()) return {};
  return body.shape.handles(60 * spec.style.scale * spec.viewport.pixel_size());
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

bool hang_selection(Editor& editor) {
  const bool lacks_gravity = editor.snapshot()->world.uniform.gravity == 0;
  editor.edit("Hang from a pivot", [&](World& world) {
    const std::vector<ChargeId>& ids = editor.selection().charges;
    const auto selected = std::ranges::find_if(ids, [&](ChargeId id) { return world.find(id)->pivot; });
    const Bounds box = bounds_of(editor.selection(), world);
    Charge added = make_charge(ChargePreset::pivot, world);
    added.position = box.centre();
    added.position.y = box.high.y + 0.3 * editor.view().height;
    const ChargeId pivot = selected != ids.end() ? *selected : world.add(added);
    for (const ChargeId id : ids) {
      if (world.find(id)->pivot) continue;
      world.add_link({pivot, id});
      world.charges.edit(world.index_of(id).value()).fixed = false;
    }
    if (lacks_gravity) world.uniform.gravity = 9.81;
  });
  return lacks_gravity;
}

const Charge* pivot_above(const World& world, const Charge& charge) {
  for (const Link link : world.links) {
    if (charge.fixed || (link.from != charge.id && link.to != charge.id)) continue;
    if (const Charge* other = world.find(link.from == charge.id ? link.to : link.from); other->fixed)
      return other;
  }
  return nullptr;
}

glm::dvec3 constrained_by_link(const World& world, const Charge& from, glm::dvec3 target) {
  const Charge* pivot = pivot_above(world, from);
  if (pivot == nullptr) return target;
  // A drag in a plane of constant z stays in it.
  const glm::dvec3 centre = pivot->position, free(1, 1, target.z == from.position.z ? 0 : 1),
                   towards = (target - centre) * free;
  if (towards == glm::dvec3(0)) return target;
  return glm::mix(target, centre + glm::length((from.position - centre) * free) * glm::normalize(towards),
                  free);
}

}  // namespace efield
