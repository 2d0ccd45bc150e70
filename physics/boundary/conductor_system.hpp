#pragma once

#include <memory>
#include <span>

#include "physics/boundary/conductor_basis.hpp"

namespace efield {

/// What is given of one conductor's surface.
struct SurfaceCondition {
  std::optional<double> potential;
  double strength = 0;  ///< Of its elements together, unless its potential is held.
};

/// Galerkin's equations for the charge on conductors: over each element, the mean potential is that of its
/// conductor. They depend on the shapes alone and are factorised once. Charges are in strengths, kq/ε.
/// Immutable, so threads may share it.
class ConductorSystem {
 public:
  struct Solution {
    std::vector<double> elements, potentials;
    double constant = 0;  ///< To be added to the potential of all sources.
  };

  /// The mean over one element of the other's potential.
  using MutualPotential = double (*)(const ExtendedSource&, const ExtendedSource&);

  /// Conductors are the bodies from `first_conductor` on.
  ConductorSystem(ConductorBasis basis, std::size_t first_conductor, ForceLaw law,
                  MutualPotential mutual_potential);
  ~ConductorSystem();
  ConductorSystem(const ConductorSystem&) = delete;
  ConductorSystem& operator=(const ConductorSystem&) = delete;

  /// If not, rounding has spoilt the factorisation and nothing else may be called.
  [[nodiscard]] bool is_sound() const;
  [[nodiscard]] const ConductorBasis& basis() const { return basis_; }

  /// `imposed` has the mean potential over each element of all else, whose net strength is `other_strength`.
  /// Under the line law a held potential makes the whole neutral.
  [[nodiscard]] Solution solve(std::span<const double> imposed, std::span<const SurfaceCondition> conditions,
                               double other_strength) const;

  /// The potential difference for opposite unit strengths on two conductors, with the others neutral.
  [[nodiscard]] double elastance(std::size_t a, std::size_t b) const;

 private:
  struct Matrices;

  ConductorBasis basis_;
  ForceLaw law_;
  double shift_ =
      0;  ///< Added to every mutual potential, which makes the line law's matrix positive definite.
  std::unique_ptr<Matrices> matrices_;
};

}  // namespace efield
