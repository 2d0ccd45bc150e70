// Boundary elements: the pieces of surface charge whose strengths are the unknowns. A straight side is cut
// into evenly charged strips. A sphere or a cylinder is not cut: each of its elements covers all of it, with
// the density of one image charge.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/shapes/closed_forms.hpp"
#include "kernels/sources.hpp"
#include "scene/scene.hpp"

namespace efield {

inline constexpr std::size_t kMaxElements = 2000;

/// One surface of a conductor. A conductor with a thick wall has an outer and an inner one.
struct Surface {
  std::size_t body = 0;
  bool inner = false;
  std::size_t first = 0, count = 0;  ///< Its range of elements. Strips run anticlockwise on a closed curve.
};

struct ConductorBasis {
  std::vector<ExtendedSource> elements;  ///< Each of unit strength. Strips come first.
  std::vector<Surface> surfaces;
};

/// A request for elements that resolve a feature at `at`, whose width is about `distance`.
struct LocalRefinement {
  glm::dvec3 at;
  double distance;

  /// Rounds `distance` down to a power of two, and `at` to a grid of that pitch. Small moves then change
  /// neither, so the factorisation can be kept.
  static LocalRefinement snapped(glm::dvec3 at, double distance);
  bool operator==(const LocalRefinement&) const = default;
};

/// What a basis must resolve, besides the bodies' shapes.
struct Refinement {
  std::vector<LocalRefinement> near_charges;  ///< For strips only, since round surfaces have exact images.
  std::vector<LocalRefinement> at_errors;     ///< Where a solution missed the boundary condition.
  /// There are too many charges for an image of each in every round surface, so the elements must stand in
  /// for the images of distant ones.
  bool many_charges = false;

  bool operator==(const Refinement&) const = default;
};

/// Sorts the refinements and removes repeats.
void remove_repeats(std::vector<LocalRefinement>& refinements);

/// One refinement for each charge that has too long a strip near it.
std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius);

/// A corner or an edge, where the surface charge may grow without limit, as distance^(exponent - 1).
struct SharpCorner {
  glm::dvec2 at;
  double exponent;  ///< From 1/2 at an edge, to 1 on a straight side.
};
std::vector<SharpCorner> sharp_corners(const Outline& outline);

/// Cuts the conductors' straight sides into at most `most` strips, graded towards corners, edges, refinements
/// and nearby bodies. The finest refinements are dropped if they do not fit. Returns none if the coarsest
/// mesh does not.
std::optional<ConductorBasis> mesh_sides(const Bodies& bodies, const Refinement& refinement,
                                         std::size_t most);

/// Adds elements for the spheres or cylinders, enough to represent the charge that their neighbours induce,
/// or as many as kMaxElements allows. There must be room for one on each.
void add_round_elements(const Bodies& bodies, ForceLaw law, const Refinement& refinement,
                        ConductorBasis& basis);

}  // namespace efield
