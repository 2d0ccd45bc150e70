// Forces and energies, in double precision.
#pragma once

#include <vector>

#include "physics/sources.hpp"
#include "platform/progress.hpp"

namespace efield {

/// What other charges do to one charge.
struct Interaction {
  glm::dvec3 force{0};
  double potential_energy = 0;
};

Interaction pair_interaction(const Constants& constants, const Charge& on, const Charge& from);

/// The sum over all others. Takes time in proportion to N.
Interaction interaction_of(const WorldSources& sources, std::size_t index);

/// interaction_of() for every charge. Takes time in proportion to N². Without an evaluator it runs on the
/// CPU.
std::vector<Interaction> all_interactions(const WorldSources& sources, FieldEvaluator* evaluator = nullptr,
                                          const Progress& progress = {});

/// Counts each pair once, and a test charge's energy in the field of the others.
double potential_energy(const World& world, const std::vector<Interaction>& interactions);

/// Zero for a pinned charge, whatever velocity it has stored.
double kinetic_energy(const Charge& charge);
double kinetic_energy(const World& world);

struct Energies {
  double kinetic = 0, potential = 0;
};

/// Takes as long as all_interactions().
Energies measure_energies(const WorldSources& sources, FieldEvaluator* evaluator = nullptr,
                          const Progress& progress = {});

}  // namespace efield
