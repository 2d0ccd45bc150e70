#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "physics/playback/simulation.hpp"

namespace efield {

/// The parts of a scene that can be edited without disturbing its motion.
struct Markup {
  std::string title, notes;
  Instruments instruments;
  Lesson lesson;

  bool operator==(const Markup&) const = default;
};

/// An undo entry: the state that an edit replaced. Worlds share their unchanged charges, so its memory is
/// about that of the change.
struct Change {
  std::string name;
  std::optional<SimulationState> state;
  std::optional<Markup> markup;
  std::size_t bytes = 0;
};

/// The undo and redo stacks. The oldest changes are dropped beyond a budget of memory.
class History {
 public:
  /// Edits of one name in a row, such as those of one drag, are a gesture, and are undone as one. Returns
  /// whether this edit starts a gesture, and so must be recorded.
  bool enter_gesture(const std::string& name) { return std::exchange(gesture_, name) != name; }
  void end_gesture() { gesture_.clear(); }
  [[nodiscard]] bool in_gesture() const { return !gesture_.empty(); }

  void record(Change change);

  /// Null if there is nothing to undo, or to redo.
  [[nodiscard]] const Change* next_undo() const { return undo_.empty() ? nullptr : &undo_.back(); }
  [[nodiscard]] const Change* next_redo() const { return redo_.empty() ? nullptr : &redo_.back(); }

  /// Each moves the top change to the other stack, and returns it for the caller to swap with the present
  /// state.
  Change& undo() { return transfer(undo_, redo_); }
  Change& redo() { return transfer(redo_, undo_); }

 private:
  static Change& transfer(std::deque<Change>& from, std::deque<Change>& to);

  std::deque<Change> undo_, redo_;
  std::string gesture_;
};

}  // namespace efield
