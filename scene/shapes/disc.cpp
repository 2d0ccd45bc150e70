#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Disc::name(Role role, ForceLaw /*law*/) {
  return role == Role::conductor ? "metal disc" : "charged disc";
}

Content Disc::content(ForceLaw /*law*/) const { return {std::numbers::pi * radius * radius, 2}; }

std::vector<ExtendedSource> Disc::sources(ForceLaw /*law*/, double strength) const {
  return {round_source(ExtendedSource::Kind::disc, centre, radius, strength, axis)};
}

std::vector<ShapeHandle> Disc::handles(double /*least_side*/) const {
  return {{0, profile().to_space({radius, 0}, 0)}, {1, profile().to_space({-radius, 0}, 0)}};
}

void Disc::drag_handle(std::size_t /*id*/, const Drag& drag) { span(drag); }

void Disc::span(const Drag& drag) { radius = drag.radius_about(centre); }

std::vector<ShapeParameter> Disc::parameters() {
  return centre_parameters(centre, {{"r", "Radius", &radius, Sign::positive}});
}

}  // namespace efield
