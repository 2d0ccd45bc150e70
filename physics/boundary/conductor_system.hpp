#pragma once

#include <memory>
#include <span>

#include "physics/bodies/topology.hpp"
#include "physics/boundary/conductor_basis.hpp"

namespace efield {

/// The boundary condition on one group of conductors: a fixed potential, or else a fixed total charge.
struct SurfaceCondition {
  std::optional<double> potential;
  double strength = 0;  ///< The total strength of its elements. Ignored if `potential` is set.
};

/// The Galerkin equations for the charge on conductors: the mean potential over each element equals that of
/// its conductor. Joined conductors count as one, so conditions and potentials go by the topology's groups.
/// The matrix depends only on the shapes and is factorised once. Charges are given as
/// strengths, kq/ε. Immutable, so threads may share it.
class ConductorSystem {
 public:
  struct Solution {
    std::vector<double> elements, potentials;
    double constant = 0;  ///< To be added to the potential of all sources.
  };

  ConductorSystem(ConductorBasis basis, const BodyTopology& topology, ForceLaw law);
  ~ConductorSystem();
  ConductorSystem(const ConductorSystem&) = delete;
  ConductorSystem& operator=(const ConductorSystem&) = delete;

  /// False if rounding has spoilt the factorisation. No other method may then be called.
  [[nodiscard]] bool is_factorised() const;
  [[nodiscard]] const ConductorBasis& basis() const { return basis_; }

  /// `imposed` is the mean potential of all other sources over each element, and `other_strength` is their
  /// net strength. Under the line law, holding any conductor at a potential makes the whole system neutral.
  [[nodiscard]] Solution solve(std::span<const double> imposed, std::span<const SurfaceCondition> conditions,
                               double other_strength) const;

  /// The potential difference for opposite unit strengths on two groups, with the others neutral.
  [[nodiscard]] double elastance(std::size_t a, std::size_t b) const;

 private:
  struct Matrices;

  ConductorBasis basis_;
  ForceLaw law_;
  /// Added to every mutual potential, which makes the line law's matrix positive definite.
  double shift_ = 0;
  std::unique_ptr<Matrices> matrices_;
};

}  // namespace efield
