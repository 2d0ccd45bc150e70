#include <cmath>
#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Ball::name(Role role, ForceLaw law) const {
  const bool line = law == ForceLaw::line, hollow = inner_radius > 0;
  if (role == Role::conductor) return line ? "metal cylinder" : "metal sphere";
  if (role == Role::dielectric)
    return line ? (hollow ? "dielectric tube" : "dielectric cylinder")
                : (hollow ? "dielectric shell" : "dielectric ball");
  return line ? (hollow ? "charged tube" : "charged cylinder") : (hollow ? "charged shell" : "charged ball");
}

Bounds Ball::bounds() const { return {centre - radius, centre + radius}; }

Outline Ball::outline(double z) const {
  const double height = z - centre.z;
  const auto section = [&](double of) {
    return Circle{centre, std::sqrt(std::max(of * of - height * height, 0.0))};
  };
  Outline outline{.closed = true, .circles = {section(radius)}};
  if (inner_radius > 0 && inner_radius < radius) outline.circles.push_back(section(inner_radius));
  return outline;
}

glm::dvec3 Ball::offset_to(glm::dvec3 point) const {
  const glm::dvec3 offset = point - centre;
  const double distance = glm::length(offset);
  const double surface = inner_radius > 0 && distance < 0.5 * (radius + inner_radius) ? inner_radius : radius;
  return offset - surface * (distance > 0 ? offset / distance : glm::dvec3(1, 0, 0));
}

bool Ball::encloses(glm::dvec3 point) const { return glm::distance(point, centre) < radius; }

Content Ball::content(ForceLaw law) const {
  using std::numbers::pi;
  const double a = inner_radius, b = radius;
  if (law == ForceLaw::line) return a == b ? Content{2 * pi * b, 2} : Content{pi * (b * b - a * a), 3};
  return a == b ? Content{4 * pi * b * b, 2} : Content{4 * pi / 3 * (b * b * b - a * a * a), 3};
}

std::vector<ExtendedSource> Ball::sources(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  const bool line = law == ForceLaw::line;
  if (inner_radius == radius)
    return {round_source(line ? Kind::tube : Kind::shell, centre, radius, strength)};
  ExtendedSource source = round_source(line ? Kind::round_bar : Kind::ball, centre, radius, strength);
  source.inner_radius = inner_radius;
  return {source};
}

void Ball::move(const RigidMotion& motion) { centre = motion.moved(centre); }

std::vector<ShapeHandle> Ball::handles(double /*least_side*/) const {
  std::vector<ShapeHandle> list;
  for (const Circle& circle : outline(centre.z).circles)
    list.push_back({list.size(), circle.centre + circle.radius / std::numbers::sqrt2});
  return list;
}

void Ball::drag_handle(std::size_t id, const Drag& drag) {
  const double wanted = drag.radius_about(centre);
  if (inner_radius == radius) return span(drag);
  if (id == 0) {
    radius = std::max(wanted, inner_radius + drag.least_size);
  } else {
    inner_radius = std::min(wanted, std::max(radius - drag.least_size, 0.5 * radius));
  }
}

void Ball::span(const Drag& drag) {
  const double wanted = drag.radius_about(centre);
  inner_radius = inner_radius / radius * wanted;
  radius = wanted;
}

std::vector<ShapeParameter> Ball::parameters() {
  return centre_parameters(
      centre, {{"r", "Radius", &radius, Sign::positive},
               {"inner_r", "Cavity radius", &inner_radius, Sign::non_negative, Presence::omitted_if_zero,
                "The inner radius of its wall, or zero for none."}});
}

std::optional<ParameterFault> Ball::parameter_fault(Role role) const {
  if (inner_radius < radius) return std::nullopt;
  if (role != Role::charged)
    return ParameterFault{"inner_r", "must be less than r", "The cavity must be smaller than the radius."};
  if (inner_radius == radius) return std::nullopt;
  return ParameterFault{"inner_r", "must not exceed r", "The cavity must not be larger than the radius."};
}

}  // namespace efield
