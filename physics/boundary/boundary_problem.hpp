#pragma once

#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"

namespace efield {

/// The worst departure of a solution's potential from that of the conductor, on any surface.
struct BoundaryError {
  double volts = 0;
  glm::dvec3 at{0};
};

/// A world's bodies and its applied electric field, ready to be solved for any point charges. Immutable.
class BoundaryProblem {
 public:
  using Ptr = std::shared_ptr<const BoundaryProblem>;

  /// Null if the world has neither. It is `earlier` if that still holds, and has its solver if the shapes are
  /// the same.
  static Ptr of(const World& world, const Ptr& earlier);
  BoundaryProblem(const World& world, const BoundaryProblem* earlier);

  /// For a world that has these bodies, and that many charges other than test charges. With a fault, nothing
  /// else may be called.
  [[nodiscard]] std::optional<Fault> fault_with(const World& world, std::size_t sources) const;

  /// The same problem with elements that are fine enough for these charges. It is `given` if that has them.
  static Ptr refined_near(const Ptr& given, std::span<const PointSource> charges);

  [[nodiscard]] BoundarySolution solve(std::span<const PointSource> charges) const;
  /// Only the sources of that solution, which is all that a time step needs.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const {
    return solve_for_sources(charges).sources;
  }
  [[nodiscard]] const BoundarySolution& without_charges() const { return without_charges_; }

  /// `field` has the charges and the solution's sources. By the maximum principle, V errs by no more anywhere
  /// than it does on the surfaces, which are sampled. It takes about as long as the field at two points for
  /// each element.
  [[nodiscard]] BoundaryError estimate_error(const BoundarySolution& solution, const Sources& field) const;

  /// Null without conductors.
  [[nodiscard]] const BoundarySolver* solver() const { return solver_.get(); }
  /// Between two of the conductors, with any others neutral. In F, or F/m under the line law.
  [[nodiscard]] double capacitance(std::size_t a, std::size_t b) const {
    return 1 / (constants_.coupling() * solver_->system().elastance(a, b));
  }

 private:
  [[nodiscard]] std::size_t first_conductor() const { return charged_.size(); }
  void make_solver(const World& world);
  void solve_without_charges();
  void add_charge(const PointSource& charge, BoundaryLoad& load) const;
  /// All but what find_shields() adds.
  [[nodiscard]] BoundarySolution solve_for_sources(std::span<const PointSource> charges) const;
  [[nodiscard]] std::vector<ConductorState> states(const ConductorSystem::Solution& solution,
                                                   const BoundaryLoad& load) const;

  Constants constants_;
  Bodies bodies_;
  AppliedFields applied_;  ///< Its electric part alone.
  std::vector<ExtendedSource> charged_;
  std::optional<Fault> fault_;
  BoundarySolver::Ptr solver_;
  BoundaryLoad fixed_load_;  ///< Of the charged bodies and the applied field.
  BoundarySolution without_charges_;
};

}  // namespace efield
