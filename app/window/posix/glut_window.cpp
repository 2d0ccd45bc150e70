#include <GL/glew.h>
// GLEW must come first.
#include <GL/freeglut.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <string_view>
#include <thread>
#include <utility>

#include "app/window/gl_loader.hpp"
#include "app/window/posix/display_errors.hpp"
#include "app/window/windows.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

using Type = Event::Type;

Modifiers held_modifiers() {
  const int bits = glutGetModifiers();
  return {(bits & GLUT_ACTIVE_CTRL) != 0, (bits & GLUT_ACTIVE_SHIFT) != 0, (bits & GLUT_ACTIVE_ALT) != 0};
}

Key translate_special(int key) {
  constexpr auto kNamed = std::to_array<std::pair<int, Key>>({
      {GLUT_KEY_LEFT, Key::left},
      {GLUT_KEY_RIGHT, Key::right},
      {GLUT_KEY_UP, Key::up},
      {GLUT_KEY_DOWN, Key::down},
      {GLUT_KEY_PAGE_UP, Key::page_up},
      {GLUT_KEY_PAGE_DOWN, Key::page_down},
      {GLUT_KEY_HOME, Key::home},
      {GLUT_KEY_END, Key::end},
      {GLUT_KEY_INSERT, Key::insert},
      {GLUT_KEY_F1, Key::f1},
      {GLUT_KEY_F11, Key::f11},
      {GLUT_KEY_F12, Key::f12},
  });
  const auto* named = std::ranges::find(kNamed, key, &std::pair<int, Key>::first);
  return named == kNamed.end() ? Key::none : named->second;
}

/// freeglut reports the character typed, not the key: Ctrl+Z is 26, and + is already shifted.
Chord translate_character(unsigned char character) {
  const Modifiers held = held_modifiers();
  if (held.ctrl && character >= 1 && character <= 26)
    return {key_of(static_cast<char>('A' + character - 1)), held};
  switch (character) {
    case '\b':
      return {Key::backspace, held};
    case '\t':
      return {Key::tab, held};
    case '\r':
      return {Key::enter, held};
    case 27:
      return {Key::escape, held};
    case 127:
      return {Key::del, held};
    default:
      return chord_for_character(character, held);
  }
}

