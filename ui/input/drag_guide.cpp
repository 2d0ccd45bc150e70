#include "ui/input/drag_guide.hpp"

#include "figure/layers/layers.hpp"

namespace efield {

glm::dvec3 DragGuide::point_at(const Projection& projection, Point pixel) const {
  const Viewport& viewport = projection.viewport();
  if (axis) {
    const glm::dvec3 direction = glm::dmat3(1)[*axis];
    return anchor + direction * distance_along(direction, pixel - viewport.to_pixel(anchor), projection);
  }
  if (viewport.view.is_flat() || (follows_relief && projection.relief())) return projection.to_world(pixel);
  return viewport.to_plane(pixel, anchor, projection.slice_axes().towards);
}

glm::dvec3 DragGuide::moved(glm::dvec3 point, glm::dvec3 shift, const FigureSpec& spec) const {
  if (!axis) return snapped_in_slice(point + spec.snapshot->world.constants.project_for_law(shift), spec);
  point[*axis] = snapped({point[*axis] + shift[*axis], 0}, spec).x;
  return point;
}

double distance_along(glm::dvec3 direction, Point pixels, const Projection& projection) {
  Point along = projection.direction(direction);
  if (glm::length(along) < 0.2)
    along = {0, 1};  // it points at the viewer, and comes nearer as the pointer goes down
  return glm::dot(pixels, along) / glm::dot(along, along) * projection.viewport().pixel_size();
}

glm::dvec2 snapped(glm::dvec2 point, const FigureSpec& spec) {
  if (!spec.display.snap) return point;
  const double pitch = grid_spacing(spec.viewport, spec.style.scale) / 5;
  // Dividing by a whole number gives 0.3 where multiplying by 0.1 would give 0.30000000000000004.
  const auto snap = [&](double value) {
    return pitch < 1 ? 10 * std::round(value / pitch) / std::round(10 / pitch)
                     : std::round(value / pitch) * pitch;
  };
  return {snap(point.x), snap(point.y)};
}

glm::dvec3 snapped_in_slice(glm::dvec3 point, const FigureSpec& spec) {
  if (!spec.display.snap) return point;
  const Axes axes = spec.viewport.view.slice.axes();
  const glm::dvec3 local = axes.to_local(point);
  return axes.to_world({snapped(local, spec), local.z});
}

}  // namespace efield
