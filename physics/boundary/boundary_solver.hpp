#pragma once

#include <memory>

#include "physics/boundary/body_faults.hpp"
#include "physics/boundary/conductor_system.hpp"

namespace efield {

/// The right-hand side of the boundary equations: the effect of all sources other than the boundary elements.
struct BoundaryLoad {
  std::vector<double> imposed;  ///< The mean potential of those sources over each element.
  double strength = 0;          ///< The total strength of those sources, without the images.
  /// Induced charge that is known in closed form, and so needs no elements.
  std::vector<ExtendedSource> images;
  std::vector<double> image_strengths;  ///< The total strength of the images on each conductor.
};

/// One way to discretise the conductors' surfaces, with its equations factorised. It depends on the bodies'
/// shapes alone, and is immutable, so threads and snapshots share it.
class BoundarySolver : public std::enable_shared_from_this<BoundarySolver> {
 public:
  using Ptr = std::shared_ptr<const BoundarySolver>;

  virtual ~BoundarySolver() = default;

  [[nodiscard]] virtual const ConductorSystem& system() const = 0;
  [[nodiscard]] const ConductorBasis& basis() const { return system().basis(); }

  /// Why this solver cannot solve `world`, if it cannot. `world` must have the solver's bodies, and `sources`
  /// counts its charges other than test charges.
  [[nodiscard]] virtual std::optional<Fault> fault_with(const World& world, std::size_t sources) const = 0;
  /// A solver whose mesh is fine enough near these charges of the given radius. May return this solver.
  [[nodiscard]] virtual Ptr refined_near(std::span<const PointSource> /*charges*/, double /*radius*/) const {
    return shared_from_this();
  }

  /// The load from the charged bodies and the applied electric field. `radius` is that of the bodies' wires.
  [[nodiscard]] virtual BoundaryLoad load_of(std::span<const ExtendedSource> charged, double radius,
                                             const AppliedFields& applied) const = 0;
  /// Adds to `load` a point charge that is not inside metal.
  virtual void add_charge(const PointSource& charge, double radius, BoundaryLoad& load) const = 0;
  /// The induced charge that cancels the field of a charge inside metal. It surrounds the charge at `radius`.
  [[nodiscard]] virtual ExtendedSource screen_of(const PointSource& charge, double radius) const = 0;

  /// Points on a surface at which to test the boundary condition. The equations enforce it only on average
  /// over each element, so it is not exact at any of these points by construction.
  [[nodiscard]] virtual std::vector<Double3> check_points(const Surface& surface) const = 0;
};

/// The limit on source charges in a scene with conductors. A solve costs (charges × elements).
inline constexpr std::size_t kMostSourcesWithConductors = 20'000;

// The solver for the line law, which meshes any outline into flat strips.
// Both factories return null if the conductors need more than kMaxElements elements.
BoundarySolver::Ptr make_strip_solver(const Bodies& bodies, std::size_t first_conductor);
/// The solver for the point law, for spheres only. It uses Kelvin images for point charges, and shells for
/// the charge that spheres induce on each other.
BoundarySolver::Ptr make_sphere_solver(const Bodies& bodies, std::size_t first_conductor);

}  // namespace efield
