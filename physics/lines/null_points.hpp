// The field near a null point, where its direction changes too fast for an ordinary integrator.
#pragma once

#include <array>
#include <functional>
#include <glm/vec2.hpp>
#include <optional>

namespace efield {

using PlaneField = std::function<glm::dvec2(glm::dvec2)>;

/// A field to first order about a point. An electrostatic field has no curl, so its gradient is symmetric,
/// and has two principal axes at right angles.
class LinearField {
 public:
  /// `scale` is the length over which the gradient changes.
  LinearField(const PlaneField& field, glm::dvec2 point, double scale);

  /// Whether lines are pressed onto a curve along which the field is weak: a valley of the potential. Steps
  /// along it are stable only if they are implicit, or far shorter than `scale`.
  [[nodiscard]] bool is_stiff(double scale) const;
  /// An implicit Euler step along the field, of about `length` at most. Near a null that attracts lines, it
  /// becomes Newton's step.
  [[nodiscard]] glm::dvec2 implicit_step(double length) const;
  /// Newton's step to the nearest null, which may be any point of a curve of nulls.
  [[nodiscard]] glm::dvec2 step_to_null() const;

 private:
  /// By axis, the one that attracts lines most first.
  std::array<glm::dvec2, 2> axes_;
  std::array<double, 2> gradients_, components_;
};

/// The null within `reach` of a point, if there is one.
std::optional<glm::dvec2> find_null(const PlaneField& field, glm::dvec2 point, double reach, double scale);

}  // namespace efield
