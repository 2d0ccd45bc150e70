#pragma once

#include <algorithm>

#include <cmath>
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

  /// For a flat view of xy only.
  [[nodiscard]] glm::dvec2 to_pixel(glm::dvec2 point) const {
    return 0.5 * size() + glm::dvec2(point.x - view.centre.x, view.centre.y - point.y) / pixel_size();
  }
  [[nodiscard]] glm::dvec2 to_pixel(glm::dvec3 point) const {
    if (view.is_xy()) return to_pixel(glm::dvec2(point));
    const glm::dvec3 local = view.axes().to_local(point - view.centre);
    return 0.5 * size() + glm::dvec2(local.x, -local.y) / pixel_size();
  }

  /// The point under a pixel in the plane through `point` with this normal. If that plane is seen nearly
  /// edge on, the one through `point` that faces the viewer takes its place.
  [[nodiscard]] glm::dvec3 to_plane(glm::dvec2 pixel, glm::dvec3 point, glm::dvec3 normal) const {
    constexpr double kEdgeOn = 0.15;
    const Axes axes = view.axes();
    const glm::dvec2 offset = (pixel - 0.5 * size()) * pixel_size();
    const glm::dvec3 on_ray = view.centre + axes.to_world({offset.x, -offset.y, 0});
    if (std::abs(glm::dot(axes.towards, normal)) < kEdgeOn) normal = axes.towards;
    glm::dvec3 found =
        on_ray + glm::dot(point - on_ray, normal) / glm::dot(axes.towards, normal) * axes.towards;
    // Rounding must not take it out of a plane of constant x, y or z.
    for (int i = 0; i < 3; ++i) found[i] = std::abs(normal[i]) == 1 ? point[i] : found[i];
    return found;
  }

  /// The point of the slice under a pixel.
  [[nodiscard]] glm::dvec3 to_world(glm::dvec2 pixel) const {
    if (!view.is_xy()) return to_plane(pixel, view.slice_centre(), view.slice.axes().towards);
    const glm::dvec2 offset = (pixel - 0.5 * size()) * pixel_size();
    return view.centre + glm::dvec3(offset.x, -offset.y, 0);
  }

  [[nodiscard]] Viewport in_slice_axes() const { return {view.in_slice_axes(), width, height}; }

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
    View changed = view;
    changed.pan({shift.x, -shift.y}), changed.height = new_height;
    return changed;
  }

  bool operator==(const Viewport&) const = default;
};

}  // namespace efield
