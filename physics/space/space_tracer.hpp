#pragma once

#include <optional>
#include <vector>

#include "physics/lines/field_lines.hpp"
#include "physics/solved_world.hpp"

namespace efield {

struct SpaceTrace {
  std::vector<glm::dvec3> points;
  LineEnd end = LineEnd::unfinished;
  std::size_t target = 0;  ///< The index of the point source or the body on which it ended.
};

/// Follows the field's direction in space, by the Dormand-Prince method on the exact field. Lines are
/// refracted by dielectrics, and end on charges and conductors. A charged sheet or solid takes in as many
/// as its charge is due, and lets the others through.
class SpaceTracer {
 public:
  /// With a `normal`, lines follow the field's part in the plane in which they start. `solved` must
  /// outlive the tracer.
  SpaceTracer(const SolvedWorld& solved, const Bounds& region, std::optional<glm::dvec3> normal = {});

  /// Lines start and end this far from a charge. In a molecule it is a little more than an atom's radius.
  [[nodiscard]] double rim() const { return rim_; }

  /// `direction` is +1 along the field and -1 against it. The line ends in a charged body once the share of
  /// its neighbours that have come as far falls below `rank`, so lines should have ranks from 0 to 1.
  [[nodiscard]] SpaceTrace trace(glm::dvec3 start, double direction, double rank = 0.5) const;

 private:
  struct Node;
  class Walk;

  [[nodiscard]] Node node_at(glm::dvec3 point, double direction) const;
  [[nodiscard]] std::size_t nearest_source(glm::dvec3 point) const;

  const SolvedWorld& solved_;
  Bounds region_;
  std::optional<glm::dvec3> normal_;
  std::vector<double> skins_;  ///< For each body.
  double rim_ = 0;
  double escape_radius_ = 0;  ///< No line comes back from further from the region's centre than this.
};

}  // namespace efield
