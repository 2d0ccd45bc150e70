#include "ui/input/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "ui/editor/conductor_edits.hpp"

namespace efield {
namespace {

constexpr double kDragThreshold = 3;
constexpr double kDoubleClickSeconds = 0.35;
constexpr double kZoomPerNotch = 1.25;
constexpr double kFingerSlack = 12;

}  // namespace

// The view may have changed since the picture was painted.
FigureSpec Pointer::spec() const {
  FigureSpec spec = scene_view_.spec();
  spec.viewport.view = editor_.view();
  return spec;
}

double Pointer::slack() const { return by_finger_ ? kFingerSlack * scene_view_.spec().style.scale : 0; }

Target Pointer::target() const {
  if (!in_picture()) return {};
  const FigureSpec now = spec();
  const ChargesInView& painted = scene_view_.charges_in_view();
  if (painted.snapshot() == editor_.snapshot() && painted.viewport() == now.viewport)
    return pick(editor_, now, scene_view_.drawing().grips, painted, position_, slack());
  ChargesInView unpainted;
  unpainted.update(editor_.snapshot(), now.viewport, now.style.scale);
  return pick(editor_, now, scene_view_.drawing().grips, unpainted, position_, slack());
}

std::optional<Rect> Pointer::selection_box() const {
  if (!std::holds_alternative<Enclose>(gesture_)) return std::nullopt;
  return Rect{glm::min(pressed_at_, position_), glm::max(pressed_at_, position_)};
}

bool Pointer::over_trash() const {
  const bool carrying =
      std::holds_alternative<MoveCharges>(gesture_) || std::holds_alternative<MoveInstrument>(gesture_) ||
      std::holds_alternative<MoveBody>(gesture_) || std::holds_alternative<MoveGroup>(gesture_);
  return carrying && moved_ && trash_ && trash_->contains(position_);
}

void Pointer::handle(const Event& event) {
  // A key may have deleted, rewound or replaced what was being dragged.
  const auto* charges = std::get_if<MoveCharges>(&gesture_);
  const bool lost_charges = charges != nullptr && charges->revision != editor_.revision();
  const auto* instrument = std::get_if<MoveInstrument>(&gesture_);
  const bool lost_instrument =
      instrument != nullptr && editor_.selection().instrument != instrument->grip.instrument;
  const auto* body = std::get_if<MoveBody>(&gesture_);
  const bool lost_body = body != nullptr && editor_.selection().body() != body->grip.body;
  const auto* group = std::get_if<MoveGroup>(&gesture_);
  const bool lost_group = group != nullptr && (editor_.selection().bodies != group->selection.bodies ||
                                               editor_.selection().charges != group->selection.charges);
  if (lost_charges || lost_instrument || lost_body || lost_group || document_ != editor_.document_number())
    end_gesture();

  if (event.type == Event::Type::leave) in_window_ = false;
  if (event.type == Event::Type::pinch) pinch(event);
  if (event.type != Event::Type::move && event.type != Event::Type::button &&
      event.type != Event::Type::wheel)
    return;
  by_finger_ = event.by_finger;
  if (event.position != position_) {
    velocity_ = (event.position - position_) / std::max(event.time - moved_at_, 1.0 / 120);
    moved_at_ = event.time;
    position_ = event.position;
    if (busy()) move();
  }
  in_window_ = spec().viewport.shows(position_);
  if (event.type == Event::Type::wheel && in_picture()) {
    editor_.view() = spec().viewport.zoomed(
        position_, std::pow(kZoomPerNotch, event.wheel * (event.modifiers.ctrl ? 5 : 1)));
    if (auto* pan = std::get_if<Pan>(&gesture_)) pan->from = editor_.view(), pressed_at_ = position_;
  }
  if (event.type != Event::Type::button) return;
  if (event.down && in_picture() && !busy()) press(event);
  if (!event.down && busy() && event.button == button_) release(event);
}

Pointer::Gesture Pointer::end_gesture() {
  editor_.simulation().set_detail(Detail::full);
  return std::exchange(gesture_, {});
}

void Pointer::pinch(const Event& event) {
  editor_.view().centre += glm::dvec3(-event.shift.x, event.shift.y, 0) * spec().viewport.pixel_size();
  editor_.view() = spec().viewport.zoomed(event.position, event.zoom);
  in_window_ = false;
}

void Pointer::press(const Event& event) {
  const bool same_place = glm::distance(position_, pressed_at_) < kDragThreshold + 2 * slack();
  if (!same_place) clicked_at_ = -1;
  button_ = event.button;
  pressed_at_ = position_;
  pressed_in_world_ = spec().viewport.to_world(position_);
  document_ = editor_.document_number();
  moved_ = false;
  if (event.button != Button::left) {
    gesture_ = Pan{editor_.view()};
    return;
  }
  if (tool_) return place_tool(event.modifiers.shift);
  if (wiring()) return finish_wire();
  wiring_ = false;

  const Target hit = target();
  if (const auto* id = std::get_if<ChargeId>(&hit)) return press_on_charge(*id, event);
  if (const auto* link = std::get_if<Link>(&hit)) {
    editor_.select({{link->from, link->to}});
    return press_on_charge(link->from, {.time = HUGE_VAL});
  }
  if (const auto* grip = std::get_if<Grip>(&hit);
      grip != nullptr && grip->instrument < editor_.instruments().size()) {
    editor_.select({.instrument = grip->instrument});
    gesture_ = MoveInstrument{"Move instrument", *grip, editor_.instruments()[grip->instrument]};
  } else if (const auto* part = std::get_if<BodyGrip>(&hit)) {
    press_on_body(*part, event);
  } else if (std::holds_alternative<TurnHandle>(hit)) {
    const SnapshotPtr snapshot = editor_.snapshot();
    gesture_ =
        MoveGroup{editor_.selection(), snapshot->world, pivot_of(editor_.selection(), snapshot->world)};
  } else if (std::holds_alternative<VelocityHandle>(hit)) {
    gesture_ = Throw{"Set velocity", editor_.playback().speed() * kVelocityArrowSeconds};
  } else if (event.modifiers.shift || event.modifiers.ctrl) {
    gesture_ = Enclose{};
  } else {
    gesture_ = Pan{editor_.view()};
  }
}

void Pointer::press_on_charge(ChargeId id, const Event& event) {
  std::vector<ChargeId> ids = editor_.selection().charges;
  const bool selected = std::ranges::binary_search(ids, id);
  if (event.modifiers.shift || event.modifiers.ctrl) {
    selected ? static_cast<void>(std::erase(ids, id)) : ids.push_back(id);
    return editor_.select({.charges = std::move(ids), .bodies = editor_.selection().bodies});
  }
  if (!selected) editor_.select({{id}});
  const SnapshotPtr snapshot = editor_.snapshot();
  if (!editor_.selection().bodies.empty()) {
    gesture_ = MoveGroup{editor_.selection(), snapshot->world};
    return;
  }
  MoveCharges gesture{{},
                      snapshot->world.find(id)->position,
                      clicked_at_ >= 0 && event.time - clicked_at_ < kDoubleClickSeconds,
                      editor_.revision()};
  for (const ChargeId member : editor_.selection().charges)
    gesture.from.push_back(*snapshot->world.find(member));
  gesture_ = std::move(gesture);
}

void Pointer::press_on_body(const BodyGrip& grip, const Event& event) {
  Selection selection{.charges = editor_.selection().charges, .bodies = editor_.selection().bodies};
  const bool selected = std::ranges::binary_search(selection.bodies, grip.body);
  if ((event.modifiers.shift || event.modifiers.ctrl) && !grip.handle) {
    selected ? static_cast<void>(std::erase(selection.bodies, grip.body))
             : selection.bodies.push_back(grip.body);
    return editor_.select(std::move(selection));
  }
  if (selected && !selection.body()) {
    gesture_ = MoveGroup{std::move(selection), editor_.snapshot()->world};
    return;
  }
  editor_.select({.bodies = {grip.body}});
  gesture_ = MoveBody{grip.handle ? "Reshape" : "Move", grip, *editor_.selected_body()};
}

void Pointer::place_tool(bool keep_tool) {
  if (!tool_) return;
  const Tool tool = *tool_;
  if (!keep_tool) tool_.reset();
  place(editor_, spec(), tool, position_);
  if (const auto index = editor_.selection().instrument) {
    gesture_ = MoveInstrument{placing_name(tool), {*index}, editor_.instruments()[*index], true};
  } else if (const Body* body = editor_.selected_body()) {
    gesture_ = MoveBody{placing_name(tool), {body->id}, *body, true};
  } else {
    gesture_ = Throw{placing_name(tool), editor_.playback().speed() * kVelocityArrowSeconds};
  }
}

bool Pointer::wiring() const { return wiring_ && selected_conductor(editor_) != nullptr; }

void Pointer::finish_wire() {
  wiring_ = false;
  const SnapshotPtr snapshot = editor_.snapshot();
  const Target hit = target();
  const auto* part = std::get_if<BodyGrip>(&hit);
  if (part != nullptr && part->body != editor_.selection().body() &&
      snapshot->world.find_body(part->body)->is_conductor())
    toggle_wire(editor_, part->body);
}

void Pointer::move() {
  if (!moved_ && glm::distance(position_, pressed_at_) < kDragThreshold) return;
  moved_ = true;
  editor_.simulation().set_detail(Detail::draft);
  if (const auto* pan = std::get_if<Pan>(&gesture_)) {
    const Point shift = (position_ - pressed_at_) * spec().viewport.pixel_size();
    editor_.view().centre = pan->from.centre + glm::dvec3(-shift.x, shift.y, 0);
  }
  if (const auto* charges = std::get_if<MoveCharges>(&gesture_)) move_charges(*charges, {0, 0});
  if (const auto* instrument = std::get_if<MoveInstrument>(&gesture_)) move_instrument(*instrument);
  if (const auto* thrown = std::get_if<Throw>(&gesture_)) throw_charge(*thrown);
  if (const auto* held = std::get_if<MoveBody>(&gesture_)) move_body(*held);
  if (const auto* group = std::get_if<MoveGroup>(&gesture_)) move_group(*group);
}

void Pointer::move_group(const MoveGroup& gesture) {
  const FigureSpec now = spec();
  const glm::dvec2 pointer = now.viewport.to_world(position_);
  const RigidMotion motion = gesture.pivot
                                 ? turn_between(*gesture.pivot, pressed_in_world_, pointer, now.display.snap)
                                 : RigidMotion{snapped(pointer - pressed_in_world_, now)};
  editor_.edit(gesture.pivot ? "Turn" : "Move",
               [&](World& world) { move_selected(gesture.selection, gesture.from, motion, world); });
}

// Only the shape comes from the start of the drag, since a conductor's charge changes as it touches others.
void Pointer::move_body(const MoveBody& gesture) {
  const FigureSpec now = spec();
  Body body = *editor_.selected_body();
  body.shape = reshaped(gesture.from, gesture.grip, gesture.just_placed, pressed_in_world_,
                        now.viewport.to_world(position_), now)
                   .shape;
  constexpr double kFlushReach = 10;
  if (!gesture.grip.handle && !gesture.just_placed)
    stop_at_contact(body, editor_.snapshot()->world, now, kFlushReach);
  editor_.edit_body(gesture.name, body);
}

// While paused, a dragged charge keeps its velocity, so that an orbit can be adjusted. While playing, it
// takes `velocity`, which is the pointer's on release.
void Pointer::move_charges(const MoveCharges& gesture, glm::dvec2 velocity) {
  const FigureSpec now = spec();
  const glm::dvec2 target =
      snapped(gesture.grabbed + (glm::dvec2(now.viewport.to_world(position_)) - pressed_in_world_), now);
  std::vector<Charge> charges = gesture.from;
  for (Charge& charge : charges) {
    charge.position = {target + (glm::dvec2(charge.position) - gesture.grabbed), charge.position.z};
    if (editor_.simulation().playing() && !charge.fixed) charge.velocity = {velocity, 0};
  }
  if (charges.size() == 1)
    charges[0].position =
        constrained_by_link(editor_.snapshot()->world, gesture.from[0], charges[0].position);
  editor_.drag(std::move(charges));
}

void Pointer::move_instrument(const MoveInstrument& gesture) {
  const FigureSpec now = spec();
  const glm::dvec2 pointer = now.viewport.to_world(position_);
  const glm::dvec2 shift = pointer - pressed_in_world_;
  Instrument moved = gesture.from;
  Grip::Part part = gesture.grip.part;
  if (gesture.just_placed && moved.has_radius()) part = Grip::Part::radius;
  if (gesture.just_placed && moved.point_count() == 2) {
    moved.a = snapped(pressed_in_world_, now);
    moved.b = pressed_in_world_;
    part = Grip::Part::b;
  }
  switch (part) {
    case Grip::Part::whole:
      moved.shift(snapped(moved.a + shift, now) - moved.a);
      break;
    case Grip::Part::a:
      moved.a = snapped(moved.a + shift, now);
      break;
    case Grip::Part::b:
      moved.b = snapped(moved.b + shift, now);
      break;
    case Grip::Part::radius:
      moved.radius =
          std::max(snapped({glm::distance(pointer, moved.a), 0}, now).x, 4 * now.viewport.pixel_size());
      break;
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
        glm::distance(now.viewport.to_pixel(charge.position), position_) < 16 * now.style.scale;
    const glm::dvec2 reach =
        on_marker ? glm::dvec2(0) : glm::dvec2(now.viewport.to_world(position_) - charge.position);
    charge.velocity = {reach / gesture.seconds, charge.velocity.z};
  });
}

