#pragma once

#include <memory>
#include <span>

#include "physics/bodies/topology.hpp"
#include "physics/boundary/influence.hpp"

namespace efield {

/// The boundary condition on one group of conductors: a fixed potential, or else a fixed total charge.
struct SurfaceCondition {
  std::optional<double> potential;
  double strength = 0;  ///< The free strength of its elements. Ignored if `potential` is set.
};

/// The Galerkin equations for the total surface charge, taken as if in a uniform medium. Over each element of
/// a conductor the mean potential is the conductor's, and each element of a dielectric has no free charge.
/// Joined conductors count as one, so conditions and potentials go by the topology's groups. The matrix
/// depends only on the shapes and permittivities, and is factorised once. Charges are given as strengths.
/// Immutable, so threads may share it.
class BoundarySystem {
 public:
  struct Solution {
    std::vector<double> elements, potentials;
    std::vector<double> free;  ///< For each element, as in Influence.
    double constant = 0;       ///< To be added to the potential of all sources.
  };

  /// `ground` is the group of the conducting plane.
  BoundarySystem(const BoundaryBasis& basis, const InfluenceFinder& finder, const BodyTopology& topology,
                 ForceLaw law, std::optional<std::size_t> ground);
  ~BoundarySystem();
  BoundarySystem(const BoundarySystem&) = delete;
  BoundarySystem& operator=(const BoundarySystem&) = delete;

  /// False if rounding has spoilt the factorisation. No other method may then be called.
  [[nodiscard]] bool is_factorised() const;

  /// `imposed` is from all other sources, and `other_strength` is their net strength. `constant` is given if
  /// a conducting plane fixes it. Otherwise, under the line law, holding any conductor at a potential makes
  /// the whole system neutral.
  [[nodiscard]] Solution solve(const Influence& imposed, std::span<const SurfaceCondition> conditions,
                               double other_strength, std::optional<double> constant) const;

  /// The potential difference for opposite unit strengths on two groups, with the others neutral.
  [[nodiscard]] double elastance(std::size_t a, std::size_t b) const;
  /// The potential of a group for a unit strength on it alone.
  [[nodiscard]] double elastance(std::size_t group) const;

 private:
  struct Matrices;

  ForceLaw law_;
  /// Added to every mutual potential, which makes the line law's matrix positive definite.
  double shift_ = 0;
  std::unique_ptr<Matrices> matrices_;
};

}  // namespace efield
