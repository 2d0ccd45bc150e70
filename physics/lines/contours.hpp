#pragma once

#include <span>
#include <vector>

#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

struct Contour {
  double level = 0;
  bool closed = false;  ///< Then the last point repeats the first.
  std::vector<glm::dvec2> points;
  std::vector<glm::vec2> fields;  ///< Near each point, if it was interpolated.
};

/// Where conductors hold the potential level. The equipotential of that level has no course there.
struct FlatRegions {
  std::vector<double> potentials;
  std::function<std::optional<double>(glm::dvec3)> potential_at;
};
/// `sources` must outlive the result.
FlatRegions flat_regions_of(const SolvedWorld& solved);

/// The equipotentials in view. Every point is on its level in double precision, and a loop around a charge is
/// found however small it is.
std::vector<Contour> exact_contours(const Sources& sources, const Viewport& viewport,
                                    std::span<const double> levels, const Progress& progress = {},
                                    const FlatRegions& flat_regions = {});

/// The same to a small part of a pixel, for small scenes. Where that would outlast a frame, interpolated on a
/// grid from the field kernel.
std::vector<Contour> live_contours(const Sources& sources, const Viewport& viewport,
                                   std::span<const double> levels, FieldEvaluator& evaluator,
                                   const FlatRegions& flat_regions = {});

/// The field in the plane at one point of a live contour. It takes little time in any scene.
glm::dvec2 field_on_contour(const Contour& contour, std::size_t point, const Sources& sources,
                            const Viewport& viewport);

}  // namespace efield
