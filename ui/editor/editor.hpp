#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "scene/defaults.hpp"
#include "ui/editor/charge_drag.hpp"
#include "ui/editor/document.hpp"
#include "ui/editor/playback.hpp"
#include "ui/editor/selection.hpp"

namespace efield {

/// Holds the open document, its simulation and the selection. All edits pass through here, so all can be
/// undone.
class Editor {
 public:
  Editor(Engine engine, Document document);

  /// Switches to another document, paused. Returns the previous document, rewound to the start of its run.
  Document exchange(Document document);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Instruments& instruments() const { return document_.markup.instruments; }
  [[nodiscard]] View& view() { return document_.view; }
  [[nodiscard]] const Lesson& lesson() const { return document_.markup.lesson; }
  [[nodiscard]] const Concealment& concealed() const { return document_.concealed(); }
  /// The instruments with their anchored points where they are drawn.
  [[nodiscard]] Instruments placed_instruments() const;
  /// True once for each scene and step.
  [[nodiscard]] bool take_new_view() { return std::exchange(document_.view_is_new, false); }
  [[nodiscard]] Display& display() { return document_.display; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  /// Returned by value, because any edit replaces the snapshot.
  [[nodiscard]] SnapshotPtr snapshot() const { return simulation_.snapshot(); }
  void mark_saved(const std::filesystem::path& path, bool as_copy = false) {
    document_.mark_saved(path, as_copy);
  }

  void mark_moved(const std::filesystem::path& path) {
    document_.path = path, document_.written = time_written(path);
  }

  /// Changes with every edit of the world, and with every switch of document.
  [[nodiscard]] unsigned revision() const { return revision_; }
  [[nodiscard]] unsigned document_number() const { return document_number_; }

  /// Applies `change` to the present world, which becomes the new start of the run. If `change` throws, the
  /// edit is dropped. Conductors that it parts keep the charges that they had.
  void edit(const std::string& name, const std::function<void(World&)>& change);
  /// Applies `change` to each selected charge. A pivot takes only a new position or label.
  void edit_selected(const std::string& name, const std::function<void(Charge&)>& change);
  /// Replaces the body that has the id of `changed`. The role must be the same.
  void edit_body(const std::string& name, const Body& changed);
  void edit_markup(const std::string& name, const std::function<void(Markup&)>& change);
  /// Changes what is hidden or masked. In the overview that is an edit; in a step, like a layer, it lasts
  /// until the next.
  void conceal(const std::function<void(Concealment&)>& change);
  /// Whether an edit was dropped since the last call, because it would have changed something that is locked.
  bool take_refusal() { return std::exchange(refused_, false); }
  /// Whether an empty text was added since the last call, and is still selected.
  bool take_new_text();
  /// Ends the present gesture. Consecutive edits of one name within a gesture, such as a drag, are undone as
  /// one.
  void end_gesture() { document_.history.end_gesture(); }
  /// Undoes the edits of the present gesture, if it made any.
  void revert_gesture();
  void undo();
  void redo();

  /// Holds these charges at their new positions while the others move on.
  void drag(std::vector<Charge> charges);
  void finish_drag();
  /// Restores the state from before the drag. Every other edit of the world or jump in time does this first.
  void cancel_drag();
  [[nodiscard]] bool dragging() const { return drag_.active(); }

  void rewind();
  void seek(double time);
  /// Shows a step and plays it, or with none goes back to the overview.
  void show_step(std::optional<std::size_t> index);
  /// Makes the picture count as that step's, without changing it. For a step that was just recorded or moved.
  void stay_on_step(std::size_t index);
  [[nodiscard]] Playback& playback() { return playback_; }

  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// What is hidden is left out.
  void select(Selection selection);
  /// Null unless one body is all that is selected. Valid until the next edit or step.
  [[nodiscard]] const Body* selected_body() const;

 private:
  void commit(const std::string& name, const SimulationState& before, const World& world);
  void exchange_with(Change& change);
  void restore(const SimulationState& state);
  void markup_changed();
  void start_step_run(double time_before);
  void rewind_homework();
  void keep_radius_suited(const World& before, World& world);

  Document document_;
  Simulation simulation_;
  Selection selection_;
  ChargeDrag drag_{simulation_};
  Playback playback_{simulation_, document_};
  bool refused_ = false, has_new_text_ = false;
  unsigned revision_ = 0, document_number_ = 0;
};

}  // namespace efield
