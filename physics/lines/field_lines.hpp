#pragma once

#include <optional>
#include <vector>

#include "physics/lines/line_tracer.hpp"
#include "platform/progress.hpp"

namespace efield {

struct FieldLine {
  std::optional<std::size_t> from, to;  ///< Indices into the world's charges.
  LineEnd start = LineEnd::charge;
  LineEnd end = LineEnd::charge;
  std::vector<glm::dvec2> points;  ///< Along E.
};

struct FieldLines {
  std::vector<FieldLine> lines;
  double charge_per_line = 0;
  bool thinned = false;  ///< The scene is too large for every charge to get its lines.
};

/// Gives each positive charge, or stretch of a surface, lines in proportion to q, and each negative one those
/// that reach it from anywhere else. The largest |q| gets `count` lines; without it, a number that suits the
/// scene. Unless `unlimited`, the lines are thinned to what can be traced within a frame or, for a large
/// scene, about a second.
FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             bool unlimited = false, const Progress& progress = {});

/// The whole line through a point, or none where there is no field.
std::optional<FieldLine> field_line_through(const SolvedWorld& solved, const Viewport& viewport,
                                            glm::dvec2 point);

}  // namespace efield
