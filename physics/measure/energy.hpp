// Forces and energies. They are exact to double precision, unless a multipole solver is passed in.
#pragma once

#include <vector>

#include "kernels/nbody/force_solver.hpp"
#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

/// The force on one charge from everything else, and its potential energy.
struct Interaction {
  glm::dvec3 force{0};          ///< Electric force, magnetic force and weight. Link forces are left out.
  double potential_energy = 0;  ///< qV
  /// qV from the bodies and the applied field alone, solved without any point charges.
  double external_energy = 0;
};

/// qv×B. It is zero for a pinned charge.
glm::dvec3 magnetic_force(const World& world, const Charge& charge);

Interaction pair_interaction(const Constants& constants, const Charge& on, const Charge& from);

/// The interaction of charge `index` with everything else. Takes time in proportion to N.
Interaction interaction_of(const SolvedWorld& solved, std::size_t index);

/// What the panel shows of one charge.
struct ChargeReading {
  glm::dvec3 force{0};
  /// The work needed to bring this charge to its place with all else in position. It is qV, except that the
  /// potential of the charge's own images counts half, since they grow as it approaches.
  double potential_energy = 0;
};

/// Near conductors it costs one more solution of the boundary problem than interaction_of().
ChargeReading read_charge(const SolvedWorld& solved, std::size_t index);

/// interaction_of() for every charge. Without a solver, the CPU sums all pairs.
std::vector<Interaction> all_interactions(const SolvedWorld& solved, ForceSolver* solver = nullptr,
                                          const Progress& progress = {});

/// The rms error of the forces in `interactions`, relative to the rms force, from exact sums at some charges.
double sampled_force_error(const SolvedWorld& solved, const std::vector<Interaction>& interactions);

/// The work needed to assemble the charges with the bodies in place, including work against gravity. A test
/// charge counts with its energy in the field of the others.
double potential_energy(const World& world, const std::vector<Interaction>& interactions);

/// ½ΣQV over the conductors. Under the line law it is per metre.
double stored_energy(const SolvedWorld& solved);

/// Whether stored_energy() is all of the field's energy. It is not with other sources, nor under the line law
/// with a net charge, whose energy is infinite.
bool stores_all_energy(const SolvedWorld& solved);

/// Zero for a pinned charge, whatever velocity it has stored.
double kinetic_energy(const Charge& charge);
double kinetic_energy(const World& world);

struct Energies {
  double kinetic = 0, potential = 0;
};

/// Takes as long as all_interactions().
Energies measure_energies(const SolvedWorld& solved, ForceSolver* solver = nullptr,
                          const Progress& progress = {});

}  // namespace efield
