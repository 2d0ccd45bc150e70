#include "scene/view.hpp"

#include <algorithm>
#include <cmath>

#include "scene/shapes/rigid_motion.hpp"

namespace efield {

Axes Orientation::axes() const {
  if (*this == Orientation{}) return {};
  const auto cosine_and_sine = [](double degrees) { return RigidMotion::turn({0, 0}, degrees).x_axis; };
  const glm::dvec2 a = cosine_and_sine(azimuth), e = cosine_and_sine(elevation), r = cosine_and_sine(roll);
  const glm::dvec3 towards(a.y * e.x, e.y, a.x * e.x), right(a.x, 0, -a.y), up = glm::cross(towards, right);
  return {r.x * right + r.y * up, r.x * up - r.y * right, towards};
}

Orientation Orientation::of(const Axes& axes) {
  // Rounded, so that a turn through a right angle gives one.
  const auto angle = [](double y, double x) {
    return std::round(1e6 * glm::degrees(std::atan2(y, x))) / 1e6 + 0.0;
  };
  const glm::dvec3 towards = axes.towards;
  const double elevation = angle(towards.y, std::hypot(towards.x, towards.z));
  const double azimuth = std::abs(elevation) == 90 ? 0 : angle(towards.x, towards.z);
  const glm::dvec3 right = Orientation{azimuth, elevation}.axes().to_local(axes.right);
  return {azimuth, elevation, angle(right.y, right.x)};
}

void Camera::turn(double azimuth, double elevation) {
  orientation.azimuth = std::remainder(orientation.azimuth + azimuth, 360.0);
  orientation.elevation = std::clamp(orientation.elevation + elevation, -90.0, 90.0);
}

Axes View::axes() const {
  if (is_flat()) return slice.axes();
  if (camera.passing) return *camera.passing;
  const Axes own = camera.orientation.axes();
  if (camera.mode == ViewMode::space) return own;
  const Axes plane = slice.axes(), level{plane.right, plane.towards, -plane.up};
  return {level.to_world(own.right), level.to_world(own.up), level.to_world(own.towards)};
}

void View::pan(glm::dvec2 by) {
  const glm::dvec3 shift = axes().to_world({by, 0});
  centre += shift;
  if (!is_flat()) slice_offset -= glm::dot(shift, slice.axes().towards);
}

void View::move_slice(double by) {
  slice_offset += by;
  if (camera.mode != ViewMode::space) centre = slice_centre(), slice_offset = 0;
}

void View::set_mode(ViewMode mode) {
  constexpr double kLeastOverLandscape = 30;
  if (mode != ViewMode::space) centre = slice_centre(), slice_offset = 0;
  if (mode == ViewMode::landscape)
    camera.orientation.elevation = std::max(camera.orientation.elevation, kLeastOverLandscape);
  camera.mode = mode;
}

}  // namespace efield
