#pragma once
// Field lines in space. Each carries the same flux, so their density is the field's strength.

#include <optional>
#include <span>
#include <vector>

#include "physics/lines/field_lines.hpp"
#include "physics/space/surface_flux.hpp"

namespace efield {

/// With more sources than this, a line or a surface would take seconds, and show only specks.
inline constexpr std::size_t kMostSourcesInSpace = 100'000;

/// As FieldLine.
struct SpaceLine {
  std::optional<std::size_t> from, to;
  LineEnd start = LineEnd::charge, end = LineEnd::charge;
  std::vector<glm::dvec3> points;
};

struct SpaceLines {
  std::vector<SpaceLine> lines;
  double charge_per_line = 0;
  bool thinned = false;
};

struct SpaceLineOptions {
  std::optional<int> count;  ///< For the largest source. By default, a number that suits the scene.
  FieldQuantity quantity = FieldQuantity::electric;
  bool unlimited = false;  ///< Whether to trace them all, however long it takes.

  bool operator==(const SpaceLineOptions&) const = default;
};

/// `fluxes` are from flux_from_bodies(). Under the line law the lines are those of the flat view, in three
/// planes.
SpaceLines trace_space_lines(const SolvedWorld& solved, const Bounds& region,
                             std::span<const SurfaceFlux> fluxes, const SpaceLineOptions& options,
                             const Progress& progress = {});

/// The whole line through a point. It has no points where there is no field.
SpaceLine space_line_through(const SolvedWorld& solved, const Bounds& region, glm::dvec3 point);

}  // namespace efield
