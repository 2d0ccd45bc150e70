#pragma once

#include "app/autosave/autosave.hpp"
#include "platform/errors.hpp"
#include "ui/application.hpp"
#include "ui/input/input_queue.hpp"
#include "ui/widgets/imgui_layer.hpp"

namespace efield {

/// Runs a window: input, edits, a step, the field, the picture. It sleeps whenever nothing is changing.
class FrameLoop {
 public:
  explicit FrameLoop(Application& app) : app_(app), imgui_(app.window) {}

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

  Application& app_;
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
