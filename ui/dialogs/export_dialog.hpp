#pragma once

#include "render/export/export.hpp"
#include "ui/dialogs/dialog.hpp"

namespace efield {

struct ExportFormat {
  const char* extension;
  const char* name;
  bool is_video;
  bool is_mesh = false;
};

struct ExportChoices {
  const ExportFormat* format = nullptr;
  int width = 1920, height = 1080;
  ThemeKind theme = ThemeKind::dark;
  Video video;
};

/// Starts from the window's theme and playback speed, and calls `then` with what was chosen.
std::unique_ptr<Dialog> make_export_dialog(Form& form, const Camera& camera, ThemeKind theme,
                                           double playback_speed,
                                           std::function<void(const ExportChoices&)> then);

}  // namespace efield