class GlutWindow final : public Window {
 public:
  explicit GlutWindow(std::optional<glm::ivec2> wanted_size) {
    // By default freeglut prints its own error message and ends the process.
    glutInitErrorFunc([](const char* format, va_list /*values*/) {
      if (std::string_view(format).starts_with("failed to open display")) throw NoDisplay();
      throw std::runtime_error(std::string(kGlTooOld));
    });
    int count = 1;
    std::string name = "efield";
    char* arguments = name.data();
    glutInit(&count, &arguments);
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_CONTINUE_EXECUTION);
    size_ = wanted_size.value_or(glm::min(
        kDefaultWindowSize, glm::ivec2(glutGet(GLUT_SCREEN_WIDTH), glutGet(GLUT_SCREEN_HEIGHT)) * 15 / 16));
    glutInitWindowSize(size_.x, size_.y);
    with_display_errors_ignored([] { glutCreateWindow("efield"); });
    load_gl();
    listen();
  }

  ~GlutWindow() override { glutExit(); }
  GlutWindow(const GlutWindow&) = delete;
  GlutWindow& operator=(const GlutWindow&) = delete;

  std::vector<Event> wait_for_events(double seconds) override {
    const Stopwatch waited;
    for (glutMainLoopEvent(); events_.empty() && !destroyed_ && waited.seconds() < seconds;
         glutMainLoopEvent()) {
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(seconds, 0.01)));
    }
    mark_repeats();
    return std::exchange(events_, {});
  }

  void show_frame() override { glutSwapBuffers(); }
  [[nodiscard]] glm::ivec2 framebuffer_size() const override { return minimised_ ? glm::ivec2(0) : size_; }
  [[nodiscard]] double content_scale() const override { return 1; }
  [[nodiscard]] bool destroyed() const override { return destroyed_; }
  void set_title(const std::string& title) override { glutSetWindowTitle(title.c_str()); }
  void set_fullscreen(bool fullscreen) override { fullscreen ? glutFullScreen() : glutLeaveFullScreen(); }

  void set_cursor(Cursor cursor) override {
    constexpr std::array kShapes{GLUT_CURSOR_INHERIT, GLUT_CURSOR_INFO, GLUT_CURSOR_CROSSHAIR,
                                 GLUT_CURSOR_TEXT};
    if (std::exchange(cursor_, cursor) != cursor) glutSetCursor(kShapes[static_cast<std::size_t>(cursor)]);
  }

  void set_clipboard(const std::string& text) override { clipboard_ = text; }
  const char* clipboard() override { return clipboard_.c_str(); }

 private:
  static GlutWindow& self() { return *static_cast<GlutWindow*>(glutGetWindowData()); }

  void add(Event event) {
    event.time = clock_.seconds();
    events_.push_back(std::move(event));
  }

  void add_key(Chord chord, bool down) {
    add({.type = Type::key, .modifiers = chord.modifiers, .key = chord.key, .down = down});
  }

  // freeglut reports auto-repeat as releases and presses, like quick taps. A key counts as held if it has
  // been down at every poll for the repeat delay.
  void mark_repeats() {
    constexpr double kRepeatDelay = 0.25;
    const auto last = std::find_if(events_.rbegin(), events_.rend(),
                                   [](const Event& event) { return event.type == Type::key; });
    if (last == events_.rend()) return;
    const Key held = last->down ? last->key : Key::none;
    if (std::exchange(held_, held) != held) held_since_.restart();
    if (held == Key::none || held_since_.seconds() < kRepeatDelay) return;
    std::erase_if(events_, [&](const Event& event) { return event.key == held && !event.down; });
    for (Event& event : events_) event.repeat = event.key == held;
  }

  void listen() {
    glutSetWindowData(this);
    const auto moved = [](int x, int y) { self().add({Type::move, {x, y}}); };
    glutMotionFunc(moved);
    glutPassiveMotionFunc(moved);
    glutEntryFunc([](int state) { self().add({state == GLUT_LEFT ? Type::leave : Type::redraw}); });
    glutMouseFunc([](int button, int state, int x, int y) {
      constexpr std::array kButtons{Button::left, Button::middle, Button::right};
      if (button <= GLUT_RIGHT_BUTTON)
        self().add({.type = Type::button,
                    .position = {x, y},
                    .modifiers = held_modifiers(),
                    .button = kButtons[button],
                    .down = state == GLUT_DOWN});
    });
    glutMouseWheelFunc([](int wheel, int direction, int x, int y) {
      if (wheel == 0)
        self().add({.type = Type::wheel,
                    .position = {x, y},
                    .modifiers = held_modifiers(),
                    .wheel = 1.0 * direction});
    });
    glutKeyboardFunc([](unsigned char character, int /*x*/, int /*y*/) {
      const Chord chord = translate_character(character);
      self().add_key(chord, true);
      if (character >= ' ' && character != 127 && !chord.modifiers.ctrl)
        self().add({.type = Type::text, .character = character});
    });
    glutKeyboardUpFunc([](unsigned char character, int /*x*/, int /*y*/) {
      self().add_key(translate_character(character), false);
    });
    glutSpecialFunc([](int key, int /*x*/, int /*y*/) {
      self().add_key({translate_special(key), held_modifiers()}, true);
    });
    glutSpecialUpFunc([](int key, int /*x*/, int /*y*/) {
      self().add_key({translate_special(key), held_modifiers()}, false);
    });
    glutDisplayFunc([] { self().add({Type::redraw}); });
    glutReshapeFunc([](int width, int height) {
      self().size_ = {width, height};
      self().add({Type::redraw});
    });
    glutWindowStatusFunc([](int status) {
      self().minimised_ = status == GLUT_HIDDEN;
      self().add({Type::redraw});
    });
    glutCloseFunc([] { self().destroyed_ = true; });
  }

  std::vector<Event> events_;
  Stopwatch clock_;
  glm::ivec2 size_{0};
  std::string clipboard_;
  Cursor cursor_ = Cursor::arrow;
  Key held_ = Key::none;
  Stopwatch held_since_;
  bool minimised_ = false, destroyed_ = false;
};

}  // namespace

std::unique_ptr<Window> open_glut_window(std::optional<glm::ivec2> size) {
  return std::make_unique<GlutWindow>(size);
}

}  // namespace efield
