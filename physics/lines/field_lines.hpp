#pragma once

#include <optional>
#include <span>
#include <vector>

#include "physics/boundary/faces/face.hpp"
#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

/// Why a line stops.
enum class LineEnd {
  charge,
  body,
  far_away,    ///< It leaves the region in which lines are traced.
  null_point,  ///< The field in the plane vanishes here.
  unfinished,  ///< The step budget ran out.
};

struct FieldLine {
  std::optional<std::size_t> from, to;  ///< Indices into the world's charges.
  LineEnd start = LineEnd::charge;
  LineEnd end = LineEnd::charge;
  std::vector<glm::dvec2> points;  ///< Ordered in the direction of E.
};

struct FieldLines {
  std::vector<FieldLine> lines;
  double charge_per_line = 0;
  bool thinned = false;  ///< The scene is too large for every charge to get its lines.
};

/// Chooses and traces the lines of D for a view, which begin and end on free charge; shown_lines() makes
/// those of E and P from them. Each charge and body gets lines in proportion to its charge: `count` for the
/// largest |q|, or by default a number that suits the scene, and more if few would cross the view. Unless
/// `unlimited`, the lines are thinned to what can be traced within a frame or, for a large scene, about a
/// second.
FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             bool unlimited = false, const Progress& progress = {});
/// The same, for a caller that has the view's conductor_faces() already.
FieldLines trace_field_lines(const SolvedWorld& solved, const Viewport& viewport, std::span<const Face> faces,
                             std::optional<int> count, bool unlimited = false, const Progress& progress = {});

/// The whole line through a point, or none where there is no field.
std::optional<FieldLine> field_line_through(const SolvedWorld& solved, const Viewport& viewport,
                                            glm::dvec2 point);

}  // namespace efield
