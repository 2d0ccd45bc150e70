// Boundary elements: the pieces of surface charge whose strengths are the unknowns. Under the line law a
// straight side is cut into evenly charged strips, and under the point law a surface into evenly charged
// panels. A sphere or an endless cylinder is not cut: each of its elements covers all of it, with the density
// of one image charge.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "kernels/shapes/closed_forms.hpp"
#include "kernels/sources.hpp"
#include "physics/bodies/media.hpp"

namespace efield {

constexpr std::size_t most_elements(ForceLaw law) { return law == ForceLaw::line ? 2000 : 4000; }

/// One surface of a conductor or a dielectric. A thick wall has an outer and an inner one.
struct Surface {
  std::size_t body = 0;
  bool inner = false;
  /// Its range of elements. Strips run anticlockwise on a closed curve, and the first on a round surface is
  /// evenly charged.
  std::size_t first = 0, count = 0;
};

/// Where a panel lies in its surface, along its own x or y.
struct PanelSpan {
  double to_edge = HUGE_VAL, exponent = 1;  ///< Of the nearest edge that way, as in SharpCorner.
  double bend = 0;                          ///< The angle by which the true surface turns across the panel.
  double sagitta = 0;  ///< How far a curved edge that runs this way strays from the panel's straight one.
};

struct BoundaryBasis {
  std::vector<ExtendedSource> elements;  ///< Each of unit strength. Strips or panels come first.
  /// For each element. The front is to the right of a strip, along the axis of a panel, and outside a circle.
  std::vector<Sides> sides;
  std::vector<std::array<PanelSpan, 2>> spans;  ///< For each panel.
  std::vector<Surface> surfaces;                ///< None is empty.
  /// Where a dielectric meets another body along a curve that the panels do not follow, with the body's
  /// index.
  std::vector<std::pair<std::size_t, glm::dvec3>> ragged_contacts;

  void add(const ExtendedSource& element, Sides media) {
    elements.push_back(element), sides.push_back(media);
  }
  /// Makes a surface of the elements from `first` on.
  void end_surface(std::size_t body, std::size_t first, bool inner = false) {
    if (elements.size() > first) surfaces.push_back({body, inner, first, elements.size() - first});
  }
};

/// Whether an element is a strip or a panel.
inline bool is_flat(const ExtendedSource& element) { return !acts_as_point(element); }
/// The unit normal towards the front of a flat element.
inline Double3 normal_of(const ExtendedSource& flat) {
  return flat.kind == ExtendedSource::Kind::strip ? Double3{flat.arm.y, -flat.arm.x, 0} : flat.axis;
}
/// Of a flat element. Under the line law it is that of one metre.
inline double area_of(const ExtendedSource& flat) {
  return flat.kind == ExtendedSource::Kind::strip ? 2 * flat.radius : flat.trapezoid.area;
}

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
  std::vector<LocalRefinement>
      near_charges;  ///< For flat elements only, since round surfaces have exact images.
  std::vector<LocalRefinement> at_errors;  ///< Where a solution missed the boundary condition.
  /// There are too many charges for an image of each in every round surface, so the elements must stand in
  /// for the images of distant ones.
  bool many_charges = false;
  /// Few panels, so that a body can be dragged.
  bool coarse = false;

  bool operator==(const Refinement&) const = default;
};

/// Sorts the refinements and removes repeats.
void remove_repeats(std::vector<LocalRefinement>& refinements);

/// One refinement for each charge that has too long a flat element near it.
std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius);

/// A corner or an edge, where the surface charge may grow without limit, as distance^(exponent - 1).
struct SharpCorner {
  glm::dvec2 at;
  double exponent;  ///< From 1/2 at an edge, to 1 on a straight side.
};
std::vector<SharpCorner> sharp_corners(const Outline& outline);

/// Cuts the straight sides of conductors and dielectrics into at most `most` strips, graded towards corners,
/// edges, refinements and nearby bodies. The finest refinements are dropped if they do not fit. Returns none
/// if the coarsest mesh does not.
std::optional<BoundaryBasis> mesh_strips(const Bodies& bodies, const Media& media,
                                         const Refinement& refinement, std::size_t most);
/// The same with panels, for all but spheres and planes.
std::optional<BoundaryBasis> mesh_panels(const Bodies& bodies, const Media& media,
                                         const Refinement& refinement, std::size_t most);

/// Calls `mesh` with all of a Refinement's places, and again with the finest widened until it returns a
/// basis. It must do so for none.
BoundaryBasis fit_refinements(
    const Refinement& refinement,
    const std::function<std::optional<BoundaryBasis>(std::span<const LocalRefinement>)>& mesh);

class RoundSurfaces;
/// Adds elements for the spheres or cylinders, enough to represent the charge that their neighbours induce,
/// or as many as most_elements() allows. There must be room for one on each.
void add_round_elements(const Bodies& bodies, const RoundSurfaces& surfaces, const Refinement& refinement,
                        BoundaryBasis& basis);

}  // namespace efield
