#pragma once

#include "physics/bodies/body_faults.hpp"
#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"

namespace efield {

/// The limit on source charges in a scene with conductors or dielectrics. A solve costs (charges × elements).
inline constexpr std::size_t kMostSourcesWithConductors = 20'000;

/// How finely panels are solved. A draft has few, or keeps those that there are, so that a drag stays live.
enum class Detail { full, draft };

/// A world's bodies and its applied electric field, ready to be solved for any point charges. Immutable.
class BoundaryProblem {
 public:
  using Ptr = std::shared_ptr<const BoundaryProblem>;

  /// The problem for this world, or null if it has no bodies and no applied electric field. Returns `earlier`
  /// if nothing relevant has changed, and reuses its solver if the shapes, permittivities and wires are the
  /// same.
  static Ptr of(const World& world, const Ptr& earlier, Detail detail = Detail::full);
  BoundaryProblem(const World& world, const BoundaryProblem* earlier, Detail detail);

  /// Why the problem cannot be solved for this many charges besides test charges, if it cannot. If there is a
  /// fault, no other method may be called.
  [[nodiscard]] std::optional<Fault> fault_with(std::size_t sources) const;

  /// The same problem with its elements refined near these charges, and at the places of earlier errors.
  /// Returns `given` if its elements are those already.
  static Ptr refined(const Ptr& given, std::span<const PointSource> charges,
                     std::vector<LocalRefinement> at_errors);
  /// The same, keeping the refinements that `given` has at errors.
  static Ptr refined_near(const Ptr& given, std::span<const PointSource> charges);

  /// A charge with the strength that it has in the medium around it. solve() and refined() take charges so.
  [[nodiscard]] PointSource in_medium(const PointSource& charge) const;
  [[nodiscard]] BoundarySolution solve(std::span<const PointSource> charges) const;
  /// What a time step must add to the field of these charges, which it takes as if in a uniform medium.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const;
  [[nodiscard]] const BoundarySolution& without_charges() const { return without_charges_; }

  /// Null with charged bodies alone.
  [[nodiscard]] const BoundarySolver* solver() const { return solver_.get(); }
  /// The capacitance between conductors `a` and `b` (indices among the conductors), with all others neutral.
  /// Each counts with whatever is joined to it, so they must not be joined to each other. In F, or F/m under
  /// the line law.
  [[nodiscard]] double capacitance(std::size_t a, std::size_t b) const;
  /// Q / V of the first group of conductors, with all others neutral. Only under the point law.
  [[nodiscard]] double self_capacitance() const {
    return 1 / (constants_.coupling() * solver_->system().elastance(0));
  }

 private:
  [[nodiscard]] std::size_t first_conductor() const { return topology_->first_conductor(); }
  [[nodiscard]] bool has_solver_of(const BoundaryProblem& earlier) const;
  void make_solver(World world, Detail detail);
  void use_solver_for(Refinement wanted);
  void list_charged_bodies();
  void solve_without_charges();
  /// The induced charge that screens a charge, if that is in metal.
  [[nodiscard]] std::optional<ImageCharge> screen_of(const PointSource& charge) const;
  /// A partial solution, without the results of find_shields().
  [[nodiscard]] BoundarySolution solve_for_sources(std::span<const PointSource> charges) const;
  /// `known` has the free strength on each conductor that its elements do not account for.
  [[nodiscard]] std::vector<SurfaceCondition> conditions(std::span<const double> known) const;
  [[nodiscard]] std::vector<ConductorState> states(const BoundarySystem::Solution& solution,
                                                   std::vector<double> known, double free_strength) const;

  Constants constants_;
  Bodies given_bodies_, bodies_;  ///< The second has the corner gaps.
  Media media_;
  WireEnds wires_;
  std::shared_ptr<const BodyTopology> topology_;  ///< Null without a solver.
  AppliedFields applied_;                         ///< Only the electric field is set.
  BoundarySolution charged_;                      ///< Holds only the sources of the charged bodies.
  std::optional<Fault> shape_fault_, fault_;      ///< The second is the first, or else one of the potentials.
  BoundarySolver::Ptr solver_, unrefined_;
  Refinement wanted_;
  /// The solvers last used, newest first. A drag goes through the same few refinements in every frame.
  std::vector<BoundarySolver::Ptr> recent_;
  BoundaryLoad fixed_load_;  ///< The load from the charged bodies and the applied field.
  BoundarySolution without_charges_;
};

}  // namespace efield
