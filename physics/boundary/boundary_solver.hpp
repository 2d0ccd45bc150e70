#pragma once

#include <memory>

#include "physics/boundary/conductor_system.hpp"
#include "physics/boundary/images.hpp"

namespace efield {

/// The right-hand side of the boundary equations: the effect of all sources other than the boundary elements.
struct BoundaryLoad {
  std::vector<double> imposed;  ///< The mean potential of those sources over each element.
  double strength = 0;          ///< The total strength of those sources.
  /// Induced charge that is known in closed form, and so needs no elements.
  std::vector<ImageCharge> images;
};

/// The conductors' surfaces as boundary elements of every kind, with their equations factorised. It depends
/// on the bodies' shapes, their wires and its refinement alone, and is immutable, so threads and snapshots
/// share it.
class BoundarySolver {
 public:
  using Ptr = std::shared_ptr<const BoundarySolver>;

  /// Null if the conductors need more than kMaxElements elements.
  static Ptr make(const Bodies& bodies, const BodyTopology& topology, ForceLaw law,
                  Refinement refinement = {});
  BoundarySolver(const Bodies& bodies, const BodyTopology& topology, ForceLaw law, Refinement refinement,
                 ConductorBasis basis);

  [[nodiscard]] const ConductorSystem& system() const { return system_; }
  [[nodiscard]] const ConductorBasis& basis() const { return system_.basis(); }
  [[nodiscard]] const RoundSurfaces& round_surfaces() const { return round_; }
  [[nodiscard]] const Refinement& refinement() const { return refinement_; }

  /// What this solver lacks for these charges of the given radius.
  [[nodiscard]] Refinement refinement_for(std::span<const PointSource> charges, double radius) const;

  /// The load from the charged bodies and the applied electric field. `radius` is that of the bodies' wires.
  [[nodiscard]] BoundaryLoad load_of(std::span<const ExtendedSource> charged, double radius,
                                     const AppliedFields& applied) const;
  /// Adds point charges to `load`. None may be inside metal.
  void add_charges(std::span<const PointSource> charges, double radius, BoundaryLoad& load) const;

 private:
  /// Adds the effect of the load's images from `first` on.
  void impose_images(std::size_t first, BoundaryLoad& load) const;

  Refinement refinement_;
  RoundSurfaces round_;
  ConductorSystem system_;
  StripColumns strips_;
};

}  // namespace efield
