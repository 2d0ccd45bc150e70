#include "physics/energy.hpp"

#include "kernels/maths.hpp"

namespace efield {

Interaction pair_interaction(const Constants& constants, const Charge& on, const Charge& from) {
  const glm::dvec3 offset = on.position - from.position;
  const Influence<double> unit =
      PointLaw::anywhere(glm::dot(offset, offset), constants.radius * constants.radius);
  const double product = constants.coupling() * on.q * from.source_q();
  return {product * unit.field * offset, product * unit.potential};
}

Interaction interaction_of(const World& world, std::size_t index) {
  const Charge& own = world.charges[index];
  Interaction total;
  for (const Charge& other : world.charges) {
    if (&other == &own) continue;
    const Interaction pair = pair_interaction(world.constants, own, other);
    total.force += pair.force;
    total.potential_energy += pair.potential_energy;
  }
  return total;
}

std::vector<Interaction> all_interactions(const World& world) {
  std::vector<Interaction> interactions(world.charges.size());
#pragma omp parallel for if (interactions.size() > 128)
  for (std::size_t i = 0; i < interactions.size(); ++i) interactions[i] = interaction_of(world, i);
  return interactions;
}

double potential_energy(const World& world, const std::vector<Interaction>& interactions) {
  double total = 0;
  for (std::size_t i = 0; i < interactions.size(); ++i) {
    total += (world.charges[i].test ? 1 : 0.5) * interactions[i].potential_energy;
  }
  return total;
}

double kinetic_energy(const Charge& charge) {
  return charge.fixed ? 0 : 0.5 * charge.mass * glm::dot(charge.velocity, charge.velocity);
}

double kinetic_energy(const World& world) {
  double total = 0;
  for (const Charge& charge : world.charges) total += kinetic_energy(charge);
  return total;
}

double net_charge(const World& world) {
  // Summing each sign apart makes a neutral scene come out as exactly zero.
  double positive = 0;
  double negative = 0;
  for (const Charge& charge : world.charges) (charge.q > 0 ? positive : negative) += charge.source_q();
  return positive + negative;
}

}  // namespace efield
