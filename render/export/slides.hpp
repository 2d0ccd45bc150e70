#pragma once

#include <functional>

#include "render/export/export.hpp"

namespace efield {

/// The pictures of scenes' steps. A step that plays is shown as it ends, or after five seconds of playback if
/// it has no end.
struct Slides {
  std::size_t scene_count = 1;
  /// Called for each scene in turn, so that only one is in memory.
  std::function<Scene(std::size_t)> scene;
  /// Counted from 0, which a scene must have. Otherwise each step is a page, and so is a scene without steps.
  std::optional<std::size_t> only_step;
  /// Applied to each page's scene, once its step has set the view and the layers.
  std::function<void(Scene&)> adjust;
  glm::ivec2 size{1920, 1080};
  std::string title;
};

/// A PDF. With `only_step` and one scene, it may also be a PNG or an SVG.
std::unique_ptr<ExportJob> export_slides(Slides slides, PictureRenderer& renderer,
                                         const std::filesystem::path& path);

}  // namespace efield
