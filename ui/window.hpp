#pragma once

#include <string>
#include <vector>

#include "ui/input/events.hpp"

namespace efield {

enum class Cursor { arrow, hand, cross, text };

/// A window with a current OpenGL 3.3 core context.
class Window {
 public:
  virtual ~Window() = default;

  /// What happened since the last call, waiting up to `seconds` for the first event.
  virtual std::vector<Event> wait_for_events(double seconds) = 0;
  virtual void show_frame() = 0;

  /// Zero while minimised.
  [[nodiscard]] virtual glm::ivec2 framebuffer_size() const = 0;
  /// Framebuffer pixels for each pixel of an ordinary screen.
  [[nodiscard]] virtual double content_scale() const = 0;
  /// Whether the window system has closed it without asking. The context is then gone.
  [[nodiscard]] virtual bool destroyed() const { return false; }

  virtual void set_title(const std::string& title) = 0;
  virtual void set_fullscreen(bool fullscreen) = 0;
  virtual void set_cursor(Cursor cursor) = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  /// Valid until the next call.
  virtual const char* clipboard() = 0;
};

}  // namespace efield
