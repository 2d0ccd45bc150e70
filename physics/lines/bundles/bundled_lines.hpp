#pragma once

#include "physics/lines/field_lines.hpp"
#include "physics/lines/line_request.hpp"

namespace efield {

/// Finds the field's bundles, and shares the lines out among them so that every charge and body gets its
/// line count. All sources must lie in the view's plane. `faces` are from faces_within().
FieldLines bundled_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                         std::vector<Face> faces, const Progress& progress);

}  // namespace efield
