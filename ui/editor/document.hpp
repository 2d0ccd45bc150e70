#pragma once

#include <filesystem>
#include <string>

#include "scene/io/json/scene_file.hpp"
#include "ui/editor/history.hpp"

namespace efield {

/// An open scene with its history and its file.
struct Document {
  SimulationState state;  ///< While a Editor shows the document, its Simulation has the current one.
  Annotations annotations;
  View view;
  Display display;
  History history;

  std::filesystem::path path;
  FileTime written;  ///< Of the file, when it was opened or saved here.
  bool has_extras = false;
  bool view_is_default = false;  ///< Until the window has fitted it beside the panel.
  World saved_world;
  Annotations saved_annotations;

  static Document from(const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    const Annotations annotations{scene.title, scene.notes, scene.instruments};
    return {{scene.world, scene.world},
            annotations,
            scene.view,
            scene.display,
            {},
            loaded.path,
            loaded.written,
            loaded.has_extras,
            loaded.view_is_default,
            scene.world,
            annotations};
  }

  /// What saving writes: the start state.
  [[nodiscard]] Scene scene() const {
    return {annotations.title, annotations.notes, state.start, view, display, annotations.instruments};
  }
  [[nodiscard]] bool edited() const { return state.start != saved_world || annotations != saved_annotations; }

  [[nodiscard]] std::string name() const {
    if (!path.empty()) return path.filename().string();
    return annotations.title.empty() ? "Untitled" : annotations.title;
  }
};

}  // namespace efield
