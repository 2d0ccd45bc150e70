#include "scene/body.hpp"

namespace efield {

std::string_view Body::list_name() const {
  switch (role) {
    case Role::charged:
      if (shape.is<Segment>() && shape.is_flat()) return "segments";
      return shape.is<Ring>() ? "rings" : "bodies";
    case Role::dielectric:
      return "dielectrics";
    case Role::conductor:
      return "conductors";
    case Role::region:
      return "regions";
  }
  return {};
}

bool Body::is_solid(ForceLaw law) const {
  if (shape.is<Plane>()) return is_conductor();
  const bool is_thin_metal = is_conductor() && law == ForceLaw::line;
  if (const auto* ball = shape.as<Ball>())
    return ball->inner_radius > 0 ? ball->inner_radius < ball->radius : !is_thin_metal;
  const auto about_axis = shape.profile();
  return about_axis ? about_axis->is_closed() : shape.is<Polygon>() && !is_thin_metal;
}

double Body::charge_density(ForceLaw law) const {
  const double amount = shape.content(law).amount;
  return amount > 0 ? charge_of_content() / amount : 0;
}

void Body::set_charge_density(double value, ForceLaw law) {
  (shape.is<Plane>() ? density : q) = value * shape.content(law).amount;
}

Dimension Body::density_dimension(ForceLaw law) const {
  constexpr std::array kByDimensions{Dimension::charge_per_length, Dimension::charge_per_area,
                                     Dimension::charge_per_volume};
  return kByDimensions.at(shape.content(law).dimensions - 1);
}

}  // namespace efield
