#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "platform/memo.hpp"
#include "scene/defaults.hpp"
#include "ui/editor/document.hpp"

namespace efield {

/// Charges, or one instrument, or one body.
struct Selection {
  std::vector<ChargeId> charges;  ///< In rising order.
  std::optional<std::size_t> instrument;
  std::optional<BodyId> body;

  [[nodiscard]] bool empty() const { return charges.empty() && !instrument && !body; }
  [[nodiscard]] std::optional<ChargeId> single() const {
    return charges.size() == 1 ? std::optional(charges[0]) : std::nullopt;
  }
};

/// The open document in motion. All edits pass through here, which is what makes every one undoable.
class Editor {
 public:
  Editor(Engine engine, Document document);

  /// Shows another document, paused, and hands back the present one at the start of its run.
  Document exchange(Document document);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Instruments& instruments() const { return document_.annotations.instruments; }
  [[nodiscard]] View& view() { return document_.view; }
  /// True once for a scene that came without a view.
  [[nodiscard]] bool take_default_view() { return std::exchange(document_.view_is_default, false); }
  [[nodiscard]] Display& display() { return document_.display; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  /// By value, since any edit replaces it.
  [[nodiscard]] SnapshotPtr snapshot() const { return simulation_.snapshot(); }
  void mark_saved(const std::filesystem::path& path);

  /// Changes with every edit of the world, and with every document.
  [[nodiscard]] unsigned revision() const { return revision_; }
  [[nodiscard]] unsigned document_number() const { return document_number_; }

  /// Changes the world as it is now, and makes that the new start. If `change` throws, nothing happens.
  void edit(const std::string& name, const std::function<void(World&)>& change);
  /// Applies `change` to each selected charge.
  void edit_selected(const std::string& name, const std::function<void(Charge&)>& change);
  /// Replaces the body that has the id of `changed`. The role and the type of shape must be the same.
  void edit_body(const std::string& name, const Body& changed);
  void annotate(const std::string& name, const std::function<void(Annotations&)>& change);
  /// Edits of one name between two calls of this, such as those of one drag, are undone as one.
  void end_gesture() { gesture_.clear(); }
  /// Undoes the edits of the present gesture, if it made any.
  void revert_gesture();
  void undo();
  void redo();

  /// Puts these charges where the pointer has them, while the others move on.
  void drag(std::vector<Charge> charges);
  void finish_drag();
  /// Every other edit or jump in time does this first.
  void cancel_drag();
  [[nodiscard]] bool dragging() const { return before_drag_.has_value(); }

  void rewind();
  void seek(double time);
  /// Simulated seconds per real second.
  [[nodiscard]] double playback_speed();
  /// The fixed step that the run takes, or zero for adaptive ones.
  [[nodiscard]] double planned_step();
  /// Around the charges at the start.
  [[nodiscard]] const Bounds& start_bounds();

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(Selection selection);
  /// Null unless a body is selected. Valid until the next edit or step.
  [[nodiscard]] const Body* selected_body() const;

 private:
  void commit(const std::string& name, const SimulationState& before, const World& world);
  void exchange_with(Change& change);
  void restore(const SimulationState& state);
  void annotations_changed();
  unsigned settled_revision();

  Document document_;
  Simulation simulation_;
  Selection selection_;
  std::string gesture_;
  std::optional<SimulationState> before_drag_;
  unsigned revision_ = 0, document_number_ = 0;
  unsigned settled_revision_ = 0;
  View paced_view_;
  Memo<std::pair<unsigned, View>, double> watchable_speed_;
  Memo<unsigned, double> planned_step_;
  Memo<unsigned, Bounds> start_bounds_;
};

}  // namespace efield
