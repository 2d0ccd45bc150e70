#pragma once

#include <memory>

#include "figure/draw/display_list.hpp"
#include "physics/space/surfaces/relief.hpp"
#include "scene/viewport.hpp"

namespace efield {

/// Maps the world onto a picture in any view. In a landscape, things are first lifted onto the relief.
class Projection {
 public:
  Projection() = default;
  explicit Projection(const Viewport& viewport, std::shared_ptr<const Relief> relief = {});

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const Axes& axes() const { return axes_; }
  [[nodiscard]] const Axes& slice_axes() const { return slice_axes_; }
  [[nodiscard]] const std::shared_ptr<const Relief>& relief() const { return relief_; }

  /// Where a thing at this point is drawn.
  [[nodiscard]] glm::dvec3 placed(glm::dvec3 point) const { return relief_ ? relief_->over(point) : point; }
  [[nodiscard]] Point pixel_of_placed(glm::dvec3 placed) const {
    return 0.5 * viewport_.size() + direction(placed - viewport_.view.centre) / viewport_.pixel_size();
  }
  [[nodiscard]] Point to_pixel(glm::dvec3 point) const { return pixel_of_placed(placed(point)); }
  /// The part of a vector that lies across the line of sight, with y downwards.
  [[nodiscard]] Point direction(glm::dvec3 v) const {
    return {glm::dot(v, axes_.right), -glm::dot(v, axes_.up)};
  }

  /// The point of the world that has these coordinates in the slice.
  [[nodiscard]] glm::dvec3 from_slice(glm::dvec2 point) const {
    return slice_axes_.to_world({point, plane_});
  }
  /// The point of the slice that is drawn at a pixel.
  [[nodiscard]] glm::dvec3 to_world(Point pixel) const;

 private:
  Viewport viewport_;
  Axes axes_, slice_axes_;
  double plane_ = 0;
  std::shared_ptr<const Relief> relief_;
};

}  // namespace efield
