// The limit of single-precision forces: a float places a charge only to a share of its distance from the
// origin.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "kernels/nbody/leapfrog.hpp"
#include "scene/scene.hpp"

namespace efield {

/// Two charges so close that rounding their positions spoils the force between them.
struct UnresolvedPair {
  std::size_t first = 0, second = 0;  ///< Indices among the charges.
  double error = 0;                   ///< A bound on the force's relative error.

  /// The error for people to read, such as "0.4%". At most "100%".
  [[nodiscard]] std::string percent() const;
  /// What is wrong, as the rest of a sentence whose subject is the two charges.
  [[nodiscard]] std::string fault_in(const World& world) const;
};

/// The worst pair that is found whose motion single precision gets wrong by more than 10⁻³, if there is one.
/// Takes time in proportion to N, unless the radius itself is too small to resolve.
std::optional<UnresolvedPair> find_unresolved_pair(const World& world, const FloatUnits& units);

}  // namespace efield
