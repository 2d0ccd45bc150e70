#pragma once

#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"

namespace efield {

/// The largest difference between the computed potential on a conductor's surface and the conductor's own
/// potential, and where it occurs.
struct BoundaryError {
  double volts = 0;
  glm::dvec3 at{0};
};

/// A world's bodies and its applied electric field, ready to be solved for any point charges. Immutable.
class BoundaryProblem {
 public:
  using Ptr = std::shared_ptr<const BoundaryProblem>;

  /// The problem for this world, or null if it has no bodies and no applied electric field. Returns `earlier`
  /// if nothing relevant has changed, and reuses its solver if the shapes are the same.
  static Ptr of(const World& world, const Ptr& earlier);
  BoundaryProblem(const World& world, const BoundaryProblem* earlier);

  /// Why `world` cannot be solved, if it cannot. `world` must have this problem's bodies, and `sources`
  /// counts its charges other than test charges. If there is a fault, no other method may be called.
  [[nodiscard]] std::optional<Fault> fault_with(const World& world, std::size_t sources) const;

  /// The same problem with its mesh refined near these charges. Returns `given` if its mesh already fits
  /// them.
  static Ptr refined_near(const Ptr& given, std::span<const PointSource> charges);

  [[nodiscard]] BoundarySolution solve(std::span<const PointSource> charges) const;
  /// Only the sources of solve(charges), which is all that a time step needs.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const {
    return solve_for_sources(charges).sources;
  }
  [[nodiscard]] const BoundarySolution& without_charges() const { return without_charges_; }

  /// Samples the error in V on the conductors' surfaces. By the maximum principle, the error is no larger
  /// anywhere else. `field` must hold the point charges and the solution's sources. Costs about two field
  /// evaluations per boundary element.
  [[nodiscard]] BoundaryError estimate_error(const BoundarySolution& solution, const Sources& field) const;

  /// Null without conductors.
  [[nodiscard]] const BoundarySolver* solver() const { return solver_.get(); }
  /// The capacitance between conductors `a` and `b` (indices among the conductors), with all others neutral.
  /// In F, or F/m under the line law.
  [[nodiscard]] double capacitance(std::size_t a, std::size_t b) const {
    return 1 / (constants_.coupling() * solver_->system().elastance(a, b));
  }

 private:
  [[nodiscard]] std::size_t first_conductor() const { return charged_.size(); }
  void make_solver(const World& world);
  void solve_without_charges();
  void add_charge(const PointSource& charge, BoundaryLoad& load) const;
  /// A partial solution, without the bodies, the constants and the results of find_shields().
  [[nodiscard]] BoundarySolution solve_for_sources(std::span<const PointSource> charges) const;
  [[nodiscard]] std::vector<ConductorState> states(const ConductorSystem::Solution& solution,
                                                   const BoundaryLoad& load) const;

  Constants constants_;
  Bodies bodies_;
  AppliedFields applied_;  ///< Only the electric field is set.
  std::vector<ExtendedSource> charged_;
  std::optional<Fault> fault_;
  BoundarySolver::Ptr solver_;
  BoundaryLoad fixed_load_;  ///< The load from the charged bodies and the applied field.
  BoundarySolution without_charges_;
};

}  // namespace efield
