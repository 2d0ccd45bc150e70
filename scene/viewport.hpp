#pragma once

#include <algorithm>

#include "scene/scene.hpp"

namespace efield {

inline constexpr int kMaxPictureSide = 16384;

/// Maps a view onto a picture. Pixel coordinates start at the top left corner, so pixel centres lie at
/// half-integers.
struct Viewport {
  View view;
  int width = 1920;
  int height = 1080;

  [[nodiscard]] double pixel_size() const { return view.height / height; }
  [[nodiscard]] glm::dvec2 size() const { return {width, height}; }

  [[nodiscard]] glm::dvec2 to_pixel(glm::dvec2 point) const {
    return 0.5 * size() + glm::dvec2(point.x - view.centre.x, view.centre.y - point.y) / pixel_size();
  }

  [[nodiscard]] glm::dvec3 to_world(glm::dvec2 pixel) const {
    const glm::dvec2 offset = (pixel - 0.5 * size()) * pixel_size();
    return view.centre + glm::dvec3(offset.x, -offset.y, 0);
  }

  /// Whether the pixel is in the picture, or within `margin` pixels of it.
  [[nodiscard]] bool shows(glm::dvec2 pixel, double margin = 0) const {
    return pixel.x >= -margin && pixel.y >= -margin && pixel.x <= width + margin &&
           pixel.y <= height + margin;
  }

  /// The view magnified by `factor`, with what lies under `pixel` staying there.
  [[nodiscard]] View zoomed(glm::dvec2 pixel, double factor) const {
    constexpr double kLeastHeight = 1e-17;
    constexpr double kMostHeight = 1e9;
    const double new_height = std::clamp(view.height / factor, std::min(kLeastHeight, view.height),
                                         std::max(kMostHeight, view.height));
    const glm::dvec2 shift = (pixel - 0.5 * size()) * ((view.height - new_height) / height);
    return {view.centre + glm::dvec3(shift.x, -shift.y, 0), new_height};
  }

  bool operator==(const Viewport&) const = default;
};

}  // namespace efield
