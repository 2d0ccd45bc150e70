#pragma once

#include <memory>
#include <span>

#include "physics/boundary/body_faults.hpp"
#include "physics/boundary/conductor_system.hpp"
#include "physics/boundary/spheres.hpp"

namespace efield {

struct ConductorState {
  double q = 0, potential = 0;
  double inner_q = 0, outer_q = 0;  ///< On either face.
  bool is_empty = true;             ///< There is no field in the space that its inner face bounds.
};

/// What the problem make of some charges.
struct BoundarySolution {
  /// Segments and rings in their order, then the elements of the basis, then images.
  std::shared_ptr<const ExtendedSources> sources;
  std::vector<ConductorState> conductors;
  bool is_empty_outside = false;  ///< The conductors keep all field within them.
};

/// A world's bodies and its uniform field, ready to answer any charges. Immutable.
class BoundaryProblem {
 public:
  using Ptr = std::shared_ptr<const BoundaryProblem>;

  /// Null if the world has none. It is `earlier` if that still holds, and has its factorisation if the shapes
  /// are the same.
  static Ptr of(const World& world, const Ptr& earlier);
  BoundaryProblem(const World& world, const BoundaryProblem* earlier);

  /// For a world that has these problem and that many sources. With a fault, nothing else may be called.
  [[nodiscard]] std::optional<Fault> fault_with(const World& world, std::size_t sources) const;

  /// The same with shorter elements where charges have come close. It is `given` while that has the right
  /// ones.
  static Ptr refined_near(const Ptr& given, std::span<const PointSource> charges);

  [[nodiscard]] BoundarySolution respond_to(std::span<const PointSource> charges) const;
  /// Only the sources of that, which is all that a step needs.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const {
    return solve(charges).sources;
  }
  /// To no charges at all.
  [[nodiscard]] const BoundarySolution& bare() const { return bare_; }

  /// Null without conductors.
  [[nodiscard]] const ConductorSystem* system() const { return system_.get(); }
  /// The index of the first conductor among the bodies.
  [[nodiscard]] std::size_t first_conductor() const { return insulators_.size(); }
  /// Between two of the conductors, with any others neutral. In F, or F/m under the line law.
  [[nodiscard]] double capacitance(std::size_t a, std::size_t b) const {
    return 1 / (constants_.coupling() * system_->elastance(a, b));
  }

 private:
  /// What acts on the elements.
  struct Load {
    std::vector<double> imposed;
    std::vector<ExtendedSource> images;
    std::vector<ConductorSystem::Term> terms;
    std::vector<double> image_strengths;  ///< For each conductor.
    double strength = 0;
  };

  [[nodiscard]] BoundarySolution solve(std::span<const PointSource> charges) const;
  void factorise(const World& world, const BoundaryProblem* earlier);
  void load_fixed_sources();
  void load_charge(const PointSource& charge, Load& load) const;
  void load_spheres(const PointSource& charge, Load& load) const;
  void add_image(const ExtendedSource& image, std::size_t body, Load& load) const;
  [[nodiscard]] std::vector<ConductorState> states(const ConductorSystem::Solution& solution,
                                                   const Load& load) const;

  Constants constants_;
  Bodies bodies_;
  FieldSample uniform_;
  std::optional<Fault> fault_;
  std::vector<ExtendedSource> insulators_;
  std::shared_ptr<const ConductorSystem> system_;
  std::shared_ptr<const ConductorSystem> unrefined_;
  std::vector<LocalRefinement> refinements_;
  std::optional<Spheres> spheres_;
  StripColumns strips_;
  Load fixed_load_;
  BoundarySolution bare_;
};

}  // namespace efield
