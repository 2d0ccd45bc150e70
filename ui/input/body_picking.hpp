#pragma once

#include <optional>
#include "figure/draw/projection.hpp"
#include "figure/figure_spec.hpp"

namespace efield {

/// The nearest body whose outline is within `reach` pixels of `at`, or else the smallest that fills the
/// place. A wire stands for its first conductor.
/// In the 3D view, the body in front wins unless it holds the other.
std::optional<BodyId> body_at(const World& world, const FigureSpec& spec, const Projection& projection,
                              Point at, double reach);

}  // namespace efield
