#pragma once

#include <optional>
#include <span>
#include <utility>

#include "scene/display.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/window.hpp"

namespace efield {

/// Owns Dear ImGui's context, fonts and look, and feeds it our events. It works in framebuffer pixels.
class ImGuiLayer {
 public:
  explicit ImGuiLayer(Window& window);
  ~ImGuiLayer();
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;

  /// Returns whether this frame's keys go to a text field, a menu or a dialog, and so not to the actions.
  bool begin_frame(std::span<const Event> events, double seconds, double scale, ThemeKind theme);
  [[nodiscard]] const ControlMap& controls() const { return controls_; }
  [[nodiscard]] static bool wants_pointer();
  [[nodiscard]] static bool typing();
  static void close_popups();
  /// Every frame must end with either paint() or skip_frame().
  static void paint();
  static void skip_frame();

 private:
  Window& window_;
  ControlMap controls_;  ///< name_control() reaches this through ImGuiIO::UserData.
  std::optional<std::pair<double, ThemeKind>> look_;
};

}  // namespace efield
