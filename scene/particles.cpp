#include "scene/particles.hpp"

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

Charge make_particle(Particle kind, const World& world) {
  Charge charge = typical_charge(world);
  switch (kind) {
    case Particle::positive:
      break;
    case Particle::negative:
      charge.q = -charge.q;
      break;
    case Particle::test:
      charge.test = true;
      break;
    case Particle::electron:
      return {.q = -kElementaryCharge, .mass = kElectronMass, .label = "electron"};
    case Particle::proton:
      return {.q = kElementaryCharge, .mass = kProtonMass, .label = "proton"};
    case Particle::alpha:
      return {.q = 2 * kElementaryCharge, .mass = kAlphaMass, .label = "alpha"};
  }
  return charge;
}

Fixture make_piece(Piece kind, const World& world, double half_size) {
  const bool conducting = kind != Piece::rod && kind != Piece::ring;
  const double q = conducting ? 0 : 2 * typical_charge(world).q;
  const double h = half_size;
  if (kind == Piece::rod || kind == Piece::plate)
    return {Outline::segment, conducting, {{-h, 0}, {h, 0}}, 0, 0, q};
  if (kind == Piece::box) return {Outline::polygon, true, {{-h, -h}, {h, -h}, {h, h}, {-h, h}}};
  return {Outline::circle, conducting, {{0, 0}}, h, kind == Piece::hollow_ball ? 0.7 * h : 0, q};
}

}  // namespace efield
