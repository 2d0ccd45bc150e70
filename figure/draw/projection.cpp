#include "figure/draw/projection.hpp"

#include <utility>

namespace efield {

Projection::Projection(const Viewport& viewport, std::shared_ptr<const Relief> relief)
    : viewport_(viewport),
      axes_(viewport.view.axes()),
      slice_axes_(viewport.view.slice.axes()),
      plane_(viewport.view.in_slice_axes().centre.z),
      relief_(viewport.view.camera.mode == ViewMode::landscape ? std::move(relief) : nullptr) {}

glm::dvec3 Projection::to_world(Point pixel) const {
  const glm::dvec3 level = viewport_.to_world(pixel);
  if (!relief_) return level;
  return relief_->under_ray(viewport_.to_plane(pixel, viewport_.view.centre, axes_.towards), axes_.towards)
      .value_or(level);
}

}  // namespace efield
