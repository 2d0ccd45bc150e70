#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/window/frame_loop.hpp"
#include "app/window/offscreen_context.hpp"
#include "tests/support/program.hpp"
#include "tests/support/window_scene.hpp"

namespace efield::test {

/// The whole application in this process, with no window system. Input goes through the real frame loop and
/// Dear ImGui, and each call returns when its effects are complete. Settings and autosaves go to the sandbox.
class TestWindow final : public Window {
 public:
  explicit TestWindow(const Sandbox& sandbox);
  ~TestWindow() override;
  TestWindow(const TestWindow&) = delete;
  TestWindow& operator=(const TestWindow&) = delete;

  /// Starts as `efield SOURCE` does: with a built-in scene, or a file or a folder in the sandbox.
  void launch(const Engine& engine, const std::string& source);
  void launch(const Engine& engine, const Scene& scene);
  /// Ends the application as a crash does, with no prompt and no clean-up.
  void kill();
  [[nodiscard]] bool running() const { return running_; }
  [[nodiscard]] Application& app() { return *app_; }
  [[nodiscard]] const FrameLoop& loop() const { return *loop_; }

  /// The middle of the control of that name. Throws if none is showing.
  [[nodiscard]] Spot control(std::string_view name) const;
  [[nodiscard]] bool shows_control(std::string_view name) const {
    return loop_->controls().find(name).has_value();
  }

  /// Presses keys, given by their names on the F1 help sheet, such as "Ctrl+Z".
  void keys(const Arguments& names);
  /// Types ASCII text. A tab character presses the Tab key.
  void type(const std::string& text);
  void move(Spot to);
  void click(Spot at, Button button = Button::left);
  void click(std::string_view name) { click(control(name)); }
  /// Drags from `from` to `to`, and leaves the button down.
  void grab(Spot from, Spot to);
  void release();
  void drag(Spot from, Spot to);
  /// Runs the action with this id, as its button does.
  void act(std::string_view id);

  /// One turn of the frame loop, in which the events arrive all at once.
  void tick(std::vector<Event> events = {{Event::Type::redraw}});
  /// Ticks until the layout is stable and all background work is done. It does not wait for playback.
  void settle();
  /// Ticks until the condition holds. Throws if it never does.
  void wait_until(const std::function<bool()>& condition);

  /// What the window shows.
  Image pixels();
  /// The texts in the picture, without those of the controls.
  std::vector<std::string> picture_texts();
  std::vector<std::string> notices();
  [[nodiscard]] const std::string& title() const { return title_; }

  glm::ivec2 size = kWindowSize;
  std::vector<std::string> monitors;  ///< Name some to stand for Wayland.
  std::optional<std::size_t> chosen_monitor;

 private:
  void start(const Engine& engine, Playlist playlist, const LoadedScene& loaded);
  /// Delivers the event in a frame of its own, and waits for any dialog that it opens to appear.
  void send(Event event);
  void press(Chord chord, char character);

  std::vector<Event> wait_for_events(double /*seconds*/) override { return {}; }
  void show_frame() override {}
  [[nodiscard]] glm::ivec2 framebuffer_size() const override { return size; }
  [[nodiscard]] double content_scale() const override { return 1; }
  void set_title(const std::string& title) override { title_ = title; }
  void set_fullscreen(bool /*fullscreen*/) override {}
  [[nodiscard]] std::vector<std::string> monitors_to_choose_from() const override { return monitors; }
  void choose_monitor(std::size_t index) override { chosen_monitor = index; }
  void set_cursor(Cursor /*cursor*/) override {}
  void set_clipboard(const std::string& text) override { clipboard_ = text; }
  const char* clipboard() override { return clipboard_.c_str(); }

  const Sandbox& sandbox_;
  OffscreenContext context_;
  Font font_;
  std::unique_ptr<Application> app_;
  std::unique_ptr<FrameLoop> loop_;
  bool running_ = false;
  Spot pointer_{0};
  double clock_ = 0;
  std::string title_, clipboard_;
};

}  // namespace efield::test
