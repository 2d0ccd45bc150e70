#pragma once

#include <optional>
#include <span>

#include "scene/display.hpp"
#include "ui/input/touch_gestures.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/window.hpp"

namespace efield {

/// What the controls' appearance depends on.
struct Look {
  double scale = 1;
  ThemeKind theme = ThemeKind::dark;
  bool by_touch = false;

  bool operator==(const Look&) const = default;
};

/// Owns Dear ImGui's context, fonts and look, and feeds it our events. It works in framebuffer pixels.
class ImGuiLayer {
 public:
  explicit ImGuiLayer(Window& window);
  ~ImGuiLayer();
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;

  /// Returns whether this frame's keys go to a text field, a menu or a dialog, and so not to the actions.
  bool begin_frame(std::span<const Event> events, double seconds, const Look& look, bool keys_in_panel);
  [[nodiscard]] const ControlMap& controls() const { return controls_; }
  [[nodiscard]] static bool wants_pointer();
  [[nodiscard]] static bool typing();
  [[nodiscard]] static bool popup_open();
  [[nodiscard]] static TouchGestures::Surface surface_at(Point at);
  static void close_popups();
  /// Every frame must end with either paint() or skip_frame().
  static void paint();
  static void skip_frame();

 private:
  Window& window_;
  ControlMap controls_;  ///< name_control() reaches this through ImGuiIO::UserData.
  std::optional<Look> look_;
};

}  // namespace efield
