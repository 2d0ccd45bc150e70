#pragma once

#include <filesystem>

#include "scene/io/json/scene_file.hpp"
#include "ui/editor/history.hpp"

namespace efield {

/// An open scene with its history and its file.
struct Document {
  /// A step has set the picture, which the user may have changed since.
  struct ShownStep {
    std::size_t index = 0;
    Concealment concealed;
    LessonStep overview;  ///< The view and the layers to go back to, and to save.
    bool overview_is_new = false;
  };

  SimulationState state;  ///< While an Editor shows the document, its Simulation has the current state.
  Markup markup;
  View view;
  Display display;
  History history;
  std::filesystem::path path;
  FileTime written;  ///< The file's modification time when it was last opened or saved here.
  bool has_extras = false;
  bool view_is_default = false;  ///< The scene came without a view.
  World saved_world;
  Markup saved_markup;
  bool view_is_new = true;  ///< No window has shown it yet.
  std::optional<ShownStep> step;
  /// In a scene that was begun empty, the radius that its first object set, until the user sets one.
  std::optional<double> first_radius;

  /// It starts on the scene's first step, unless that is a built-in scene.
  static Document from(const LoadedScene& loaded);

  /// The scene that saving writes, which is the overview at the start of the run.
  [[nodiscard]] Scene scene() const;
  /// The picture as it is now, with no caption and no time.
  [[nodiscard]] LessonStep arrangement() const;
  /// Sets the picture to a step, or with none to the overview. It leaves the run alone.
  void show_step(std::optional<std::size_t> index);

  /// `as_copy` means that its old file was copied there, with any comments.
  void mark_saved(const std::filesystem::path& to, bool as_copy = false);

  /// Null in the overview.
  [[nodiscard]] const LessonStep* shown_step() const {
    return step ? &markup.lesson.steps[step->index] : nullptr;
  }
  [[nodiscard]] const Concealment& concealed() const {
    return step ? step->concealed : markup.lesson.concealed;
  }
  [[nodiscard]] bool edited() const { return state.start != saved_world || markup != saved_markup; }
  [[nodiscard]] std::string name() const {
    if (!path.empty()) return path.filename().string();
    return markup.title.empty() ? "Untitled" : markup.title;
  }
};

}  // namespace efield
