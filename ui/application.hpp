#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "ui/dialogs/dialog.hpp"
#include "ui/editor/playlist.hpp"
#include "ui/files/export_choices.hpp"
#include "ui/files/exports.hpp"
#include "ui/input/pointer.hpp"
#include "ui/lecture/presenter.hpp"
#include "ui/panels/answer_box.hpp"
#include "ui/panels/trials.hpp"
#include "ui/preferences.hpp"
#include "ui/widgets/form.hpp"
#include "ui/window.hpp"
#include "ui/window_mode.hpp"

namespace efield {

/// Owns the parts of one window. Only the code that connects them takes the whole Application: the actions,
/// the file commands, the layout of the controls and the frame loop. Panels and dialogs get the parts that
/// they use.
struct Application {
  Application(Window& in, const Font& with, Playlist scenes, Engine engine, Document first)
      : window(in), font(with), playlist(std::move(scenes)), editor(std::move(engine), std::move(first)) {}

  Window& window;
  const Font& font;
  Playlist playlist;
  Editor editor;
  SceneView scene_view{font, editor.simulation().engine()};
  Pointer pointer{editor, scene_view};
  Exports exports{font};
  Notices notices;
  Form form{notices};
  CommandQueue commands;
  DialogHost dialogs{commands};
  Trials trials;
  Presenter presenter;
  AnswerBox answer_box;
  std::optional<Crop> export_crop;  ///< The last export's, for as long as the view stays as it was then.
  Preferences preferences = Preferences::load();

  std::filesystem::path screenshot_folder;
  WindowMode mode;
  std::optional<Point> menu_position;  ///< Where the context menu was opened.

  bool quitting = false;
};

}  // namespace efield
