#include "ui/input/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "ui/editor/conductor_edits.hpp"

namespace efield {
namespace {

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
    return pick(editor_, now, scene_view_.drawing(), painted, position_, slack());
  ChargesInView unpainted;
  unpainted.update(editor_.snapshot(), now.viewport, now.style.scale, now.concealed);
  return pick(editor_, now, scene_view_.drawing(), unpainted, position_, slack());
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
    if (auto* held = std::get_if<MoveView>(&gesture_)) held->from = editor_.view(), pressed_at_ = position_;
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
  editor_.view().pan(Point(-event.shift.x, event.shift.y) * spec().viewport.pixel_size());
  editor_.view() = spec().viewport.zoomed(event.position, event.zoom);
  in_window_ = false;
}

void Pointer::press(const Event& event) {
  const bool same_place = glm::distance(position_, pressed_at_) < kDragThreshold + 2 * slack();
  if (!same_place) clicked_at_ = -1;
  button_ = event.button;
  pressed_at_ = position_;
  guide_through(editor_.view().slice_centre(), true);
  document_ = editor_.document_number();
  moved_ = false;
  if (event.button != Button::left) {
    gesture_ = MoveView{editor_.view()};
    return;
  }
  if (tool_) return place_tool(event.modifiers.shift);
  if (wiring()) return finish_wire();
  wiring_ = false;

  const Target hit = target();
  if (const auto* id = std::get_if<ChargeId>(&hit)) return press_on_charge(*id, event);
  if (const auto* handle = std::get_if<AxisHandle>(&hit)) return press_on_axis(*handle);
  if (const auto* link = std::get_if<Link>(&hit)) {
    editor_.select({{link->from, link->to}});
    return press_on_charge(link->from, {.time = HUGE_VAL});
  }
  if (const auto* grip = std::get_if<Grip>(&hit);
      grip != nullptr && grip->instrument < editor_.instruments().size()) {
    editor_.select({.instrument = grip->instrument});
    const Instrument held = editor_.placed_instruments()[grip->instrument];
    gesture_ = MoveInstrument{"Move instrument", *grip, held};
    const std::vector<glm::dvec3> points = held.points(editor_.view().slice_centre().z);
    if (grip->point < points.size()) guide_through(points[grip->point], true);
  } else if (const auto* knob = std::get_if<SliceHandle>(&hit)) {
    gesture_ = MoveView{editor_.view(), false, *knob};
  } else if (const auto* part = std::get_if<BodyGrip>(&hit)) {
    press_on_body(*part, event);
  } else if (std::holds_alternative<TurnHandle>(hit)) {
    const SnapshotPtr snapshot = editor_.snapshot();
    gesture_ =
        MoveGroup{editor_.selection(), snapshot->world, pivot_of(editor_.selection(), snapshot->world)};
  } else if (std::holds_alternative<VelocityHandle>(hit)) {
    gesture_ = Throw{"Set velocity", editor_.playback().speed() * kVelocityArrowSeconds};
    guide_through(bounds_of(editor_.selection(), editor_.snapshot()->world).centre());
  } else if (event.modifiers.shift || event.modifiers.ctrl) {
    gesture_ = Enclose{};
  } else {
    gesture_ = MoveView{editor_.view(), !editor_.view().is_flat()};
  }
}

void Pointer::guide_through(glm::dvec3 point, bool follows_relief) {
  guide_ = {projection().placed(point), {}, follows_relief};
  pressed_in_world_ = reached();
}

void Pointer::press_on_axis(const AxisHandle& handle) {
  const Selection& selection = editor_.selection();
  if (const auto index = selection.instrument) {
    gesture_ = MoveInstrument{"Move instrument",
                              {.instrument = *index,
                               .part = handle.point ? Grip::Part::point : Grip::Part::whole,
                               .point = handle.point.value_or(0)},
                              editor_.placed_instruments()[*index]};
  } else if (selection.charges.empty()) {
    press_on_body({selection.bodies[0]}, {});
  } else {
    press_on_charge(selection.charges[0], {.time = HUGE_VAL});
  }
  guide_ = {handle.anchor, handle.axis};
  pressed_in_world_ = reached();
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
  guide_through(snapshot->world.find(id)->position, snapshot->world.find(id)->test);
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
  guide_through(editor_.snapshot()->world.find_body(grip.body)->shape.bounds().centre());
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
  place(editor_, spec(), tool, pressed_in_world_);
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
    const glm::dvec3 velocity =
        event.time - moved_at_ < kStillAfter
            ? (reached() - guide_.point_at(projection(), position_ - velocity_)) / editor_.playback().speed()
            : glm::dvec3(0);
    move_charges(*charges, velocity);
    editor_.finish_drag();
  } else if (charges != nullptr && charges->flips_if_still) {
    editor_.edit_selected("Flip", [](Charge& charge) { charge.q = -charge.q; });
    clicked_at_ = -1;
  } else if (std::holds_alternative<MoveView>(gesture) && !moved_) {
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
  const Projection shown = projection();
  const SnapshotPtr snapshot = editor_.snapshot();
  std::vector<ChargeId> ids = editor_.selection().charges;
  for (const Charge& charge : snapshot->world.charges) {
    if (box.contains(shown.to_pixel(charge.position))) ids.push_back(charge.id);
  }
  std::vector<BodyId> bodies = editor_.selection().bodies;
  for (const Bodies* list : {&snapshot->world.bodies, &snapshot->world.regions}) {
    for (const Body& body : *list) {
      const auto [low, high] = body.diagonal();
      const double z = body.shape.bounds().centre().z;
      if (!body.shape.is<Plane>() && box.contains(shown.to_pixel({low, z})) &&
          box.contains(shown.to_pixel({high, z})))
        bodies.push_back(body.id);
    }
  }
  editor_.select({.charges = std::move(ids), .bodies = std::move(bodies)});
}

bool Pointer::cancel() {
  const auto gesture = end_gesture();
  if (const auto* view = std::get_if<MoveView>(&gesture)) editor_.view() = view->from;
  if (moved_ && (std::holds_alternative<Throw>(gesture) || std::holds_alternative<MoveInstrument>(gesture) ||
                 std::holds_alternative<MoveBody>(gesture) || std::holds_alternative<MoveGroup>(gesture)))
    editor_.revert_gesture();
  editor_.cancel_drag();
  const bool was_armed = tool_ || wiring();
  arm(std::nullopt);
  return was_armed || gesture.index() != 0;
}

}  // namespace efield
