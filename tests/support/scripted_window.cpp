#include "tests/support/scripted_window.hpp"

#include <cstdlib>
#include <thread>

#include "app/frame_loop.hpp"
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
  wait_until([command](Workbench& bench) { return command(bench), true; });
}

void ScriptedWindow::wait_frames(int count) {
  wait_until([count](Workbench& /*bench*/) mutable { return --count < 0; });
}

void ScriptedWindow::send(std::vector<Event> events) {
  then([this, events = std::move(events)](Workbench& /*bench*/) { sent_ = events; });
}

void ScriptedWindow::run(const Engine& engine, const Scene& scene) {
  const Font font;
  Workbench bench{*this, font, {.cards = {{}}}, {engine, Document::from({scene})}};
  bench_ = &bench;
  since_step_.restart();
  FrameLoop(bench).run();
}

std::vector<Event> ScriptedWindow::wait_for_events(double /*seconds*/) {
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  if (steps_.empty()) {
    bench_->quitting = true;
  } else if (steps_.front()(*bench_)) {
    steps_.pop_front();
    since_step_.restart();
  } else if (since_step_.seconds() > 30) {
    throw std::runtime_error("the script is stuck with " + std::to_string(steps_.size()) + " steps to go");
  }
  sent_.push_back({Event::Type::redraw});
  return std::exchange(sent_, {});
}

std::vector<std::string> notices_of(Workbench& bench) {
  std::vector<std::string> texts;
  for (const Notices::Notice& notice : bench.notices.current()) texts.push_back(notice.text);
  return texts;
}

void act(Workbench& bench, const char* id) { bench.defer(action_named(id).run); }

}  // namespace efield::test
