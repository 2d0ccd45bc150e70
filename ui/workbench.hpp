#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "ui/deck.hpp"
#include "ui/dialog.hpp"
#include "ui/exports.hpp"
#include "ui/form.hpp"
#include "ui/pointer.hpp"
#include "ui/preferences.hpp"
#include "ui/trials.hpp"
#include "ui/window.hpp"

namespace efield {

/// The parts of one window, as panels and actions reach them. It has no behaviour of its own.
struct Workbench {
  Window& window;
  const Font& font;
  Deck deck;
  Lab lab;
  Stage stage{font, lab.simulation().engine()};
  Pointer pointer{lab, stage};
  Exports exports{font};
  Notices notices;
  Form form{notices};
  DialogHost dialogs;
  Trials trials;
  Preferences preferences = Preferences::load();

  std::filesystem::path screenshot_folder;
  std::optional<ThemeKind> chosen_theme;  ///< Once chosen, it holds for every scene of the deck.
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
