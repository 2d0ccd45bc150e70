#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <span>
#include <utility>

#include "app/window/file_chooser.hpp"
#include "app/window/glfw_context.hpp"
#include "app/window/windows.hpp"
#include "platform/desktop.hpp"
#include "platform/text_encoding.hpp"

namespace efield {
namespace {

/// The key as it is marked on a US keyboard.
Key translate_key(int key) {
  constexpr auto kNamed = std::to_array<std::pair<int, Key>>({
      {GLFW_KEY_ESCAPE, Key::escape},
      {GLFW_KEY_ENTER, Key::enter},
      {GLFW_KEY_KP_ENTER, Key::enter},
      {GLFW_KEY_TAB, Key::tab},
      {GLFW_KEY_BACKSPACE, Key::backspace},
      {GLFW_KEY_DELETE, Key::del},
      {GLFW_KEY_INSERT, Key::insert},
      {GLFW_KEY_LEFT, Key::left},
      {GLFW_KEY_RIGHT, Key::right},
      {GLFW_KEY_UP, Key::up},
      {GLFW_KEY_DOWN, Key::down},
      {GLFW_KEY_PAGE_UP, Key::page_up},
      {GLFW_KEY_PAGE_DOWN, Key::page_down},
      {GLFW_KEY_HOME, Key::home},
      {GLFW_KEY_END, Key::end},
      {GLFW_KEY_F1, Key::f1},
      {GLFW_KEY_F11, Key::f11},
      {GLFW_KEY_F12, Key::f12},
  });
  for (const auto& [code, named] : kNamed) {
    if (code == key) return named;
  }
  return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? key_of(static_cast<char>(key)) : Key::none;
}

/// What the key types without modifiers in the present layout, or zero.
char32_t unshifted_character(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  return name == nullptr ? 0 : decode_utf8(name)[0];
}

std::span<GLFWmonitor*> all_monitors() {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  return {monitors, static_cast<std::size_t>(count)};
}

Modifiers translate_modifiers(int bits) {
  return {(bits & GLFW_MOD_CONTROL) != 0, (bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_ALT) != 0};
}

bool is_ctrl_down(GLFWwindow* window) {
  return glfwGetKey(window, GLFW_KEY_LEFT_CONTROL) == GLFW_PRESS ||
         glfwGetKey(window, GLFW_KEY_RIGHT_CONTROL) == GLFW_PRESS;
}

/// The modifiers of a key or a character. Windows reports AltGr as Ctrl and Alt, with no Ctrl key down.
Modifiers typing_modifiers(GLFWwindow* window, int bits) {
  constexpr int kAltGr = GLFW_MOD_CONTROL | GLFW_MOD_ALT;
  return translate_modifiers((bits & kAltGr) == kAltGr && !is_ctrl_down(window) ? bits & ~kAltGr : bits);
}

struct Library {
  Library() {
#ifdef GLFW_PLATFORM_X11
    // From 3.4 on, GLFW tries Wayland first, whose library prints an error if there is no Wayland session.
    if (!has_wayland() && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
      glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) throw NoDisplay();
  }
  ~Library() { glfwTerminate(); }  // also destroys the window and the cursors
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
};

glm::ivec2 default_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return kDefaultWindowSize;
  glm::ivec2 room{0};
  glm::vec2 scale{1};
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
  return glm::clamp(glm::ivec2(0.94F * glm::vec2(room) / scale), glm::ivec2(640, 400), kDefaultWindowSize);
}

class GlfwWindow final : public Window {
 public:
  explicit GlfwWindow(std::optional<glm::ivec2> wanted_size) {
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a lecturer clicks on another screen while presenting
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, wanted_size ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "efield");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "efield");  // the desktop finds the icon by this id
#endif
    const glm::ivec2 size = wanted_size ? *wanted_size : default_size();
    window_ = create_glfw_context(size.x, size.y);
    glfwSwapInterval(1);
    cursors_ = {nullptr, glfwCreateStandardCursor(GLFW_HAND_CURSOR),
                glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR), glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)};
    listen();
  }

  std::vector<Event> wait_for_events(double seconds) override {
    seconds > 0 && events_.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return std::exchange(events_, {});
  }

  void show_frame() override { glfwSwapBuffers(window_); }

  [[nodiscard]] glm::ivec2 framebuffer_size() const override {
    glm::ivec2 size{0};
    if (!minimised_) glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
  }

  [[nodiscard]] double content_scale() const override {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
  }

  void set_title(const std::string& title) override { glfwSetWindowTitle(window_, title.c_str()); }

  void set_fullscreen(bool fullscreen) override {
    if (!fullscreen)
      return glfwSetWindowMonitor(window_, nullptr, place_.x, place_.y, size_.x, size_.y, GLFW_DONT_CARE);
    glfwGetWindowPos(window_, &place_.x, &place_.y);
    glfwGetWindowSize(window_, &size_.x, &size_.y);
    const std::size_t chosen = std::exchange(chosen_monitor_, SIZE_MAX);
    if (GLFWmonitor* monitor =
            chosen < all_monitors().size() ? all_monitors()[chosen] : monitor_at(place_ + size_ / 2)) {
      const GLFWvidmode* mode = glfwGetVideoMode(monitor);
      glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
  }

  [[nodiscard]] std::vector<std::string> monitors_to_choose_from() const override {
    // Wayland hides a window's position, and GLFW then reports an error.
    glfwGetError(nullptr);
    glfwGetWindowPos(window_, nullptr, nullptr);
    if (glfwGetError(nullptr) == GLFW_NO_ERROR) return {};
    std::vector<std::string> names;
    for (GLFWmonitor* monitor : all_monitors()) {
      const GLFWvidmode* mode = glfwGetVideoMode(monitor);
      names.push_back(fmt::format("{} ({} × {})", glfwGetMonitorName(monitor), mode->width, mode->height));
    }
    return names;
  }

  void choose_monitor(std::size_t index) override { chosen_monitor_ = index; }

  void set_cursor(Cursor cursor) override {
    if (std::exchange(cursor_, cursor) != cursor)
      glfwSetCursor(window_, cursors_[static_cast<std::size_t>(cursor)]);
  }

  void set_clipboard(const std::string& text) override { glfwSetClipboardString(window_, text.c_str()); }

  const char* clipboard() override {
    const char* text = glfwGetClipboardString(window_);
    return text == nullptr ? "" : text;
  }

  bool choose_file(const FileRequest& request) override {
    return choose_file_in_system_dialog(window_, request);
  }

 private:
  static GlfwWindow& of(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
  }

  /// The monitor that contains the point, such as a projector, or else the primary monitor.
  static GLFWmonitor* monitor_at(glm::ivec2 point) {
    for (GLFWmonitor* monitor : all_monitors()) {
      glm::ivec2 corner{0};
      glfwGetMonitorPos(monitor, &corner.x, &corner.y);
      const GLFWvidmode* mode = glfwGetVideoMode(monitor);
      if (Rect{corner, corner + glm::ivec2(mode->width, mode->height)}.contains(point)) return monitor;
    }
    return glfwGetPrimaryMonitor();
  }

  void add(Event event) {
    event.position = pointer_;
    event.time = glfwGetTime();
    events_.push_back(std::move(event));
  }

  void move_pointer(Point in_window) {
    glm::ivec2 size{1};
    glfwGetWindowSize(window_, &size.x, &size.y);
    pointer_ = in_window * Point(framebuffer_size()) / Point(glm::max(size, 1));
    add({Event::Type::move});
  }

  /// A key that types a character acts through on_character(). With Ctrl it may type none, so it acts here,
  /// as the character that it is marked with.
  void on_key(int key, int scancode, int action, Modifiers held) {
    Event event{.type = Event::Type::key,
                .modifiers = held,
                .key = translate_key(key),
                .down = action != GLFW_RELEASE,
                .repeat = action == GLFW_REPEAT};
    if (event.down) last_press_ = event;
    const bool is_named = event.key >= Key::escape || event.key == key_of(' ');
    const bool is_modifier = key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER;
    if (!is_named && !is_modifier) {
      if (event.down && !held.ctrl) return;
      event.key = chord_for_character(unshifted_character(key, scancode), held, event.key).key;
    }
    add(event);
  }

  void on_character(char32_t character, Modifiers held) {
    const Chord chord = chord_for_character(character, held, last_press_.key);
    // Of the chords with Ctrl, on_key() misses only the signs that need Shift, such as Ctrl++ on a Swiss
    // layout.
    const bool is_shifted_sign = held.shift && !chord.modifiers.shift;
    if (character == ' ' || (held.ctrl && !is_shifted_sign)) return;
    Event event{.type = Event::Type::key, .modifiers = chord.modifiers, .key = chord.key};
    for (const bool down : {true, false}) {
      event.down = down;
      event.repeat = down && last_press_.repeat;
      add(event);
    }
  }

  void listen() {
    using Type = Event::Type;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) { of(w).move_pointer({x, y}); });
    glfwSetCursorEnterCallback(
        window_, [](GLFWwindow* w, int entered) { of(w).add({entered != 0 ? Type::redraw : Type::leave}); });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int bits) {
      if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
      of(w).add({.type = Type::button,
                 .modifiers = translate_modifiers(bits),
                 .button = static_cast<Button>(button),
                 .down = action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double /*sideways*/, double notches) {
      of(w).add({.type = Type::wheel, .modifiers = {.ctrl = is_ctrl_down(w)}, .wheel = notches});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int bits) {
      of(w).on_key(key, scancode, action, typing_modifiers(w, bits));
    });
    glfwSetCharModsCallback(window_, [](GLFWwindow* w, unsigned character, int bits) {
      of(w).on_character(character, typing_modifiers(w, bits));
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned character) {
      of(w).add({.type = Type::text, .character = character});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
      if (count > 0) of(w).add({.type = Type::drop, .path = paths[0]});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) { of(w).add({Type::close}); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { of(w).add({Type::redraw}); });
    glfwSetFramebufferSizeCallback(
        window_, [](GLFWwindow* w, int /*width*/, int /*height*/) { of(w).add({Type::redraw}); });
    glfwSetWindowContentScaleCallback(
        window_, [](GLFWwindow* w, float /*x*/, float /*y*/) { of(w).add({Type::redraw}); });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* w, int minimised) {
      of(w).minimised_ = minimised != 0;
      of(w).add({Type::redraw});
    });
  }

  std::vector<Event> events_;
  Library library_;
  GLFWwindow* window_ = nullptr;
  std::array<GLFWcursor*, 4> cursors_{};
  Cursor cursor_ = Cursor::arrow;
  Point pointer_{0};
  glm::ivec2 place_{0}, size_ = kDefaultWindowSize;
  std::size_t chosen_monitor_ = SIZE_MAX;
  Event last_press_;
  bool minimised_ = false;
};

}  // namespace

std::unique_ptr<Window> open_glfw_window(std::optional<glm::ivec2> size) {
  return std::make_unique<GlfwWindow>(size);
}

}  // namespace efield
