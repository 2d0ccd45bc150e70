#pragma once

#include "physics/bodies/body_faults.hpp"
#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"

namespace efield {

/// The limit on source charges in a scene with conductors. A solve costs (charges × elements).
inline constexpr std::size_t kMostSourcesWithConductors = 20'000;

/// A world's bodies and its applied electric field, ready to be solved for any point charges. Immutable.
class BoundaryProblem {
 public:
  using Ptr = std::shared_ptr<const BoundaryProblem>;

  /// The problem for this world, or null if it has no bodies and no applied electric field. Returns `earlier`
  /// if nothing relevant has changed, and reuses its solver if the shapes and the wires are the same.
  static Ptr of(const World& world, const Ptr& earlier);
  BoundaryProblem(const World& world, const BoundaryProblem* earlier);

  /// Why the problem cannot be solved for this many charges besides test charges, if it cannot. If there is a
  /// fault, no other method may be called.
  [[nodiscard]] std::optional<Fault> fault_with(std::size_t sources) const;

  /// The same problem with its elements refined near these charges, and at the places of earlier errors.
  /// Returns `given` if its elements are those already.
  static Ptr refined(const Ptr& given, std::span<const PointSource> charges,
                     std::vector<LocalRefinement> at_errors);
  /// The same, keeping the refinements that `given` has at errors.
  static Ptr refined_near(const Ptr& given, std::span<const PointSource> charges);

  [[nodiscard]] BoundarySolution solve(std::span<const PointSource> charges) const;
  /// Only the sources of solve(charges), which is all that a time step needs.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const {
    return solve_for_sources(charges).sources;
  }
  [[nodiscard]] const BoundarySolution& without_charges() const { return without_charges_; }

  /// Null without conductors.
  [[nodiscard]] const BoundarySolver* solver() const { return solver_.get(); }
  /// The capacitance between conductors `a` and `b` (indices among the conductors), with all others neutral.
  /// Each counts with whatever is joined to it, so they must not be joined to each other. In F, or F/m under
  /// the line law.
  [[nodiscard]] double capacitance(std::size_t a, std::size_t b) const;

 private:
  [[nodiscard]] std::size_t first_conductor() const { return charged_.size(); }
  void make_solver(const World& world);
  void use_solver_for(Refinement wanted);
  void solve_without_charges();
  /// Returns false if the charge is in no metal. Otherwise adds the induced charge that screens it.
  bool screen(const PointSource& charge, BoundaryLoad& load) const;
  /// A partial solution, without the bodies, the constants and the results of find_shields().
  [[nodiscard]] BoundarySolution solve_for_sources(std::span<const PointSource> charges) const;
  /// `image_strengths` has the total of the images on each conductor.
  [[nodiscard]] std::vector<SurfaceCondition> conditions(std::span<const double> image_strengths) const;
  [[nodiscard]] std::vector<ConductorState> states(const ConductorSystem::Solution& solution,
                                                   std::vector<double> image_strengths) const;

  Constants constants_;
  Bodies bodies_;
  WireEnds wires_;
  std::shared_ptr<const BodyTopology> topology_;  ///< Null without a solver.
  AppliedFields applied_;                         ///< Only the electric field is set.
  std::vector<ExtendedSource> charged_;
  std::optional<Fault> shape_fault_, fault_;  ///< The second is the first, or else a short circuit.
  BoundarySolver::Ptr solver_, unrefined_;
  Refinement wanted_;
  /// The solvers last used, newest first. A drag goes through the same few refinements in every frame.
  std::vector<BoundarySolver::Ptr> recent_;
  BoundaryLoad fixed_load_;  ///< The load from the charged bodies and the applied field.
  BoundarySolution without_charges_;
};

}  // namespace efield
