#pragma once

#include <optional>

#include "scene/display.hpp"

namespace efield {

enum class PanelTab { build, measure, show, scene, teach, expert };

/// How the window shows any scene. None of it is saved.
struct WindowMode {
  bool panel_shown = true;
  bool presenting = false;
  bool panel_shown_before = true;  ///< Before presenting began.
  /// While the panel is hidden: for how many more idle frames the selection's values show by themselves.
  int values_shown = 0;
  PanelTab tab = PanelTab::show;
  bool by_touch = false;
  bool has_had_camera_hint = false;
  bool sheet_open = false;     ///< In a narrow window, the panel shows its tabs and not just its first rows.
  bool keys_in_panel = false;  ///< The keyboard moves among the panel's controls.
  bool shows_depth = false;    ///< The panel has fields for z even in a flat scene.
  std::optional<ThemeKind> chosen_theme;  ///< Once chosen, it holds for every scene of the playlist.

  void show_tab(PanelTab wanted) { panel_shown = sheet_open = true, tab = wanted; }
};

}  // namespace efield
