#include "tests/support/test_window.hpp"

#include <cstdlib>
#include <thread>

#include "ui/actions.hpp"

namespace efield::test {
namespace {

Chord chord_named(const std::string& name) {
  for (int code = ' '; code < static_cast<int>(Key::count); ++code) {
    for (int held = 0; held < 4; ++held) {
      const Chord chord{static_cast<Key>(code), {.ctrl = held % 2 == 1, .shift = held / 2 == 1}};
      if (chord.name() == name) return chord;
    }
  }
  throw std::invalid_argument("no key is named " + name);
}

}  // namespace

TestWindow::TestWindow(const Sandbox& sandbox) : sandbox_(sandbox) {
  ::setenv("XDG_CONFIG_HOME", (sandbox / ".config").c_str(), 1);
  ::setenv("XDG_STATE_HOME", (sandbox / ".local/state").c_str(), 1);
}

TestWindow::~TestWindow() {
  kill();
  ::unsetenv("XDG_CONFIG_HOME");
  ::unsetenv("XDG_STATE_HOME");
}

void TestWindow::launch(const Engine& engine, const std::string& source) {
  Playlist playlist = Playlist::for_source(
      std::filesystem::exists(sandbox_ / source) ? (sandbox_ / source).string() : source);
  const LoadedScene loaded = open_scene(playlist.slides[playlist.shown].source);
  start(engine, std::move(playlist), loaded);
}

void TestWindow::launch(const Engine& engine, const Scene& scene) {
  start(engine, {.slides = {{}}}, {scene});
}

void TestWindow::start(const Engine& engine, Playlist playlist, const LoadedScene& loaded) {
  kill();
  app_ = std::make_unique<Application>(*this, font_, std::move(playlist), engine, Document::from(loaded));
  app_->screenshot_folder = sandbox_ / "shots";
  loop_ = std::make_unique<FrameLoop>(*app_);
  running_ = true;
  settle();
}

void TestWindow::kill() {
  running_ = false;
  loop_.reset();
  app_.reset();
}

Spot TestWindow::control(std::string_view name) const {
  const auto area = loop_->controls().find(name);
  if (!area) throw std::runtime_error("no control named \"" + std::string(name) + "\" is showing");
  return area->centre();
}

void TestWindow::tick(std::vector<Event> events) { running_ = running_ && loop_->tick(std::move(events)); }

void TestWindow::wait_until(const std::function<bool()>& condition) {
  for (const Stopwatch watch; !condition(); tick()) {
    if (!running_ || watch.seconds() > 30) throw std::runtime_error("the window never got there");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void TestWindow::settle() {
  tick();
  wait_until([&] {
    const Simulation& simulation = app_->editor.simulation();
    return !running_ || simulation.playing() ||
           (!simulation.busy() && !app_->exports.busy() && !app_->scene_view.working() &&
            !app_->scene_view.has_new_results());
  });
  for (int frame = 0; frame < 3; ++frame) tick();
}

void TestWindow::send(Event event) {
  event.position = pointer_;
  event.time = clock_ += 1;  // so that no two clicks are a double click
  tick({event});
  while (running_ && app_->dialogs.is_appearing()) tick();
}

void TestWindow::press(Chord chord, char character) {
  send({.type = Event::Type::key, .modifiers = chord.modifiers, .key = chord.key, .down = true});
  if (character >= ' ') send({.type = Event::Type::text, .character = static_cast<char32_t>(character)});
  send({.type = Event::Type::key, .key = chord.key});
}

void TestWindow::keys(const Arguments& names) {
  for (const std::string& name : names) {
    press(chord_named(name), name.size() == 1 ? name[0] : '\0');
    settle();
  }
}

void TestWindow::type(const std::string& text) {
  for (const char character : text) {
    press({character == '\t' ? Key::tab : key_of(character)}, character);
    if (character == '\t') settle();
  }
}

void TestWindow::move(Spot to) {
  pointer_ = to;
  send({Event::Type::move});
}

void TestWindow::click(Spot at, Button button) {
  move(at);
  for (const bool down : {true, false}) send({.type = Event::Type::button, .button = button, .down = down});
  settle();
}

void TestWindow::grab(Spot from, Spot to) {
  move(from);
  send({.type = Event::Type::button, .down = true});
  move((from + to) / 2);
  move(to);
}

void TestWindow::release() {
  send({Event::Type::button});
  settle();
}

void TestWindow::drag(Spot from, Spot to) {
  grab(from, to);
  release();
}

void TestWindow::act(std::string_view id) {
  app_->commands.defer([this, &action = action_named(id)] { action.run(*app_); });
  tick();
}

// The context has no default framebuffer, so only this frame is rasterised. Others are computed but not
// shown.
Image TestWindow::pixels() {
  const GlTexture screen;
  const GlFramebuffer framebuffer;
  bind_texture(GL_TEXTURE_2D, screen, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen.name(), 0);
  tick();
  Image image(size.x, size.y);
  for (int row = 0; row < size.y; ++row)
    glReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGB, GL_UNSIGNED_BYTE,
                 &image.bytes[image.offset(0, row)]);
  return image;
}

std::vector<std::string> TestWindow::picture_texts() {
  std::vector<std::string> texts;
  for (const Item& item : app_->scene_view.drawing().list.items) {
    if (const auto* text = std::get_if<Text>(&item)) texts.push_back(text->text);
  }
  return texts;
}

std::vector<std::string> TestWindow::notices() {
  std::vector<std::string> texts;
  for (const Notices::Notice& notice : app_->notices.current()) texts.push_back(notice.text);
  return texts;
}

}  // namespace efield::test
