#pragma once

#include <optional>

#include "scene/display.hpp"

namespace efield {

/// How the window shows any scene. None of it is saved.
struct WindowMode {
  bool panel_shown = true;
  bool presenting = false;
  bool shows_depth = false;               ///< The panel has fields for z even in a flat scene.
  std::optional<ThemeKind> chosen_theme;  ///< Once chosen, it holds for every scene of the playlist.

  [[nodiscard]] bool has_controls() const { return panel_shown && !presenting; }
};

}  // namespace efield
