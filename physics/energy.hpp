// Forces and energies, in double precision.
#pragma once

#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// What other charges do to one charge.
struct Interaction {
  glm::dvec3 force{0};
  double potential_energy = 0;
};

Interaction pair_interaction(const Constants& constants, const Charge& on, const Charge& from);

/// The sum over all others. Takes time in proportion to N.
Interaction interaction_of(const World& world, std::size_t index);

/// interaction_of() for every charge. Takes time in proportion to N².
std::vector<Interaction> all_interactions(const World& world);

/// Counts each pair once, and a test charge's energy in the field of the others.
double potential_energy(const World& world, const std::vector<Interaction>& interactions);

/// Zero for a pinned charge, whatever velocity it has stored.
double kinetic_energy(const Charge& charge);
double kinetic_energy(const World& world);

/// Without test charges.
double net_charge(const World& world);

}  // namespace efield
