#pragma once

#include <optional>

#include "physics/solved_world.hpp"
#include "scene/shapes/surface_grid.hpp"

namespace efield {

/// Finds points where the exact potential has one value.
class LevelSurface {
 public:
  struct Found {
    SurfaceGrid::Node node;  ///< The normal points along E.
    double miss = 0;         ///< About how far it is from the surface.
  };

  /// `solved` must outlive this.
  LevelSurface(const SolvedWorld& solved, double level, double tolerance);

  /// Whether a conductor has this potential, so that it holds all through a volume.
  [[nodiscard]] bool is_a_conductors() const { return is_a_conductors_; }
  /// The point between two that lie above and below the level, with these potentials.
  [[nodiscard]] Found between(glm::dvec3 above, double high, glm::dvec3 below, double low) const;
  /// The point nearest to `guess` and within `reach` of it. Only the coordinates that are 1 in `free` change.
  [[nodiscard]] Found near(glm::dvec3 guess, double reach, glm::dvec3 free) const;

 private:
  const SolvedWorld& solved_;
  double level_, tolerance_;
  bool is_a_conductors_;
};

}  // namespace efield
