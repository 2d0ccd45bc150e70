#pragma once

#include "app/autosave.hpp"
#include "platform/errors.hpp"
#include "ui/imgui_layer.hpp"
#include "ui/input_queue.hpp"
#include "ui/workbench.hpp"

namespace efield {

/// Runs a window: input, edits, a step, the field, the picture. It sleeps whenever nothing is changing.
class FrameLoop {
 public:
  explicit FrameLoop(Workbench& bench) : bench_(bench), imgui_(bench.window) {}

  /// Returns when the user has quit. Before it throws, it rescues the unsaved scenes.
  void run();

 private:
  void run_frames();
  [[nodiscard]] double seconds_to_next_frame();
  void frame();
  [[nodiscard]] Style draw_controls(double scale);
  void dispatch(const Event& event, bool keys_taken);
  void close_dialog();
  void paint(const Style& style);
  void update_window();
  /// Turns a failure into a notice, so that the scene stays open.
  void guarded(const std::function<void()>& work);
  void fall_back_to_cpu(const BackendError& error, bool was_playing);

  Workbench& bench_;
  ImGuiLayer imgui_;
  InputQueue queue_;
  Autosave autosave_;
  Stopwatch since_frame_, since_input_;
  int frames_to_settle_ = 0;
  bool tooltip_due_ = false;
  bool was_playing_ = false, was_behind_ = false, has_fallen_back_ = false;
  std::string title_;
};

}  // namespace efield
