#pragma once

#include <memory>
#include <span>

#include "physics/conductor_system.hpp"
#include "physics/fixture_faults.hpp"
#include "physics/spheres.hpp"

namespace efield {

struct ConductorState {
  double q = 0, potential = 0;
  double inner_q = 0, outer_q = 0;  ///< On either face.
  bool is_empty = true;             ///< There is no field in the space that its inner face bounds.
};

/// What the surroundings make of some charges.
struct Induction {
  /// Segments and rings in their order, then the elements of the basis, then images.
  std::shared_ptr<const ExtendedSources> sources;
  std::vector<ConductorState> conductors;
  bool is_empty_outside = false;  ///< The conductors keep all field within them.
};

/// A world's fixtures and its uniform field, ready to answer any charges. Immutable.
class Surroundings {
 public:
  using Ptr = std::shared_ptr<const Surroundings>;

  /// Null if the world has none. It is `earlier` if that still holds, and has its factorisation if the shapes
  /// are the same.
  static Ptr of(const World& world, const Ptr& earlier);
  Surroundings(const World& world, const Surroundings* earlier);

  /// For a world that has these surroundings and that many sources. With a fault, nothing else may be called.
  [[nodiscard]] std::optional<Fault> fault_with(const World& world, std::size_t sources) const;

  /// The same with shorter plates where charges have come close. It is `given` while that has the right ones.
  static Ptr focused(const Ptr& given, std::span<const PointSource> charges);

  [[nodiscard]] Induction respond_to(std::span<const PointSource> charges) const;
  /// Only the sources of that, which is all that a step needs.
  [[nodiscard]] std::shared_ptr<const ExtendedSources> sources_for(
      std::span<const PointSource> charges) const {
    return solve(charges).sources;
  }
  /// To no charges at all.
  [[nodiscard]] const Induction& bare() const { return bare_; }

  /// Null without conductors.
  [[nodiscard]] const ConductorSystem* system() const { return system_.get(); }
  /// The index of the first conductor among the fixtures.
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

  [[nodiscard]] Induction solve(std::span<const PointSource> charges) const;
  void factorise(const World& world, const Surroundings* earlier);
  void load_fixed_sources();
  void load_charge(const PointSource& charge, Load& load) const;
  void load_spheres(const PointSource& charge, Load& load) const;
  void add_image(const ExtendedSource& image, std::size_t fixture, Load& load) const;
  [[nodiscard]] std::vector<ConductorState> states(const ConductorSystem::Solution& solution,
                                                   const Load& load) const;

  Constants constants_;
  Fixtures fixtures_;
  FieldSample uniform_;
  std::optional<Fault> fault_;
  std::vector<ExtendedSource> insulators_;
  std::shared_ptr<const ConductorSystem> system_;
  std::shared_ptr<const ConductorSystem> unfocused_;
  std::vector<Focus> foci_;
  std::optional<Spheres> spheres_;
  PlateColumns plates_;
  Load fixed_load_;
  Induction bare_;
};

}  // namespace efield
