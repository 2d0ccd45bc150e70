#include <cmath>
#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Ball::name(Role /*role*/, ForceLaw law) {
  return law == ForceLaw::line ? "metal cylinder" : "metal sphere";
}

Bounds Ball::bounds() const { return {centre - radius, centre + radius}; }

Outline Ball::outline(double z) const {
  const double height = z - centre.z;
  const auto section = [&](double of) {
    return Circle{centre, std::sqrt(std::max(of * of - height * height, 0.0))};
  };
  Outline outline{.closed = true, .circles = {section(radius)}};
  if (inner_radius > 0) outline.circles.push_back(section(inner_radius));
  return outline;
}

glm::dvec3 Ball::offset_to(glm::dvec3 point) const {
  const glm::dvec3 offset = point - centre;
  const double distance = glm::length(offset);
  const double surface = inner_radius > 0 && distance < 0.5 * (radius + inner_radius) ? inner_radius : radius;
  return offset - surface * (distance > 0 ? offset / distance : glm::dvec3(1, 0, 0));
}

bool Ball::encloses(glm::dvec3 point) const { return glm::distance(point, centre) < radius; }

bool Ball::is_solid(ForceLaw law) const { return law == ForceLaw::point || inner_radius > 0; }

bool Ball::is_hollow_at(glm::dvec3 point) const { return glm::distance(point, centre) < inner_radius; }

void Ball::shift(glm::dvec2 by) { centre += glm::dvec3(by, 0); }

std::vector<ShapeHandle> Ball::handles(double /*least_side*/) const {
  std::vector<ShapeHandle> list;
  for (const Circle& circle : outline(centre.z).circles)
    list.push_back({list.size(), circle.centre + circle.radius / std::numbers::sqrt2});
  return list;
}

void Ball::drag_handle(std::size_t id, const Drag& drag) {
  const double wanted = drag.radius_about(centre);
  if (id == 0) {
    radius = std::max(wanted, inner_radius + drag.least_size);
  } else {
    inner_radius = std::min(wanted, std::max(radius - drag.least_size, 0.5 * radius));
  }
}

void Ball::span(const Drag& drag) {
  const double wanted = drag.radius_about(centre);
  inner_radius *= wanted / radius;
  radius = wanted;
}

std::vector<ShapeParameter> Ball::parameters() {
  return {{"x", "x", &centre.x},
          {"y", "y", &centre.y},
          {"r", "Radius", &radius, Sign::positive},
          {"inner_r", "Cavity radius", &inner_radius, Sign::non_negative,
           "The inner radius of a thick wall, or zero for none."}};
}

std::optional<ParameterFault> Ball::parameter_fault() const {
  if (inner_radius < radius) return std::nullopt;
  return ParameterFault{"inner_r", "must be less than r", "The cavity must be smaller than the radius."};
}

}  // namespace efield
