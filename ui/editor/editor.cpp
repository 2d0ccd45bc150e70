#include "ui/editor/editor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "platform/errors.hpp"
#include "scene/defaults.hpp"
#include "scene/lesson/anchors.hpp"
#include "ui/editor/conductor_edits.hpp"

namespace efield {

namespace {

template <class Value>
bool differ(const Value* before, const Value* after) {
  return before != nullptr && (after == nullptr || *before != *after);
}

bool changes_locked(const ThingSet& locked, const World& before, const World& after) {
  return std::ranges::any_of(locked, [&](Thing thing) {
    if (thing.kind == Thing::Kind::charge) return differ(before.find(thing.id), after.find(thing.id));
    if (thing.kind == Thing::Kind::body) return differ(before.find_body(thing.id), after.find_body(thing.id));
    Constants constants = after.constants;
    constants.radius = before.constants.radius;
    return thing == kUniformFields && (before.uniform != after.uniform || before.constants != constants);
  });
}

/// A locked plot can still be read: its panel and its cursor may move.
bool changes_locked(const Markup& before, const Markup& after) {
  const auto fixed_part = [](Instrument instrument) {
    instrument.plot_position = {}, instrument.plot = {}, instrument.anchors = {};
    return instrument;
  };
  return std::ranges::any_of(before.lesson.locked, [&](Thing thing) {
    return thing.kind == Thing::Kind::instrument &&
           std::ranges::count(after.instruments, fixed_part(before.instruments[thing.id]), fixed_part) == 0;
  });
}

/// Throws InputError for what a scene file could not hold.
void check_limits(const Markup& markup) {
  if (markup.instruments.size() > kMaxInstruments)
    throw InputError(fmt::format("A scene holds at most {} instruments and annotations.", kMaxInstruments));
  if (markup.lesson.steps.size() > kMaxSteps)
    throw InputError(fmt::format("A scene has at most {} steps.", kMaxSteps));
}

}  // namespace

Editor::Editor(Engine engine, Document document) : simulation_(std::move(engine)) {
  exchange(std::move(document));
}

Document Editor::exchange(Document document) {
  cancel_drag();
  document_.state = {simulation_.start(), simulation_.start()};
  std::swap(document, document_);
  simulation_.set_playing(false);
  selection_ = {};
  ++document_number_;
  end_gesture();
  restore(document_.state);
  playback_.start_replaced(true);
  markup_changed();
  if (document_.step) start_step_run(0);
  return document;
}

void Editor::edit(const std::string& name, const std::function<void(World&)>& change) {
  cancel_drag();
  rewind_homework();
  const SimulationState before = simulation_.state();
  World world = before.now;
  change(world);
  if (changes_locked(lesson().locked, before.now, world)) {
    refused_ = true;
    return;
  }
  keep_radius_suited(before.now, world);
  keep_present_charges(*snapshot(), world);
  if (world != before.now) commit(name, before, world);
}

// Plates are often placed at one scale, and then typed to another.
void Editor::keep_radius_suited(const World& before, World& world) {
  std::optional<double>& first = document_.first_radius;
  if (!before.has_objects()) {
    first = world.constants.radius;
  } else if (world.constants.radius != before.constants.radius) {
    first.reset();
  } else if (first && world.bodies != before.bodies) {
    world.constants.radius = radius_to_suit_gaps(world, *first);
  }
}

void Editor::edit_selected(const std::string& name, const std::function<void(Charge&)>& change) {
  edit(name, [&](World& world) {
    for (const ChargeId id : selection_.charges) {
      Charge& charge = world.charges.edit(world.index_of(id).value());
      change(charge);
      if (charge.pivot)
        charge = {.id = id, .fixed = true, .pivot = true, .position = charge.position, .label = charge.label};
    }
  });
}

void Editor::edit_body(const std::string& name, const Body& changed) {
  if (*snapshot()->world.find_body(changed.id) != changed)
    edit(name, [&](World& world) { world.replace_body(changed); });
}

void Editor::commit(const std::string& name, const SimulationState& before, const World& world) {
  const bool starts_gesture = document_.history.enter_gesture(name);
  if (starts_gesture) {
    const std::size_t bytes = before.now.charges.bytes_beyond(world.charges) +
                              before.start.charges.bytes_beyond(before.now.charges) +
                              before.now.bodies.bytes_beyond(world.bodies) +
                              before.now.regions.bytes_beyond(world.regions);
    document_.history.record({name, before, {}, bytes});
  }
  restore({world, world});
  if (starts_gesture) playback_.start_replaced(false);
}

void Editor::edit_markup(const std::string& name, const std::function<void(Markup&)>& change) {
  Markup markup = document_.markup;
  change(markup);
  if (markup == document_.markup) return;
  if (changes_locked(document_.markup, markup)) {
    refused_ = true;
    return;
  }
  check_limits(markup);
  has_new_text_ = has_new_text_ || markup.instruments.size() > instruments().size();
  std::swap(markup, document_.markup);
  if (document_.history.enter_gesture(name)) document_.history.record({name, {}, std::move(markup)});
  markup_changed();
}

void Editor::conceal(const std::function<void(Concealment&)>& change) {
  Concealment changed = concealed();
  change(changed);
  if (document_.step) {
    document_.step->concealed = std::move(changed);
  } else {
    edit_markup("Hide or mask", [&](Markup& markup) { markup.lesson.concealed = changed; });
  }
  select(Selection(selection_));
}

// An edit in mid-run makes that moment the start, which would move what is locked.
void Editor::rewind_homework() {
  const bool is_homework =
      lesson().locked.has_any(Thing::Kind::charge) || has_kind(instruments(), InstrumentKind::target);
  if (is_homework && snapshot()->time != 0) rewind();
}

bool Editor::take_new_text() {
  const auto index = selection_.instrument;
  return std::exchange(has_new_text_, false) && index && instruments()[*index].kind == InstrumentKind::text &&
         instruments()[*index].label.empty();
}

void Editor::revert_gesture() {
  if (document_.history.in_gesture()) undo();
}

void Editor::undo() {
  if (dragging()) return cancel_drag();
  if (document_.history.next_undo() != nullptr) exchange_with(document_.history.undo());
}

void Editor::redo() {
  cancel_drag();
  if (document_.history.next_redo() != nullptr) exchange_with(document_.history.redo());
}

void Editor::exchange_with(Change& change) {
  end_gesture();
  if (change.state) {
    simulation_.set_playing(false);
    restore(std::exchange(*change.state, simulation_.state()));
  }
  if (change.markup) {
    std::swap(*change.markup, document_.markup);
    selection_.instrument.reset();
    markup_changed();
    // The instruments may have other numbers now.
    if (document_.step) document_.step->concealed = document_.shown_step()->concealed;
  }
}

void Editor::drag(std::vector<Charge> charges) {
  if (std::ranges::any_of(
          charges, [&](const Charge& charge) { return lesson().locked.has(Thing::charge(charge.id)); })) {
    refused_ = true;
    return;
  }
  if (!dragging()) rewind_homework();
  drag_.move(std::move(charges));
}

void Editor::finish_drag() {
  const std::optional<SimulationState> before = drag_.end();
  if (!before) return;
  end_gesture();
  commit("Move", *before, World(snapshot()->world));
}

void Editor::cancel_drag() {
  if (const std::optional<SimulationState> before = drag_.end()) restore(*before);
}

void Editor::rewind() {
  cancel_drag();
  simulation_.set_playing(false);
  simulation_.restart(World(simulation_.start()));
}

void Editor::seek(double time) {
  cancel_drag();
  simulation_.set_playing(false);
  simulation_.seek(time);
}

void Editor::show_step(std::optional<std::size_t> index) {
  const double time_before = document_.step ? document_.shown_step()->time : 0;
  document_.show_step(index);
  selection_ = {};
  index ? start_step_run(time_before) : rewind();
}

void Editor::stay_on_step(std::size_t index) {
  if (!document_.step) document_.step = {index, concealed(), document_.arrangement()};
  document_.step->index = index;
}

void Editor::start_step_run(double time_before) {
  const LessonStep& step = *document_.shown_step();
  const RunChange change = run_change(step, time_before, snapshot()->latest_time());
  if (change == RunChange::rewind) snapshot()->latest_time() != 0 ? rewind() : simulation_.set_playing(false);
  if (change != RunChange::none) simulation_.play_until(step.time);
}

Instruments Editor::placed_instruments() const {
  return following_anchors(instruments(), snapshot()->world, document_.view.slice_centre().z);
}

void Editor::select(Selection selection) {
  selection_ = std::move(selection);
  selection_.keep_within(snapshot()->world);  // the edit that was to add it may have been refused
  selection_.leave_out(concealed().hidden);
  selection_.normalise();
}

const Body* Editor::selected_body() const {
  const World& world = simulation_.snapshot()->world;
  const auto id = selection_.body();
  return id ? world.find_body(*id) : nullptr;
}

void Editor::restore(const SimulationState& state) {
  simulation_.restore(state);
  document_.state = simulation_.state();
  ++revision_;
  playback_.start_changed();
  selection_.keep_within(document_.state.now);
}

void Editor::markup_changed() {
  if (document_.step && document_.step->index >= lesson().steps.size())
    document_.show_step(lesson().steps.empty() ? std::nullopt : std::optional(lesson().steps.size() - 1));
  if (selection_.instrument >= instruments().size()) selection_.instrument.reset();
  simulation_.set_gates(gates_of(instruments()));
  simulation_.set_energy_wanted(has_kind(instruments(), InstrumentKind::energy_plot));
}

}  // namespace efield
