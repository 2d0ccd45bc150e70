#pragma once

#include <memory>

#include "physics/boundary/boundary_system.hpp"
#include "physics/boundary/images.hpp"

namespace efield {

/// The right-hand side of the boundary equations: the effect of all sources other than the boundary elements.
struct BoundaryLoad {
  Influence imposed;
  double strength = 0;  ///< The total strength of those sources.
  /// Induced charge that is known in closed form, and so needs no elements.
  std::vector<ImageCharge> images;
};

/// The surfaces of conductors and dielectrics as boundary elements of every kind, with their equations
/// factorised. It depends on the bodies' shapes, permittivities and wires and on its refinement alone, and is
/// immutable, so threads and snapshots share it.
class BoundarySolver {
 public:
  using Ptr = std::shared_ptr<const BoundarySolver>;

  /// Null if the bodies need more than most_elements().
  static Ptr make(const Bodies& bodies, const BodyTopology& topology, const Media& media, ForceLaw law,
                  Refinement refinement);
  BoundarySolver(const BodyTopology& topology, ForceLaw law, Refinement refinement, RoundSurfaces round,
                 BoundaryBasis basis, bool has_dielectrics);

  [[nodiscard]] const BoundarySystem& system() const { return system_; }
  [[nodiscard]] const BoundaryBasis& basis() const { return basis_; }
  [[nodiscard]] const RoundSurfaces& round_surfaces() const { return round_; }
  [[nodiscard]] const Refinement& refinement() const { return refinement_; }
  [[nodiscard]] bool has_panels() const { return !basis_.spans.empty(); }

  /// What this solver lacks for these charges of the given radius.
  [[nodiscard]] Refinement refinement_for(std::span<const PointSource> charges, double radius) const;

  /// The load from the charged bodies and the applied electric field. `radius` is that of the bodies' wires,
  /// and `free_strength` the total of their free charge.
  [[nodiscard]] BoundaryLoad load_of(std::span<const ExtendedSource> charged, double free_strength,
                                     double radius, const AppliedFields& applied) const;
  /// Adds point charges to `load`. None may be inside metal.
  void add_charges(std::span<const PointSource> charges, double free_strength, double radius,
                   BoundaryLoad& load) const;

 private:
  /// Adds the effect of the load's images from `first` on.
  void impose_images(std::size_t first, BoundaryLoad& load) const;

  Refinement refinement_;
  RoundSurfaces round_;
  BoundaryBasis basis_;
  InfluenceFinder finder_;
  BoundarySystem system_;
};

}  // namespace efield
