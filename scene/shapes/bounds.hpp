#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace efield {

/// A box whose sides are parallel to the axes.
struct Bounds {
  glm::dvec3 low{0}, high{0};

  [[nodiscard]] glm::dvec3 centre() const { return 0.5 * (low + high); }
  [[nodiscard]] glm::dvec3 size() const { return high - low; }
  /// The length of its longest side.
  [[nodiscard]] double extent() const { return std::max({size().x, size().y, size().z}); }
  bool operator==(const Bounds&) const = default;
  void include(glm::dvec3 point) { low = glm::min(low, point), high = glm::max(high, point); }
};

}  // namespace efield
