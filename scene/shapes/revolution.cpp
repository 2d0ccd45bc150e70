#include <algorithm>

#include "scene/shapes/shape.hpp"

namespace efield {
namespace {

/// A profile with more points than this is a smooth curve, and is resized as a whole.
constexpr std::size_t kMostHandles = 10;

glm::dvec2 furthest_of(const std::vector<glm::dvec2>& points) {
  return std::ranges::max(points, {}, [](glm::dvec2 point) { return glm::length(point); });
}

}  // namespace

std::string_view Revolution::name(Role role, ForceLaw /*law*/) {
  return role == Role::conductor ? "turned metal shape" : "turned dielectric";
}

// A profile that was computed with sines and cosines misses the axis, or its own start, by rounding.
AxialProfile Revolution::profile() const {
  const double rounding = 1e-9 * glm::length(furthest_of(points));
  std::vector<glm::dvec2> line;
  for (const glm::dvec2 point : points) {
    if (line.empty() || glm::distance(point, line.back()) > rounding)
      line.emplace_back(std::abs(point.x) < rounding ? 0 : point.x, point.y);
  }
  if (glm::distance(line.front(), line.back()) <= rounding) line.back() = line.front();
  return {centre, axis, std::move(line)};
}

std::vector<ShapeHandle> Revolution::handles(double /*least_side*/) const {
  const AxialProfile about_axis = profile();
  if (points.size() > kMostHandles || axis.z != 0)
    return {{kMostHandles, about_axis.to_space(furthest_of(points), 0)}};
  std::vector<ShapeHandle> list;
  list.reserve(points.size());
  for (const glm::dvec2 point : points) list.push_back({list.size(), about_axis.to_space(point, 0)});
  return list;
}

void Revolution::drag_handle(std::size_t id, const Drag& drag) {
  if (id == kMostHandles) return span(drag);
  const glm::dvec2 from = points[id], to = profile().to_profile({drag.snap(drag.to), centre.z});
  // Both ends of a loop move, and a point on the axis stays on it, so that a solid stays closed.
  std::ranges::replace(points, from, glm::dvec2(from.x == 0 ? 0 : std::max(to.x, drag.least_size), to.y));
}

void Revolution::span(const Drag& drag) {
  const double factor = drag.radius_about(centre) / glm::length(furthest_of(points));
  for (glm::dvec2& point : points) point *= factor;
}

std::optional<ParameterFault> Revolution::parameter_fault(Role role) const {
  const AxialProfile about_axis = profile();
  const auto [least, most] =
      std::ranges::minmax(about_axis.points, {}, [](glm::dvec2 point) { return point.x; });
  if (least.x < 0)
    return ParameterFault{"profile", "a radius must not be negative", "A radius must not be negative."};
  if (most.x == 0 || about_axis.points.size() < 2)
    return ParameterFault{"profile", "the shape has no surface",
                          "The profile must leave the axis, and have a length."};
  if (role == Role::dielectric && !about_axis.is_closed())
    return ParameterFault{"profile", "a dielectric must be solid, so both ends must lie on the axis, or meet",
                          "Both ends of a dielectric's profile must lie on the axis, or meet."};
  return std::nullopt;
}

}  // namespace efield
