#pragma once

#include <filesystem>
#include <string>

#include "scene/scene_file.hpp"
#include "ui/history.hpp"

namespace efield {

/// An open scene with its history and its file.
struct Document {
  Moment moment;  ///< While a Lab shows the document, its Simulation has the current one.
  Annotations annotations;
  View view;
  Display display;
  History history;

  std::filesystem::path path;
  bool has_extras = false;
  World saved_world;
  Annotations saved_annotations;

  static Document from(const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    const Annotations annotations{scene.title, scene.notes, scene.instruments};
    return {{scene.world, scene.world}, annotations, scene.view, scene.display, {}, loaded.path,
            loaded.has_extras,          scene.world, annotations};
  }

  /// What saving writes: the start state.
  [[nodiscard]] Scene scene() const {
    return {annotations.title, annotations.notes, moment.start, view, display, annotations.instruments};
  }
  [[nodiscard]] bool edited() const {
    return moment.start != saved_world || annotations != saved_annotations;
  }

  [[nodiscard]] std::string name() const {
    if (!path.empty()) return path.filename().string();
    return annotations.title.empty() ? "Untitled" : annotations.title;
  }
};

}  // namespace efield
