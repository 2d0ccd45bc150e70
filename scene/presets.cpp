#include "scene/presets.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace efield {
namespace {

/// The source with the median |q| among the first few hundred, or 1 nC of 1 g.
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

}  // namespace

Charge make_particle(ParticleKind kind, const World& world) {
  Charge charge = typical_charge(world);
  switch (kind) {
    case ParticleKind::positive:
      break;
    case ParticleKind::negative:
      charge.q = -charge.q;
      break;
    case ParticleKind::test:
      charge.test = true;
      break;
    case ParticleKind::electron:
      return {.q = -kElementaryCharge, .mass = kElectronMass, .label = "electron"};
    case ParticleKind::proton:
      return {.q = kElementaryCharge, .mass = kProtonMass, .label = "proton"};
    case ParticleKind::alpha:
      return {.q = 2 * kElementaryCharge, .mass = kAlphaMass, .label = "alpha"};
  }
  return charge;
}

Body make_body(BodyPreset kind, const World& world, double half_size) {
  const bool conducting = kind != BodyPreset::rod && kind != BodyPreset::ring;
  const double q = conducting ? 0 : 2 * typical_charge(world).q;
  const double h = half_size;
  if (kind == BodyPreset::rod || kind == BodyPreset::plate)
    return {Outline::segment, conducting, {{-h, 0}, {h, 0}}, 0, 0, q};
  if (kind == BodyPreset::box) return {Outline::polygon, true, {{-h, -h}, {h, -h}, {h, h}, {-h, h}}};
  return {Outline::circle, conducting, {{0, 0}}, h, kind == BodyPreset::hollow_ball ? 0.7 * h : 0, q};
}

}  // namespace efield
