#include "tests/support/scripted_window.hpp"

#include <cstdlib>
#include <thread>

#include "app/window/frame_loop.hpp"
#include "ui/actions.hpp"

namespace efield::test {

ScriptedWindow::ScriptedWindow(const Sandbox& sandbox) {
  ::setenv("XDG_CONFIG_HOME", (sandbox / "config").c_str(), 1);
  ::setenv("XDG_STATE_HOME", (sandbox / "state").c_str(), 1);
}

ScriptedWindow::~ScriptedWindow() {
  ::unsetenv("XDG_CONFIG_HOME");
  ::unsetenv("XDG_STATE_HOME");
}

void ScriptedWindow::then(const Command& command) {
  wait_until([command](Application& app) { return command(app), true; });
}

void ScriptedWindow::wait_frames(int count) {
  wait_until([count](Application& /*app*/) mutable { return --count < 0; });
}

void ScriptedWindow::send(std::vector<Event> events) {
  then([this, events = std::move(events)](Application& /*app*/) { sent_ = events; });
}

void ScriptedWindow::run(const Engine& engine, const Scene& scene) {
  const Font font;
  Application app{*this, font, {.slides = {{}}}, {engine, Document::from({scene})}};
  app_ = &app;
  since_step_.restart();
  FrameLoop(app).run();
}

std::vector<Event> ScriptedWindow::wait_for_events(double /*seconds*/) {
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  if (steps_.empty()) {
    app_->quitting = true;
  } else if (steps_.front()(*app_)) {
    steps_.pop_front();
    since_step_.restart();
  } else if (since_step_.seconds() > 30) {
    throw std::runtime_error("the script is stuck with " + std::to_string(steps_.size()) + " steps to go");
  }
  sent_.push_back({Event::Type::redraw});
  return std::exchange(sent_, {});
}

std::vector<std::string> notices_of(Application& app) {
  std::vector<std::string> texts;
  for (const Notices::Notice& notice : app.notices.current()) texts.push_back(notice.text);
  return texts;
}

void act(Application& app, const char* id) { app.defer(action_named(id).run); }

}  // namespace efield::test
