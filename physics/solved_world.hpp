#pragma once

#include <optional>
#include <string_view>

#include "physics/boundary/boundary_problem.hpp"
#include "physics/charge_sources.hpp"

namespace efield {

inline constexpr std::string_view kNoGroundRemark =
    "under the line law only a difference between conductors' potentials makes a field; add a ground";

/// A world with its conductors solved: what every probe, line and picture is computed from.
struct SolvedWorld {
  World world;
  ChargeSources charges;
  BoundaryProblem::Ptr problem;  ///< Null without bodies and an applied electric field.
  BoundarySolution boundary;
  /// All that makes the field. Its points are the merged charges or, if there are too many to merge, all
  /// charges.
  Sources field;
  std::vector<std::size_t>
      charge_indices;  ///< For each of the field's points. Empty where they are all charges.
  /// Why the conductors could not be solved. Then `field` is empty.
  std::optional<Fault> fault;

  /// The index of the charge that one of the field's points stands for.
  [[nodiscard]] std::size_t charge_index(std::size_t source) const {
    return charge_indices.empty() ? source : charge_indices[source];
  }
  void set_field_points(std::span<const IndexedSource> list);

  /// Of charges and bodies together.
  [[nodiscard]] double net_charge() const;
  /// Whether a held conductor makes no field, because the line law has nothing for it to be held against.
  [[nodiscard]] bool lacks_ground() const;
  /// Whether any source lies off the plane at this height, so that the field may leave it.
  [[nodiscard]] bool reaches_off(double z) const;
};

/// Reuses whatever the world has in common with `earlier`, above all the conductors' factorisation.
SolvedWorld solve_world(const World& world, const SolvedWorld& earlier = {});

}  // namespace efield
