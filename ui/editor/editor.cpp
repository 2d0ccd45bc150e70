#include "ui/editor/editor.hpp"

#include <algorithm>

#include "ui/editor/conductor_edits.hpp"

namespace efield {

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
  annotations_changed();
  return document;
}

void Editor::mark_saved(const std::filesystem::path& path) {
  document_.path = path;
  document_.written = time_written(path);
  document_.has_extras = false;
  document_.saved_world = document_.state.start;
  document_.saved_annotations = document_.annotations;
}

void Editor::edit(const std::string& name, const std::function<void(World&)>& change) {
  cancel_drag();
  const SimulationState before = simulation_.state();
  World world = before.now;
  change(world);
  keep_present_charges(*snapshot(), world);
  if (world != before.now) commit(name, before, world);
}

void Editor::edit_selected(const std::string& name, const std::function<void(Charge&)>& change) {
  edit(name, [&](World& world) {
    for (const ChargeId id : selection_.charges) change(world.charges.edit(world.index_of(id).value()));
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

void Editor::annotate(const std::string& name, const std::function<void(Annotations&)>& change) {
  Annotations annotations = document_.annotations;
  change(annotations);
  if (annotations == document_.annotations) return;
  std::swap(annotations, document_.annotations);
  if (document_.history.enter_gesture(name)) document_.history.record({name, {}, std::move(annotations)});
  annotations_changed();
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
  if (change.annotations) {
    std::swap(*change.annotations, document_.annotations);
    selection_.instrument.reset();
    annotations_changed();
  }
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

void Editor::select(Selection selection) {
  selection_ = std::move(selection);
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

void Editor::annotations_changed() {
  if (selection_.instrument >= instruments().size()) selection_.instrument.reset();
  simulation_.set_gates(gates_of(instruments()));
  simulation_.set_energy_wanted(
      std::ranges::count(instruments(), InstrumentKind::energy_plot, &Instrument::kind) > 0);
}

}  // namespace efield
