#pragma once

#include <vector>

#include "kernels/field/field_evaluator.hpp"
#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

/// V at the nodes of a lattice.
struct Volume {
  Lattice lattice;
  std::vector<double> potentials;
};

/// With a journal in `progress`, it goes plane by plane.
Volume sample_volume(const Sources& sources, Lattice lattice, FieldEvaluator& evaluator,
                     const Progress& progress = {});

/// Evenly spaced planes, `cell` apart at most. A side of no length gets one.
Lattice even_lattice(const Bounds& box, double cell);
/// The same with planes moved or added so that a node lies on each charge and in each body, as far as half as
/// many planes again allow. The smallest surface round one is then found.
Lattice lattice_through_sources(const SolvedWorld& solved, const Bounds& box, double cell);

}  // namespace efield
