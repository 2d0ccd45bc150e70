#pragma once

#include <optional>

#include "scene/display.hpp"

namespace efield {

/// How the window shows any scene. None of it is saved.
struct WindowMode {
  bool panel_shown = true;
  bool presenting = false;
  bool by_touch = false;
  bool has_had_camera_hint = false;
  bool sheet_open = false;  ///< In a narrow window, the panel shows its sections and not just its first rows.
  bool keys_in_panel = false;             ///< The keyboard moves among the panel's controls.
  bool shows_depth = false;               ///< The panel has fields for z even in a flat scene.
  std::optional<ThemeKind> chosen_theme;  ///< Once chosen, it holds for every scene of the playlist.

  [[nodiscard]] bool has_controls() const { return panel_shown && !presenting; }
};

}  // namespace efield
