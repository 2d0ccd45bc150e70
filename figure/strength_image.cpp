#include "figure/strength_image.hpp"

#include <numbers>

#include "figure/layers/body_sections.hpp"
#include "physics/bodies/media.hpp"

namespace efield {
namespace {

FieldImage image_of_field(const Canvas& canvas, const Scales& scales, const Display& display) {
  const Theme& theme = canvas.theme();
  return {Shading::strength, scales.field_low, scales.field_high,
          display.palette == Palette::red ? &theme.red_strength : &theme.strength};
}

/// `factor` gives a zone's from its permittivity.
template <class Factor>
void add_zones(const Canvas& canvas, const World& world, const Factor& factor, FieldImage& image) {
  image.factor = factor(world.constants.permittivity);
  const Media media(world.bodies, world.constants);
  for (std::size_t i = media.dielectrics().size(); i-- > 0;) {
    const Body& body = world.bodies[media.dielectrics()[i]];
    image.zones.push_back({area_of(canvas, body, world.constants.law), factor(body.permittivity)});
  }
}

}  // namespace

FieldImage strength_image(const Canvas& canvas, const World& world, const Scales& scales,
                          const Display& display) {
  FieldImage image = image_of_field(canvas, scales, display);
  image.quantity = display.quantity;
  if (image.quantity == FieldQuantity::electric) return image;
  const Constants& constants = world.constants;
  const double per_field = constants.per_unit_field(FieldQuantity::displacement, constants.permittivity);
  image.low = round_down_125(per_field * image.low),
  image.high = round_up_125(per_field * scales.flux_ratio * image.high);
  add_zones(
      canvas, world,
      [&](double permittivity) { return constants.per_unit_field(image.quantity, permittivity); }, image);
  return image;
}

FieldImage energy_image(const Canvas& canvas, const World& world, const Scales& scales,
                        const Display& display) {
  FieldImage image = image_of_field(canvas, scales, display);
  image.energy_per_field2 = 1 / (8 * std::numbers::pi * world.constants.coupling());
  const double top = round_down_125(image.energy_per_field2 * scales.flux_ratio * image.high * image.high);
  image.high = std::sqrt(top / image.energy_per_field2);
  image.low = image.high / std::sqrt(1000.0);
  add_zones(
      canvas, world,
      [&](double permittivity) { return std::sqrt(permittivity / world.constants.permittivity); }, image);
  return image;
}

}  // namespace efield
