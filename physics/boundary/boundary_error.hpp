// How far a solution misses the boundary conditions, and what that does to the field elsewhere.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"
#include "physics/boundary/check_points.hpp"

namespace efield {

/// The relative error in E that conductors and dielectrics are solved to, and beyond which efield warns.
inline constexpr double kConductorAccuracy = 1e-3;

/// A place where the field may be less accurate than kConductorAccuracy.
struct Inaccuracy {
  double relative_error = 0;
  glm::dvec3 at{0};           ///< On the body's surface.
  std::size_t body = 0;       ///< The body's index among the bodies.
  bool from_overlap = false;  ///< Whether the cause is a charge that overlaps a surface.
};

/// An estimated relative error for a message, rounded up: "0.5%", "20%", "100% or more".
std::string format_error(double relative_error);

/// The residual of the boundary condition, sampled on every surface. Galerkin's equations hold only on
/// average over each element, so none of these points is exact by construction.
class BoundaryError {
 public:
  /// `field` must hold the point charges and the solution's sources.
  BoundaryError(const BoundarySolver& solver, const BoundarySolution& solution, Sources field);

  /// The largest difference between the computed potential and the conductor's own. By the maximum principle,
  /// the error in V is no larger anywhere else.
  [[nodiscard]] double largest_volts() const;

  struct Verdict {
    /// Worst first: one for each overlapping charge, and one for the rest of each conductor. Empty if
    /// kConductorAccuracy holds.
    std::vector<Inaccuracy> places;
    /// What would reduce the errors. None is for those from an overlap, which no refinement helps.
    std::vector<LocalRefinement> refinements;
  };
  /// Judges the field at these points, however close to a surface they are.
  [[nodiscard]] Verdict at(std::span<const Double3> points) const;
  /// The same, and also everywhere beyond kReachInRadii or kPanelReachInRadii.
  [[nodiscard]] Verdict everywhere(std::span<const Double3> points) const;

 private:
  struct CheckedSurface {
    std::size_t body;
    double reach;            ///< The distance beyond which everywhere() judges the field.
    double least_field = 0;  ///< Errors are relative to no weaker a field, as the field itself may vanish.
    std::vector<CheckPoint> points;
  };

  [[nodiscard]] std::optional<double> potential_of(const CheckedSurface& surface) const;
  /// Fills in the residuals, and returns the mean |E| on the surface.
  double measure(CheckedSurface& surface) const;
  struct Errors {
    /// The largest relative error in E that each check point causes, by surface and then by point.
    std::vector<std::vector<double>> of_points;
    Inaccuracy inside;  ///< The worst in the weak field within a dielectric, which no local refinement helps.
  };
  /// |E| at a point within this surface's dielectric, which errors there are relative to. None elsewhere.
  [[nodiscard]] std::optional<double> weakened_field(const CheckedSurface& surface, glm::dvec3 target) const;
  [[nodiscard]] Errors errors_at(std::span<const Double3> points) const;
  [[nodiscard]] Verdict judge(const Errors& errors) const;
  /// The charges whose centres are within half their radius of a conductor's surface, and not in its metal.
  [[nodiscard]] std::vector<PointSource> charges_overlapping(std::size_t body) const;
  /// Which of those charges is the cause of the residual at `point`, if any is.
  [[nodiscard]] std::optional<std::size_t> overlap_behind(const CheckedSurface& surface,
                                                          const CheckPoint& point,
                                                          std::span<const PointSource> overlapping) const;
  [[nodiscard]] double conductors_field_at(Double3 point) const;

  BoundarySolution solution_;
  double charge_radius_;
  Sources field_;
  std::vector<CheckedSurface> surfaces_;
};

}  // namespace efield
