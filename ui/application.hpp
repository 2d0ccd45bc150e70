#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "ui/dialogs/dialog.hpp"
#include "ui/editor/playlist.hpp"
#include "ui/exports.hpp"
#include "ui/input/pointer.hpp"
#include "ui/panels/trials.hpp"
#include "ui/preferences.hpp"
#include "ui/widgets/form.hpp"
#include "ui/window.hpp"

namespace efield {

/// The parts of one window, as panels and actions reach them. It has no behaviour of its own.
struct Application {
  Window& window;
  const Font& font;
  Playlist playlist;
  Editor editor;
  SceneView scene_view{font, editor.simulation().engine()};
  Pointer pointer{editor, scene_view};
  Exports exports{font};
  Notices notices;
  Form form{notices};
  DialogHost dialogs;
  Trials trials;
  Preferences preferences = Preferences::load();

  std::filesystem::path screenshot_folder;
  std::optional<ThemeKind> chosen_theme;  ///< Once chosen, it holds for every scene of the playlist.
  std::optional<Point> menu_position;     ///< Where the context menu was opened.
  bool panel_shown = true;
  bool shows_depth = false;
  bool presenting = false;
  bool quitting = false;

  /// What may throw, or open a dialog, waits here until ImGui's windows are closed.
  std::vector<Command> deferred;
  void defer(Command command) { deferred.push_back(std::move(command)); }
};

}  // namespace efield
