#include "physics/lines/null_points.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace efield {

LinearField::LinearField(const PlaneField& field, glm::dvec2 point, double scale) {
  const double h = std::max(1e-5 * scale, 1e-13 * glm::length(point));
  const auto derivative = [&](glm::dvec2 along) {
    return (field(point + h * along) - field(point - h * along)) / (2 * h);
  };
  const glm::dvec2 by_x = derivative({1, 0}), by_y = derivative({0, 1});
  const double shear = 0.5 * (by_x.y + by_y.x), stretch = 0.5 * (by_x.x - by_y.y);
  const double mean = 0.5 * (by_x.x + by_y.y), spread = std::hypot(stretch, shear);
  const double angle = 0.5 * std::atan2(shear, stretch);
  axes_ = {glm::dvec2(-std::sin(angle), std::cos(angle)), glm::dvec2(std::cos(angle), std::sin(angle))};
  gradients_ = {mean - spread, mean + spread};
  const glm::dvec2 value = field(point);
  components_ = {glm::dot(value, axes_[0]), glm::dot(value, axes_[1])};
}

bool LinearField::is_stiff(double scale) const {
  const double attraction = -gradients_[0];
  return attraction > 3 * std::abs(gradients_[1]) &&
         std::hypot(components_[0], components_[1]) < 0.05 * scale * attraction;
}

glm::dvec2 LinearField::implicit_step(double length) const {
  const double rate =
      2 * std::max(gradients_[1], 0.0) + std::abs(components_[1]) / length - 1e-9 * gradients_[0];
  return components_[0] / (rate - gradients_[0]) * axes_[0] +
         components_[1] / (rate - gradients_[1]) * axes_[1];
}

glm::dvec2 LinearField::step_to_null() const {
  const double steepest = std::max(std::abs(gradients_[0]), std::abs(gradients_[1]));
  glm::dvec2 step(0);
  for (std::size_t i = 0; i < 2; ++i) {
    if (std::abs(gradients_[i]) > 1e-6 * steepest) step -= components_[i] / gradients_[i] * axes_[i];
  }
  return step;
}

std::optional<glm::dvec2> find_null(const PlaneField& field, glm::dvec2 point, double reach, double scale) {
  // Newton's method converges only slowly on a null of higher order, until rounding stops it.
  constexpr int kMostSteps = 24;
  glm::dvec2 null = point;
  double last = HUGE_VAL;
  for (int i = 0; i < kMostSteps && last > 1e-9 * scale; ++i) {
    const glm::dvec2 step = LinearField(field, null, scale).step_to_null();
    if (!(glm::length(step) < last)) break;
    last = glm::length(step);
    null += step;
    if (glm::distance(null, point) > reach) return std::nullopt;
  }
  return last < 1e-3 * scale ? std::optional(null) : std::nullopt;
}

}  // namespace efield
