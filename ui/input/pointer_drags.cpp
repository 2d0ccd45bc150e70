// What each of the pointer's gestures does as it moves.
#include "ui/editor/conductor_edits.hpp"
#include "ui/input/pointer.hpp"

namespace efield {

void Pointer::move() {
  if (!moved_ && glm::distance(position_, pressed_at_) < kDragThreshold) return;
  moved_ = true;
  if (const auto* view = std::get_if<MoveView>(&gesture_)) return move_view(*view);
  editor_.simulation().set_detail(Detail::draft);

  if (const auto* charges = std::get_if<MoveCharges>(&gesture_)) move_charges(*charges, glm::dvec3(0));
  if (const auto* instrument = std::get_if<MoveInstrument>(&gesture_)) move_instrument(*instrument);
  if (const auto* thrown = std::get_if<Throw>(&gesture_)) throw_charge(*thrown);
  if (const auto* held = std::get_if<MoveBody>(&gesture_)) move_body(*held);
  if (const auto* group = std::get_if<MoveGroup>(&gesture_)) move_group(*group);
}

void Pointer::move_view(const MoveView& gesture) {
  constexpr double kDegreesPerUnit = 0.35;
  FigureSpec start = spec();
  View& view = start.viewport.view = gesture.from;
  const Point pixels = position_ - pressed_at_, back(-pixels.x, pixels.y);
  if (gesture.knob) {
    view = with_slice_dragged(start, *gesture.knob, pixels);
  } else if (gesture.orbits) {
    view.camera.turn(kDegreesPerUnit * back.x / start.style.scale,
                     kDegreesPerUnit * back.y / start.style.scale);
  } else {
    view.pan(back * start.viewport.pixel_size());
  }
  editor_.view() = view;
}

void Pointer::move_group(const MoveGroup& gesture) {
  const FigureSpec now = spec();
  const RigidMotion motion =
      gesture.pivot ? turn_between(*gesture.pivot, pressed_in_world_, reached(), now.display.snap)
                    : RigidMotion::along(guide_.moved(glm::dvec3(0), dragged(), now));
  editor_.edit(gesture.pivot ? "Turn" : "Move",
               [&](World& world) { move_selected(gesture.selection, gesture.from, motion, world); });
}

// Only the shape comes from the start of the drag, since a conductor's charge changes as it touches others.
void Pointer::move_body(const MoveBody& gesture) {
  const FigureSpec now = spec();
  Body body = *editor_.selected_body();
  // A shape's own handles and its first sizing work in x and y.
  if (now.viewport.view.is_xy() || (gesture.just_placed && now.viewport.view.slice == Orientation{})) {
    body.shape =
        reshaped(gesture.from, gesture.grip, gesture.just_placed, pressed_in_world_, reached(), now).shape;
  } else {
    body.shape = gesture.from.shape;
    const glm::dvec3 middle = body.shape.bounds().centre(),
                     shift = guide_.moved(middle, dragged(), now) - middle;
    body.shape.move({.shift = shift, .rise = body.is_region() ? 0 : shift.z});
  }
  constexpr double kFlushReach = 10;
  if (!gesture.grip.handle && !gesture.just_placed)
    stop_at_contact(body, editor_.snapshot()->world, now, kFlushReach);
  editor_.edit_body(gesture.name, body);
}

// While paused, a dragged charge keeps its velocity, so that an orbit can be adjusted. While playing, it
// takes `velocity`, which is the pointer's on release.
void Pointer::move_charges(const MoveCharges& gesture, glm::dvec3 velocity) {
  const glm::dvec3 target = guide_.moved(gesture.grabbed, dragged(), spec());
  std::vector<Charge> charges = gesture.from;
  for (Charge& charge : charges) {
    for (int i = 0; i < 3; ++i) {
      if (target[i] != gesture.grabbed[i])
        charge.position[i] = target[i] + (charge.position[i] - gesture.grabbed[i]);
    }
    if (editor_.simulation().playing() && !charge.fixed) charge.velocity = velocity;
  }
  if (charges.size() == 1)
    charges[0].position =
        constrained_by_link(editor_.snapshot()->world, gesture.from[0], charges[0].position);
  editor_.drag(std::move(charges));
}

void Pointer::move_instrument(const MoveInstrument& gesture) {
  const FigureSpec now = spec();
  const double z = now.viewport.view.slice_centre().z;
  Instrument moved = gesture.from;
  auto [a, b] = moved.ends(z);
  Grip::Part part = gesture.grip.part;
  if (gesture.just_placed && moved.has_radius()) part = Grip::Part::radius;
  if (gesture.just_placed && moved.point_count() == 2)
    a = snapped_in_slice(pressed_in_world_, now), b = pressed_in_world_, part = Grip::Part::b;
  switch (part) {
    case Grip::Part::whole:
      moved.shift(guide_.moved(a, dragged(), now) - a, z);
      break;
    case Grip::Part::a:
      moved.set_ends({guide_.moved(a, dragged(), now), b}, z);
      break;
    case Grip::Part::b:
      moved.set_ends({a, guide_.moved(b, dragged(), now)}, z);
      break;
    case Grip::Part::radius: {
      const double pixel = now.viewport.pixel_size();
      moved.radius = std::max(snapped({pixel * glm::distance(position_, projection().to_pixel(a)), 0}, now).x,
                              4 * pixel);
      break;
    }
    case Grip::Part::plot:
      moved.plot_position =
          glm::clamp(moved.plot_position + (position_ - pressed_at_) / gesture.grip.travel, 0.0, 1.0);
      break;
  }
  editor_.annotate(gesture.name, [&](Annotations& annotations) {
    annotations.instruments[gesture.grip.instrument] = moved;
  });
}

void Pointer::throw_charge(const Throw& gesture) {
  const FigureSpec now = spec();
  editor_.edit_selected(gesture.name, [&](Charge& charge) {
    const bool on_marker =
        glm::distance(projection().to_pixel(charge.position), position_) < 16 * now.style.scale;
    const Axes axes = now.viewport.view.slice.axes();
    const glm::dvec2 reach = on_marker ? glm::dvec3(0) : axes.to_local(reached() - charge.position);
    charge.velocity = axes.to_world({reach / gesture.seconds, axes.to_local(charge.velocity).z});
  });
}

}  // namespace efield
