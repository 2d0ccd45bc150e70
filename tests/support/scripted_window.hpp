#pragma once

#include <deque>
#include <functional>

#include "app/window/egl_context.hpp"
#include "tests/support/program.hpp"
#include "ui/application.hpp"

namespace efield::test {

/// Runs the real frame loop in this process, so that a test can choose its back end and see its state.
/// Settings and autosaves go to a sandbox.
class ScriptedWindow final : public Window {
 public:
  using Condition = std::function<bool(Application&)>;

  explicit ScriptedWindow(const Sandbox& sandbox);
  ~ScriptedWindow() override;
  ScriptedWindow(const ScriptedWindow&) = delete;
  ScriptedWindow& operator=(const ScriptedWindow&) = delete;

  /// These add to the script. Each step is taken between two frames.
  void then(const Command& command);
  void wait_until(Condition condition) { steps_.push_back(std::move(condition)); }
  void wait_frames(int count);
  /// All at once, as they come after a slow frame.
  void send(std::vector<Event> events);

  /// Plays the script and quits. Throws if a condition never comes true.
  void run(const Engine& engine, const Scene& scene);

  std::vector<Event> wait_for_events(double seconds) override;
  void show_frame() override {}
  [[nodiscard]] glm::ivec2 framebuffer_size() const override { return size; }
  [[nodiscard]] double content_scale() const override { return 1; }
  void set_title(const std::string& /*title*/) override {}
  void set_fullscreen(bool /*fullscreen*/) override {}
  void set_cursor(Cursor /*cursor*/) override {}
  void set_clipboard(const std::string& /*text*/) override {}
  const char* clipboard() override { return ""; }

  glm::ivec2 size{640, 400};

 private:
  EglContext context_;
  std::deque<Condition> steps_;
  std::vector<Event> sent_;
  Stopwatch since_step_;
  Application* app_ = nullptr;
};

std::vector<std::string> notices_of(Application& app);
/// Runs an action in the next frame.
void act(Application& app, const char* id);

}  // namespace efield::test
