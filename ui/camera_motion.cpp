#include "ui/camera_motion.hpp"

#include <glm/gtc/quaternion.hpp>

namespace efield {
namespace {

Axes axes_between(const Axes& from, const Axes& to, double share) {
  const auto rotation = [](const Axes& axes) {
    return glm::quat_cast(glm::dmat3(axes.right, axes.up, axes.towards));
  };
  const glm::dmat3 turned = glm::mat3_cast(glm::slerp(rotation(from), rotation(to), share));
  return {turned[0], turned[1], turned[2]};
}

}  // namespace

const View& CameraMotion::advance(View& view, bool held) {
  constexpr double kGlideSeconds = 0.5;
  // The first frame of a view is slow, and must not use up the glide.
  const double seconds = std::min(clock_.seconds(), from_ ? 0.08 : 0.25);
  clock_.restart();
  if (shown_.camera.circling && view.camera.circling && !view.is_flat() && !held)
    view.camera.turn(Camera::kDegreesPerSecond * seconds, 0);
  share_ += seconds / kGlideSeconds;
  if (from_ && (share_ >= 1 || held || (from_->is_flat() && view.is_flat()))) from_.reset();
  // The flat view cannot turn, so the other one is shown all the way to it.
  shown_ = from_ && view.is_flat() ? *from_ : view;
  if (from_)
    shown_.camera.passing = axes_between(from_->axes(), view.axes(), glm::smoothstep(0.0, 1.0, share_));
  return shown_;
}

}  // namespace efield