void Pointer::release(const Event& event) {
  const bool trashed = over_trash();
  if (std::holds_alternative<Enclose>(gesture_)) select_enclosed();
  const auto gesture = end_gesture();
  const auto* charges = std::get_if<MoveCharges>(&gesture);
  clicked_at_ = moved_ ? -1 : event.time;
  if (trashed) {
    editor_.revert_gesture();  // so that undoing the deletion puts it back where it was
    if (const auto* instrument = std::get_if<MoveInstrument>(&gesture))
      editor_.select(instrument->just_placed ? Selection{}
                                             : Selection{.instrument = instrument->grip.instrument});
    if (const auto* body = std::get_if<MoveBody>(&gesture))
      editor_.select(body->just_placed ? Selection{} : Selection{.bodies = {body->grip.body}});
    delete_selection(editor_);
  } else if (charges != nullptr && moved_) {
    constexpr double kStillAfter = 0.08;
    const double per_pixel =
        event.time - moved_at_ < kStillAfter ? spec().viewport.pixel_size() / editor_.playback().speed() : 0;
    move_charges(*charges, per_pixel * Point(velocity_.x, -velocity_.y));
    editor_.finish_drag();
  } else if (charges != nullptr && charges->flips_if_still) {
    editor_.edit_selected("Flip", [](Charge& charge) { charge.q = -charge.q; });
    clicked_at_ = -1;
  } else if (std::holds_alternative<Pan>(gesture) && !moved_) {
    select_under_click(event);
  }
}

