#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Ring::name(Role /*role*/, ForceLaw law) {
  return law == ForceLaw::line ? "charged tube" : "charged ring";
}

Content Ring::content(ForceLaw law) const {
  return {2 * std::numbers::pi * radius, law == ForceLaw::line ? 2 : 1};
}

std::vector<ExtendedSource> Ring::sources(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  return {round_source(law == ForceLaw::line ? Kind::tube : Kind::ring, centre, radius, strength, axis)};
}

std::vector<ShapeHandle> Ring::handles(double /*least_side*/) const {
  const bool faces_z = axis.x == 0 && axis.y == 0;
  return {{0, faces_z ? glm::dvec2(centre) + radius / std::numbers::sqrt2
                      : glm::dvec2(profile().to_space({radius, 0}, 0))}};
}

void Ring::drag_handle(std::size_t /*id*/, const Drag& drag) { span(drag); }

void Ring::span(const Drag& drag) { radius = drag.radius_about(centre); }

std::vector<ShapeParameter> Ring::parameters() {
  return centre_parameters(centre, {{"r", "Radius", &radius, Sign::positive}});
}

}  // namespace efield
