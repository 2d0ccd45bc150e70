// The smooth pieces of a body's surface in space, each with a grid that is graded towards its sharp edges.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// A rectangle in a patch's coordinates u and v, which run from 0 to 1.
struct PatchCell {
  glm::dvec2 low, high;

  [[nodiscard]] glm::dvec2 at(glm::dvec2 share) const { return low + share * (high - low); }
};

struct SurfacePatch {
  /// A point of the true surface.
  std::function<glm::dvec3(glm::dvec2)> point;
  /// The corner of a cell's panel at this place. On a curved patch it lies a little outside the true surface,
  /// so that the panel lies on it on average.
  std::function<glm::dvec3(glm::dvec2 at, const PatchCell& cell)> corner;
  /// Along u and along v: the grid's lines, from 0 to 1, and at both ends the exponent of SharpCorner.
  std::array<std::vector<double>, 2> lines;
  std::array<glm::dvec2, 2> exponents{glm::dvec2(1), glm::dvec2(1)};
};

/// The patches of a conductor or a dielectric, cut where others meet it or come close. A ball or a plane has
/// none. `coarseness` is 1 for the finest grid.
std::vector<SurfacePatch> patches_of(const Bodies& bodies, std::size_t body, double coarseness);

}  // namespace efield
