#include "scene/presets.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace efield {
namespace {

/// The |q| and mass of the median source, by |q|, among the first few hundred. 1 nC and 1 g if there are
/// none.
Charge typical_charge(const World& world) {
  constexpr std::size_t kSample = 255;
  std::vector<const Charge*> sources;
  for (const Charge& charge : world.charges) {
    if (charge.source_q() != 0) sources.push_back(&charge);
    if (sources.size() == kSample) break;
  }
  if (sources.empty()) return {.q = 1e-9};
  std::ranges::stable_sort(sources, {}, [](const Charge* charge) { return std::abs(charge->q); });
  const Charge& median = *sources[(sources.size() - 1) / 2];
  return {.q = std::abs(median.q), .mass = median.mass};
}

/// A round value of B that bends the first moving charge on about this radius, or else 1 mT.
double field_to_bend(const World& world, double radius) {
  const auto mover = std::ranges::find_if(world.charges, [](const Charge& charge) {
    return !charge.fixed && charge.q != 0 && charge.velocity != glm::dvec3(0);
  });
  if (mover == world.charges.end()) return 1e-3;
  return round_down_125(
      std::min(mover->mass * glm::length(mover->velocity) / std::abs(mover->q) / radius, kLargestValue));
}

}  // namespace

Charge make_charge(ChargePreset kind, const World& world) {
  Charge charge = typical_charge(world);
  // A particle cannot be a source under the line law, where it would be an endless row of them.
  const bool test = world.constants.law == ForceLaw::line;
  switch (kind) {
    case ChargePreset::positive:
      break;
    case ChargePreset::negative:
      charge.q = -charge.q;
      break;
    case ChargePreset::test:
      charge.test = true;
      break;
    case ChargePreset::electron:
      return {.test = test, .q = -kElementaryCharge, .mass = kElectronMass, .label = "electron"};
    case ChargePreset::proton:
      return {.test = test, .q = kElementaryCharge, .mass = kProtonMass, .label = "proton"};
    case ChargePreset::alpha:
      return {.test = test, .q = 2 * kElementaryCharge, .mass = kAlphaMass, .label = "alpha"};
  }
  return charge;
}

std::span<const BodyPreset> body_presets() {
  static constexpr auto kSegment = [](double h) -> Shape { return Segment{{-h, 0}, {h, 0}}; };
  static constexpr auto kSquare = [](double h) -> Shape {
    return Polygon{{{-h, -h}, {h, -h}, {h, h}, {-h, h}}};
  };
  static constexpr auto kBall = [](double h) -> Shape { return Ball{.radius = h}; };
  static constexpr auto kPresets = std::to_array<BodyPreset>({
      {"rod", "Charged rod", "Evenly charged. Under the line law it is a plate, seen edge on.", Role::charged,
       kSegment},
      {"ring", "Charged ring", "Evenly charged. Under the line law it is a tube, seen end on.", Role::charged,
       [](double h) -> Shape { return Ring{.radius = h}; }},
      {"ball", "Metal ball", "A solid conductor. Under the line law it is a thin cylinder.", Role::conductor,
       kBall},
      {"hollow_ball", "Hollow ball", "A conductor with a thick wall, and a cavity for charges.",
       Role::conductor, [](double h) -> Shape { return Ball{.radius = h, .inner_radius = 0.7 * h}; }},
      {"plate", "Metal plate", "A flat conductor, seen edge on. It needs the line law.", Role::conductor,
       kSegment},
      {"box", "Metal box",
       "A conducting shell whose corners can be dragged to any shape. It needs the line law.",
       Role::conductor, kSquare},
      {"region", "Field region", "Uniform E and B within corners that can be dragged to any shape.",
       Role::region, kSquare},
      {"round_region", "Round region", "Uniform E and B within a circle.", Role::region, kBall},
  });
  return kPresets;
}

Body make_body(const BodyPreset& preset, const World& world, double half_size) {
  Body body{preset.shape(half_size), preset.role};
  if (body.role == Role::charged) body.q = 2 * typical_charge(world).q;
  if (body.is_region()) body.fields.bz = field_to_bend(world, 2 * half_size);
  return body;
}

}  // namespace efield
