#pragma once

#include <span>

#include "app/autosave/recovery.hpp"
#include "platform/errors.hpp"
#include "ui/application.hpp"
#include "ui/input/input_queue.hpp"
#include "ui/panels/layout.hpp"
#include "ui/widgets/imgui_layer.hpp"

namespace efield {

/// Runs each frame of the window: input, edits, a time step, the field and the picture. It never blocks, so a
/// desktop's event loop, a browser or a test can drive it.
class FrameLoop {
 public:
  explicit FrameLoop(Application& app, Recovery recovery = Recovery::ask);

  /// Handles the events, and draws a frame if one is due. Returns false once the user has quit. Before it
  /// throws, it rescues the unsaved scenes.
  bool tick(std::vector<Event> events);
  /// How long the caller may sleep after the last tick if no event comes. An idle window needs no ticks for
  /// an hour.
  [[nodiscard]] double seconds_until_tick() const { return until_tick_; }

  /// Whether events are still waiting for a frame of their own.
  [[nodiscard]] bool has_input() const { return !queue_.empty(); }
  [[nodiscard]] Autosave& autosave() { return autosave_; }
  [[nodiscard]] const ControlMap& controls() const { return imgui_.controls(); }

 private:
  void advance(std::vector<Event> events);
  [[nodiscard]] double seconds_to_next_frame();
  void frame();
  /// Answers what this frame's edits have left: a refusal, another slide, or a text that awaits its words.
  void follow_edits();
  /// A click or Esc takes the keyboard from the panel back to the picture.
  void follow_keyboard(std::span<const Event> events);
  void dispatch(const Event& event, bool keys_taken);
  void close_dialog();
  void paint(const Style& style);
  void update_window();
  /// Turns a failure into a notice, so that the scene stays open.
  void guarded(const std::function<void()>& work);
  void fall_back_to_cpu(const BackendError& error, bool was_playing);

  Application& app_;
  ImGuiLayer imgui_;
  TouchGestures touch_{ImGuiLayer::surface_at};
  InputQueue queue_;
  ViewKeeper view_keeper_;
  Autosave autosave_;
  Stopwatch since_tick_, since_frame_, since_input_;
  double until_tick_ = 0, until_frame_ = 0;  ///< Seconds, both counted from the last tick.
  bool started_ = false;
  int frames_to_settle_ = 0;
  bool tooltip_due_ = false;
  bool owes_picture_ = false;  ///< The last frame left its picture to this one, which takes no input.
  bool was_playing_ = false, was_behind_ = false, has_fallen_back_ = false;
  std::string title_;
};

}  // namespace efield
