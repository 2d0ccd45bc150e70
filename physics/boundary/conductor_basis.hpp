// The elements of surface charge whose strengths are solved for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/shapes/closed_forms.hpp"
#include "kernels/sources.hpp"
#include "scene/scene.hpp"

namespace efield {

inline constexpr std::size_t kMaxElements = 2000;

/// A curve under the line law, and a sphere under the point law. A thick wall has two.
struct Surface {
  std::size_t body = 0;
  bool inner = false;
  std::size_t first = 0, count = 0;  ///< Its elements. Those of a closed curve go anticlockwise.
};

struct ConductorBasis {
  std::vector<ExtendedSource> elements;  ///< Each of unit strength.
  std::vector<Surface> surfaces;
};

/// About where a charge is that has come close to a conductor, and about how close. Both are rounded to a
/// power of two, so that it stays the same while the charge moves a little.
struct LocalRefinement {
  glm::dvec2 at;
  double distance;

  bool operator==(const LocalRefinement&) const = default;
};

/// For the charges that these elements are too long for. Among many charges, only the first few get one, or
/// none does.
std::vector<LocalRefinement> find_refinements(std::span<const ExtendedSource> elements,
                                              std::span<const PointSource> charges, double radius);

/// Elements, which are shorter towards corners, edges, refinements and other things. None if it takes over
/// kMaxElements.
std::optional<ConductorBasis> mesh_boundaries(const Bodies& bodies,
                                              std::span<const LocalRefinement> refinements = {});

/// Shells, enough to describe what each sphere's neighbours induce on it. None if it takes over kMaxElements.
std::optional<ConductorBasis> choose_shells(const Bodies& bodies);

}  // namespace efield
