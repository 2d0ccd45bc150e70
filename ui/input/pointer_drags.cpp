// What each of the pointer's gestures does as it moves.
#include "ui/editor/conductor_edits.hpp"
#include "ui/editor/instrument_edits.hpp"
#include "ui/input/pointer.hpp"

namespace efield {

void Pointer::move() {
  if (!moved_ && glm::distance(position_, pressed_at_) < kDragThreshold) return;
  moved_ = true;
  if (const auto* view = std::get_if<MoveView>(&gesture_)) return move_view(*view);
  editor_.simulation().set_detail(Detail::draft);

  if (const auto* charges = std::get_if<MoveCharges>(&gesture_)) move_charges(*charges, glm::dvec3(0));
  if (auto* instrument = std::get_if<MoveInstrument>(&gesture_)) move_instrument(*instrument);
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

void Pointer::move_instrument(MoveInstrument& gesture) {
  const bool spans = gesture.just_placed && (gesture.from.point_count() > 1 || gesture.from.has_radius());
  const Instrument moved = spans ? spanned(gesture) : regripped(gesture);
  editor_.edit_markup(gesture.name,
                      [&](Markup& markup) { markup.instruments[gesture.grip.instrument] = moved; });
}

// An instrument that was just placed reaches from the press to the pointer.
Instrument Pointer::spanned(MoveInstrument& gesture) const {
  const FigureSpec now = spec();
  Instrument moved = gesture.from;
  if (moved.point_count() == 1) return regripped({{}, {.part = Grip::Part::radius}, moved});
  if (moved.kind == InstrumentKind::gauss_outline) {
    constexpr double kSide = 24;
    std::vector<glm::dvec3>& drawn = gesture.drawn;
    if (drawn.empty()) drawn = {pressed_in_world_};
    if (glm::distance(projection().to_pixel(drawn.back()), position_) > kSide * now.style.scale)
      drawn.push_back(reached());
    std::vector<glm::dvec3> corners;
    for (std::size_t i = 0; i < drawn.size(); i += 1 + (drawn.size() - 1) / kMaxOutlineCorners)
      corners.push_back(drawn[i]);
    if (corners.size() >= 3) moved.set_points(corners, now.viewport.view.slice_centre().z);
    return moved;
  }
  moved.anchors = {};
  move_point(moved, 0, snapped_in_slice(pressed_in_world_, now), now, projection(), pressed_at_);
  move_point(moved, 1, guide_.moved(pressed_in_world_, dragged(), now), now, projection(), position_);
  if (moved.kind == InstrumentKind::angle) open_angle(moved, now.viewport.view);
  return moved;
}

Instrument Pointer::regripped(const MoveInstrument& gesture) const {
  const FigureSpec now = spec();
  const Grip& grip = gesture.grip;
  const double z = now.viewport.view.slice_centre().z, pixel = now.viewport.pixel_size();
  Instrument moved = gesture.from;
  const auto [a, b] = moved.ends(z);
  const Side axis{projection().to_pixel(a), projection().to_pixel(moved.point_count() > 1 ? b : a)};
  const Point along = direction_between(axis.from, axis.to);
  switch (grip.part) {
    case Grip::Part::whole:
      if (moved.kind == InstrumentKind::dimension && moved.is_anchored()) {
        moved.offset += cross(along, position_ - pressed_at_) / now.style.scale;
      } else {
        moved.shift(guide_.moved(a, dragged(), now) - a, z);
        attach_whole(moved, now, projection(), position_);
      }
      break;
    case Grip::Part::point: {
      // The grip of an attached point lies beside the thing.
      const bool is_attached = grip.point < moved.anchors.size() && moved.anchors[grip.point] && !guide_.axis;
      move_point(
          moved, grip.point,
          guide_.moved(is_attached ? pressed_in_world_ : moved.points(z).at(grip.point), dragged(), now), now,
          projection(), position_);
      break;
    }
    case Grip::Part::radius: {
      const double pixels = axis.length() > 1 ? std::abs(cross(along, position_ - axis.from))
                                              : glm::distance(position_, axis.from);
      moved.radius = std::max(snapped({pixel * pixels, 0}, now).x, 4 * pixel);
      break;
    }
    case Grip::Part::plot:
      moved.plot_position =
          glm::clamp(moved.plot_position + (position_ - pressed_at_) / grip.travel, 0.0, 1.0);
      break;
    case Grip::Part::cursor: {
      const Side rail{grip.rail[0], grip.rail[1]};
      const double share =
          std::min(glm::distance(rail.from, rail.nearest(position_)) / std::max(rail.length(), 1.0), 1.0);
      moved.plot.cursor = grip.is_logarithmic ? std::pow(kLogProfileSpan, share - 1) : share;
      break;
    }
  }
  return moved;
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
