#pragma once

#include <memory>

#include "physics/boundary/body_faults.hpp"
#include "physics/boundary/conductor_system.hpp"

namespace efield {

/// What the sources other than the boundary elements do to the conductors.
struct BoundaryLoad {
  std::vector<double> imposed;  ///< Their mean potential over each element.
  double strength = 0;          ///< Their sum, without the images.
  /// Induced charge that is known in closed form, and so needs no elements.
  std::vector<ExtendedSource> images;
  std::vector<double> image_strengths;  ///< The sum on each conductor.
};

/// One way to discretise the conductors' surfaces, with its equations factorised. It depends on the bodies'
/// shapes alone, and is immutable, so threads and snapshots share it.
class BoundarySolver : public std::enable_shared_from_this<BoundarySolver> {
 public:
  using Ptr = std::shared_ptr<const BoundarySolver>;

  virtual ~BoundarySolver() = default;

  [[nodiscard]] virtual const ConductorSystem& system() const = 0;
  [[nodiscard]] const ConductorBasis& basis() const { return system().basis(); }

  /// Why it cannot solve this world, which has its bodies and that many charges other than test charges.
  [[nodiscard]] virtual std::optional<Fault> fault_with(const World& world, std::size_t sources) const = 0;
  /// A solver whose elements are fine enough for charges of this radius at these places. It may be this one.
  [[nodiscard]] virtual Ptr refined_near(std::span<const PointSource> /*charges*/, double /*radius*/) const {
    return shared_from_this();
  }

  /// Of the charged bodies, whose wires have this radius, and the applied electric field.
  [[nodiscard]] virtual BoundaryLoad load_of(std::span<const ExtendedSource> charged, double radius,
                                             const AppliedFields& applied) const = 0;
  /// Adds a point charge that is not inside metal.
  virtual void add_charge(const PointSource& charge, double radius, BoundaryLoad& load) const = 0;
  /// The induced charge, at `radius` around a charge inside metal, that cancels its field.
  [[nodiscard]] virtual ExtendedSource screen_of(const PointSource& charge, double radius) const = 0;

  /// Points on a surface at which to test the boundary condition. The equations hold it only on average over
  /// each element, so they favour no point.
  [[nodiscard]] virtual std::vector<Double3> check_points(const Surface& surface) const = 0;
};

/// Each acts on every element, so a solve takes too long with more.
inline constexpr std::size_t kMostSourcesWithConductors = 20'000;

// These return null if the conductors need more than kMaxElements.
/// For the line law: flat strips along any outline.
BoundarySolver::Ptr make_strip_solver(const Bodies& bodies, std::size_t first_conductor);
/// For the point law, if all conductors are spheres: Kelvin's images, and shells for what spheres induce on
/// each other.
BoundarySolver::Ptr make_sphere_solver(const Bodies& bodies, std::size_t first_conductor);

}  // namespace efield
