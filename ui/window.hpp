#pragma once

#include <string>
#include <vector>

#include "ui/file_request.hpp"
#include "ui/input/events.hpp"

namespace efield {

enum class Cursor { arrow, hand, cross, text };

struct NamedText {
  std::string name, text;
};

/// A window with a current OpenGL 3.3 core or WebGL 2 context.
class Window {
 public:
  virtual ~Window() = default;

  /// The events since the last call. Waits up to `seconds` for the first one.
  virtual std::vector<Event> wait_for_events(double seconds) = 0;
  virtual void show_frame() = 0;

  /// Zero while minimised.
  [[nodiscard]] virtual glm::ivec2 framebuffer_size() const = 0;
  /// The display's scale factor: 1 on an ordinary screen, and more on a high-DPI one.
  [[nodiscard]] virtual double content_scale() const = 0;
  /// Whether it is taller than wide, leaving aside any on-screen keyboard.
  [[nodiscard]] virtual bool is_upright() const { return framebuffer_size().x < framebuffer_size().y; }
  /// Whether it is mainly worked with fingers, which need larger controls.
  [[nodiscard]] virtual bool is_touch_screen() const { return false; }
  /// Whether the window system has closed the window without asking. The OpenGL context is then gone.
  [[nodiscard]] virtual bool destroyed() const { return false; }

  virtual void set_title(const std::string& title) = 0;
  /// Fills the monitor that was chosen, or else the one that the window is on.
  virtual void set_fullscreen(bool fullscreen) = 0;
  /// The monitors' names if the window cannot tell which one it is on, as under Wayland. Otherwise empty.
  [[nodiscard]] virtual std::vector<std::string> monitors_to_choose_from() const { return {}; }
  /// Takes an index into monitors_to_choose_from().
  virtual void choose_monitor(std::size_t /*index*/) {}
  virtual void set_cursor(Cursor cursor) = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  /// Valid until the next call.
  virtual const char* clipboard() = 0;
  /// Runs `paste` once clipboard() is up to date. A browser may have to ask the user first.
  virtual void with_clipboard(const std::function<void()>& paste) { paste(); }

  /// Asks for a file in the system's own dialog, and passes it to `request.then`, now or later. Returns false
  /// if the system has no such dialog.
  virtual bool choose_file(const FileRequest& /*request*/) { return false; }
  /// Gives the user a file that efield has written, and returns the notice for it.
  virtual std::string hand_over(const std::filesystem::path& path) { return "Saved " + path.string(); }

  // Only the page has the actions that call these.
  virtual void copy_link(const std::string& /*scene*/) {}
  virtual void save_page(const std::filesystem::path& /*path*/, const std::vector<NamedText>& /*scenes*/) {}
};

}  // namespace efield
