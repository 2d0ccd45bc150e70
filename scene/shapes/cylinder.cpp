#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Cylinder::name(Role role, ForceLaw /*law*/) {
  if (role == Role::conductor) return "metal cylinder";
  return role == Role::dielectric ? "dielectric cylinder" : "charged cylinder";
}

AxialProfile Cylinder::profile() const {
  const double h = 0.5 * length;
  return {centre, axis, {{0, -h}, {radius, -h}, {radius, h}, {0, h}}};
}

Content Cylinder::content(ForceLaw /*law*/) const { return {std::numbers::pi * radius * radius * length, 3}; }

std::vector<ExtendedSource> Cylinder::sources(ForceLaw /*law*/, double strength) const {
  ExtendedSource source = round_source(ExtendedSource::Kind::cylinder, centre, radius, strength, axis);
  source.half_length = 0.5 * length;
  return {source};
}

// Handle 0 sets the radius, and handle 1 the length, unless the axis points at the viewer.
std::vector<ShapeHandle> Cylinder::handles(double /*least_side*/) const {
  std::vector<ShapeHandle> list{{0, profile().to_space({radius, 0}, 0)}};
  if (std::abs(axis.z) < 0.95) list.push_back({1, centre + 0.5 * length * axis});
  return list;
}

void Cylinder::drag_handle(std::size_t id, const Drag& drag) {
  const glm::dvec2 offset = drag.snap(drag.to) - glm::dvec2(centre), seen_axis(axis);
  if (id == 1) {
    length =
        2 * std::max(std::abs(glm::dot(offset, seen_axis)) / glm::dot(seen_axis, seen_axis), drag.least_size);
  } else {
    const glm::dvec2 across = profile().to_space({1, 0}, 0) - centre;
    radius = std::max(std::abs(glm::dot(offset, across)), drag.least_size);
  }
}

void Cylinder::span(const Drag& drag) {
  for (const ShapeHandle& handle : handles(0)) drag_handle(handle.id, drag);
}

std::vector<ShapeParameter> Cylinder::parameters() {
  return centre_parameters(
      centre, {{"r", "Radius", &radius, Sign::positive}, {"length", "Length", &length, Sign::positive}});
}

}  // namespace efield
