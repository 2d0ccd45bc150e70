#pragma once

#include <filesystem>
#include <string>

#include "scene/io/json/scene_file.hpp"
#include "ui/editor/history.hpp"

namespace efield {

/// An open scene with its history and its file.
struct Document {
  SimulationState state;  ///< While an Editor shows the document, its Simulation has the current state.
  Annotations annotations;
  View view;
  Display display;
  History history;

  std::filesystem::path path;
  FileTime written;  ///< The file's modification time when it was last opened or saved here.
  bool has_extras = false;
  bool view_is_default = false;  ///< The scene came without a view.
  World saved_world;
  Annotations saved_annotations;
  bool view_is_new = true;  ///< No window has shown it yet.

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

  /// The scene that saving writes, which is the state at the start of the run.
  [[nodiscard]] Scene scene() const {
    View saved = view;
    if (view.is_flat()) saved.camera = {};  // so that a look in 3D does not change the file's format
    return {annotations.title, annotations.notes, state.start, saved, display, annotations.instruments};
  }
  [[nodiscard]] bool edited() const { return state.start != saved_world || annotations != saved_annotations; }

  [[nodiscard]] std::string name() const {
    if (!path.empty()) return path.filename().string();
    return annotations.title.empty() ? "Untitled" : annotations.title;
  }
};

}  // namespace efield
