#include "tests/support/window_fixture.hpp"

#include <sys/stat.h>

#include <thread>

#include "kernels/backend.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield::test {
namespace {

Process::Result run_xdotool(const XDisplay& display, const Arguments& arguments) {
  Arguments command{"env", "DISPLAY=" + display.name(), "LC_ALL=C.UTF-8", "xdotool"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command).finish();
}

ino_t identity_of(const std::filesystem::path& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

void WindowFixture::SetUp() {
  if (std::get<1>(GetParam()) == std::string("cuda") &&
      make_backend(BackendKind::automatic)->kind() != BackendKind::cuda)
    GTEST_SKIP() << "CUDA cannot run here";
  display_.emplace();
}

void WindowFixture::TearDown() {
  if (HasFailure() && program_) ADD_FAILURE() << "efield printed: " << program_->output();
  program_.reset();
}

void WindowFixture::open(const std::string& scene_text, const Arguments& options) {
  sandbox_.write("scene.json", scene_text);
  Arguments arguments{"scene.json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  launch(arguments);
}

Spot WindowFixture::control(const std::string& scene_text, std::string_view name,
                            const std::function<void(TestWindow&)>& prepare) {
  const Sandbox sandbox;
  sandbox.write("scene.json", scene_text);
  TestWindow twin(sandbox);
  twin.launch({make_backend(BackendKind::cpu)}, "scene.json");
  if (prepare) prepare(twin);
  return twin.control(name);
}

void WindowFixture::launch(Arguments arguments) {
  arguments.insert(arguments.end(), {"--size", "1200x800", "--window", std::get<0>(GetParam()), "--backend",
                                     std::get<1>(GetParam()), "--screenshot-dir", "shots"});
  program_.reset();
  program_ = std::make_unique<Process>(sandbox_.efield_command(arguments, {"DISPLAY=" + display_->name()}));
  // The title names the scene once the first frame is drawn.
  const bool opened = eventually([&] {
    const Process::Result found = run_xdotool(*display_, {"search", "--name", ". - efield"});
    window_ = found.status == 0 ? std::stoul(found.output) : 0;
    return window_ != 0;
  });
  if (!opened) throw std::runtime_error("no window opened: " + program_->output());
  const std::string id = std::to_string(window_);
  xdotool({"windowmove", id, "0", "0", "windowfocus", id});
  // Hiding the panel and showing it again, or the reverse, proves that input gets through.
  and_wait([&] { move(kEmpty + Spot(1, 0)), move(kEmpty), keys({"Tab"}); });
  and_wait([&] { keys({"Tab"}); });
}

void WindowFixture::xdotool(const Arguments& arguments) const {
  const Process::Result result = run_xdotool(*display_, arguments);
  if (result.status != 0) throw std::runtime_error("xdotool failed: " + result.output);
}

void WindowFixture::keys(const Arguments& names) const {
  Arguments arguments{"key"};
  arguments.insert(arguments.end(), names.begin(), names.end());
  xdotool(arguments);
}

void WindowFixture::type(const std::string& text) const { xdotool({"type", "--", text}); }
void WindowFixture::move(Spot to) const {
  xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y)});
}

void WindowFixture::click(Spot at, int button) const {
  move(at);
  xdotool({"click", "--delay", "1", std::to_string(button)});
}

void WindowFixture::grab(Spot from, Spot to) const {
  move(from);
  xdotool({"mousedown", "1"});
  move((from + to) / 2);
  move(to);
}

void WindowFixture::drag(Spot from, Spot to) const {
  grab(from, to);
  xdotool({"mouseup", "1"});
}

Scene WindowFixture::saved(const std::string& file) {
  const ino_t before = identity_of(sandbox_ / file);
  keys({"ctrl+s"});
  if (!eventually([&] { return identity_of(sandbox_ / file) != before; }))
    throw std::runtime_error("Ctrl+S saved nothing");
  return open_scene((sandbox_ / file).string()).scene;
}

void WindowFixture::and_wait(const std::function<void()>& action) const {
  const Image before = pixels();
  action();
  Image last = before;
  const bool settled = eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const Image previous = std::exchange(last, pixels());
    // The allowance is for a blinking caret.
    return share_different(last, before, 0) > 1e-4 && share_different(last, previous, 0) < 1e-4;
  });
  if (!settled) throw std::runtime_error("the window did not change, or did not come to rest");
}

bool WindowFixture::title_has(const std::string& text) const {
  return eventually([&] {
    return run_xdotool(*display_, {"getwindowname", std::to_string(window_)}).output.find(text) !=
           std::string::npos;
  });
}

}  // namespace efield::test
