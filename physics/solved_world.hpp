#pragma once

#include <optional>
#include <string_view>

#include "physics/boundary/boundary_error.hpp"
#include "physics/boundary/boundary_problem.hpp"
#include "physics/charge_sources.hpp"

namespace efield {

inline constexpr std::string_view kNoGroundRemark =
    "under the line law only a difference between conductors' potentials makes a field; add a ground";

inline constexpr std::string_view kCornerGapRemark =
    "conductors at different potentials meet across a thin insulating gap; their charges, capacitances, "
    "energy and "
    "forces depend on its width";

/// A world with its conductors and dielectrics solved: what every probe, line and picture is computed from.
struct SolvedWorld {
  World world;
  ChargeSources charges;
  BoundaryProblem::Ptr problem;  ///< Null if there are no bodies and no applied electric field.
  BoundarySolution boundary;
  /// All sources of the field. Its points are the merged charges or, if there are too many to merge, all
  /// charges. Within a dielectric their strengths include the bound charge on them.
  Sources field;
  std::vector<std::size_t> charge_indices;  ///< Per point of `field`. Empty if the charges are unmerged.
  /// Why the conductors could not be solved. Then `field` is empty.
  std::optional<Fault> fault;
  std::shared_ptr<const BoundaryError> boundary_error;  ///< Null without conductors and dielectrics.
  /// Where the conductors could not be solved as accurately as the docs state, worst first.
  std::vector<Inaccuracy> inaccuracies;
  /// Whether its panels were solved for Detail::draft, and so neither refined nor checked.
  bool is_draft = false;

  /// The index in the world of the charge that corresponds to a point of `field`.
  [[nodiscard]] std::size_t charge_index(std::size_t source) const {
    return charge_indices.empty() ? source : charge_indices[source];
  }
  void set_field_points(std::span<const IndexedSource> list);

  /// The net charge of the point charges and the bodies together.
  [[nodiscard]] double net_charge() const;
  /// Whether a conductor is held at a potential but makes no field, because under the line law it needs a
  /// second conductor as a reference.
  [[nodiscard]] bool lacks_ground() const;
  /// Whether conductors meet across an insulating gap. Their charges then grow as its logarithm.
  [[nodiscard]] bool has_corner_gaps() const {
    return !boundary.conductors.empty() && boundary.bodies != world.bodies;
  }
  /// The law whose units the charges' forces and energies have. Test charges are particles under either.
  [[nodiscard]] ForceLaw particle_units() const {
    return charges.totals.sources == 0 && !world.charges.empty() ? ForceLaw::point : world.constants.law;
  }
  /// Whether any source lies off the plane at height `z`, so that the field may point out of that plane.
  [[nodiscard]] bool has_sources_off(double z) const;
};

/// Reuses whatever the world has in common with `earlier`, above all the conductors' factorisation.
SolvedWorld solve_world(const World& world, const SolvedWorld& earlier = {}, Detail detail = Detail::full);

/// Solves the conductors again, finely enough for the field at these points too, however close they are.
void refine_for(std::span<const Double3> points, SolvedWorld& solved);

}  // namespace efield