void Pointer::select_under_click(const Event& event) {
  menu_requested_ = event.button == Button::right;
  const Target hit = menu_requested_ ? target() : Target{};
  Selection selection;
  if (const auto* grip = std::get_if<Grip>(&hit);
      grip != nullptr && grip->instrument < editor_.instruments().size())
    selection.instrument = grip->instrument;
  if (const auto* part = std::get_if<BodyGrip>(&hit)) {
    if (std::ranges::binary_search(editor_.selection().bodies, part->body)) return;
    selection.bodies = {part->body};
  }
  if (const auto* link = std::get_if<Link>(&hit)) selection.charges = {link->from, link->to};
  if (const auto* id = std::get_if<ChargeId>(&hit)) {
    if (std::ranges::binary_search(editor_.selection().charges, *id)) return;
    selection.charges = {*id};
  }
  editor_.select(std::move(selection));
}

void Pointer::select_enclosed() {
  const Rect box = selection_box().value_or(Rect{});
  const Viewport viewport = spec().viewport;
  const SnapshotPtr snapshot = editor_.snapshot();
  std::vector<ChargeId> ids = editor_.selection().charges;
  for (const Charge& charge : snapshot->world.charges) {
    if (box.contains(viewport.to_pixel(charge.position))) ids.push_back(charge.id);
  }
  std::vector<BodyId> bodies = editor_.selection().bodies;
  for (const Bodies* list : {&snapshot->world.bodies, &snapshot->world.regions}) {
    for (const Body& body : *list) {
      const auto [low, high] = body.diagonal();
      if (!body.shape.is<Plane>() && box.contains(viewport.to_pixel(low)) &&
          box.contains(viewport.to_pixel(high)))
        bodies.push_back(body.id);
    }
  }
  editor_.select({.charges = std::move(ids), .bodies = std::move(bodies)});
}

bool Pointer::cancel() {
  const auto gesture = end_gesture();
  if (const auto* pan = std::get_if<Pan>(&gesture)) editor_.view() = pan->from;
  if (moved_ && (std::holds_alternative<Throw>(gesture) || std::holds_alternative<MoveInstrument>(gesture) ||
                 std::holds_alternative<MoveBody>(gesture) || std::holds_alternative<MoveGroup>(gesture)))
    editor_.revert_gesture();
  editor_.cancel_drag();
  const bool was_armed = tool_ || wiring();
  arm(std::nullopt);
  return was_armed || gesture.index() != 0;
}

}  // namespace efield
