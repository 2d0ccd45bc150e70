#include "ui/editor/group_edits.hpp"

#include <glm/trigonometric.hpp>

namespace efield {

Bounds bounds_of(const Selection& selection, const World& world) {
  Bounds box{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  for (const ChargeId id : selection.charges) box.include(world.find(id)->position);
  for (const BodyId id : selection.bodies) {
    const Bounds own = world.find_body(id)->shape.bounds();
    box.include(own.low), box.include(own.high);
  }
  return box;
}

void move_selected(const Selection& selection, const World& from, const RigidMotion& motion, World& to) {
  for (const ChargeId id : selection.charges) {
    const Charge before = *from.find(id);
    Charge& charge = to.charges.edit(to.index_of(id).value());
    charge.position = motion.moved(before.position), charge.velocity = motion.turned(before.velocity);
  }
  for (const BodyId id : selection.bodies) {
    Shape shape = from.find_body(id)->shape;
    RigidMotion own = motion;
    if (from.find_body(id)->is_region()) own.rise = 0;
    shape.move(own);
    to.edit_body(id).shape = std::move(shape);
  }
}

void flip_selection(Editor& editor) {
  editor.edit("Flip", [&](World& world) {
    for (const ChargeId id : editor.selection().charges)
      world.charges.edit(world.index_of(id).value()).q *= -1;
    for (const BodyId id : editor.selection().bodies) {
      Body& body = world.edit_body(id);
      body.q = 0 - body.q, body.density = 0 - body.density;
      if (body.potential) body.potential = 0 - *body.potential;
    }
  });
}

bool can_turn(const Selection& selection, const World& world) {
  const auto id = selection.body();
  if (!id) return selection.charges.size() + selection.bodies.size() > 1;
  const Shape& shape = world.find_body(*id)->shape;
  const auto profile = shape.profile();
  return !shape.is<Ball>() && !(profile && glm::dvec2(profile->axis) == glm::dvec2(0));
}

// The mean of the objects' own middles stays put as they turn, which the middle of their bounds does not.
glm::dvec2 pivot_of(const Selection& selection, const World& world) {
  glm::dvec2 sum(0);
  for (const ChargeId id : selection.charges) sum += glm::dvec2(world.find(id)->position);
  for (const BodyId id : selection.bodies) {
    const Shape& shape = world.find_body(id)->shape;
    const auto profile = shape.profile();
    const Outline outline = shape.outline();
    if (profile || outline.corners.empty()) {
      sum += profile ? glm::dvec2(profile->centre) : outline.origin();
      continue;
    }
    for (const glm::dvec2 corner : outline.corners)
      sum += corner / static_cast<double>(outline.corners.size());
  }
  return sum / static_cast<double>(selection.charges.size() + selection.bodies.size());
}

void turn_selection(Editor& editor, double degrees) {
  editor.edit("Turn", [&](World& world) {
    move_selected(editor.selection(), World(world),
                  RigidMotion::turn(pivot_of(editor.selection(), world), degrees), world);
  });
}

std::optional<TurnHandle> turn_handle(const Editor& editor, const FigureSpec& spec) {
  const SnapshotPtr snapshot = editor.snapshot();
  const Selection& selection = editor.selection();
  if (!spec.viewport.view.is_xy() || selection.bodies.empty() ||
      selection.charges.size() > kLargestSmallScene || !can_turn(selection, snapshot->world))
    return std::nullopt;
  const Point foot = spec.viewport.to_pixel(
      glm::dvec2{pivot_of(selection, snapshot->world).x, bounds_of(selection, snapshot->world).high.y});
  return TurnHandle{foot - Point(0, 58 * spec.style.scale), foot - Point(0, 10 * spec.style.scale)};
}

RigidMotion turn_between(glm::dvec2 pivot, glm::dvec2 from, glm::dvec2 to, bool in_steps) {
  constexpr double kStep = 15, kCatch = 3;
  const double degrees =
      glm::degrees(std::atan2(cross(from - pivot, to - pivot), glm::dot(from - pivot, to - pivot)));
  const double stepped = kStep * std::round(degrees / kStep);
  return RigidMotion::turn(pivot, in_steps || std::abs(degrees - stepped) < kCatch ? stepped : degrees);
}

}  // namespace efield
