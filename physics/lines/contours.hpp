#pragma once

#include <span>
#include <vector>

#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

struct Contour {
  double level = 0;
  bool closed = false;  ///< If so, the last point repeats the first.
  std::vector<glm::dvec2> points;
  std::vector<glm::vec2> fields;  ///< E near each point. Empty unless the contour was interpolated.
};

/// The regions where conductors make the potential constant. An equipotential at that value is undefined
/// there.
struct FlatRegions {
  std::vector<double> potentials;
  std::function<std::optional<double>(glm::dvec3)> potential_at;
};
/// `solved` must outlive the result.
FlatRegions flat_regions_of(const SolvedWorld& solved);

/// The equipotentials in view. Every point is on its level in double precision, and a loop around a charge is
/// found however small it is.
std::vector<Contour> exact_contours(const Sources& sources, const Viewport& viewport,
                                    std::span<const double> levels, const Progress& progress = {},
                                    const FlatRegions& flat_regions = {});

/// The equipotentials for interactive use. In a small scene they are accurate to a fraction of a pixel. Where
/// that would take longer than a frame, they are interpolated on a grid from the field kernel.
std::vector<Contour> live_contours(const Sources& sources, const Viewport& viewport,
                                   std::span<const double> levels, FieldEvaluator& evaluator,
                                   const FlatRegions& flat_regions = {}, const Progress& progress = {});

/// The in-plane field at one point of a contour from live_contours(). Cheap in any scene.
glm::dvec2 field_on_contour(const Contour& contour, std::size_t point, const Sources& sources,
                            const Viewport& viewport);

}  // namespace efield
