#pragma once

#include "render/export/export.hpp"
#include "ui/dialogs/crop_preview.hpp"

namespace efield {

/// What the dialog starts from, and what it gives back.
struct ExportRequest {
  ExportChoices choices;
  Crop crop;
  Video video;
};

/// What can be exported.
struct ExportSubject {
  FigureSpec spec;  ///< The window's picture.
  double playback_speed = 1;
  bool has_steps = false, has_lecture = false;
};

/// Previews with `paint`, and calls `then` with what was chosen.
std::unique_ptr<Dialog> make_export_dialog(Form& form, ExportSubject subject, const ExportRequest& start,
                                           CropPreview::Paint paint,
                                           std::function<void(const ExportRequest&)> then);

}  // namespace efield
