// Boundary elements: the pieces of surface charge whose strengths are the unknowns.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/shapes/closed_forms.hpp"
#include "kernels/sources.hpp"
#include "scene/scene.hpp"

namespace efield {

inline constexpr std::size_t kMaxElements = 2000;

/// One surface of a conductor: a curve under the line law, or a sphere under the point law. A hollow
/// conductor has an outer and an inner surface.
struct Surface {
  std::size_t body = 0;
  bool inner = false;
  std::size_t first = 0, count = 0;  ///< Its range of elements, anticlockwise on a closed curve.
};

struct ConductorBasis {
  std::vector<ExtendedSource> elements;  ///< Each of unit strength.
  std::vector<Surface> surfaces;
};

/// A request for a finer mesh near a charge that is close to a conductor. `distance` is the gap rounded down
/// to a power of two, and `at` is the charge's position on a grid of that pitch, so small moves change
/// neither.
struct LocalRefinement {
  glm::dvec2 at;
  double distance;

  bool operator==(const LocalRefinement&) const = default;
};

/// One refinement for each charge that has too long an element near it. Only the first few such charges get
/// one, and none does if there are very many charges.
std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius);

/// Meshes the conductors into strips, graded towards corners, edges, refinements and nearby bodies. Returns
/// none if that takes more than kMaxElements.
std::optional<ConductorBasis> mesh_boundaries(const Bodies& bodies,
                                              std::span<const LocalRefinement> refinements = {});

/// Chooses enough shells on each sphere to represent the charge that its neighbours induce. Returns none if
/// that takes more than kMaxElements.
std::optional<ConductorBasis> choose_shells(const Bodies& bodies);

}  // namespace efield
