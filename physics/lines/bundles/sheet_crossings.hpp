#pragma once

#include <span>

#include "physics/lines/bundles/bundles.hpp"

namespace efield {

/// A line, and its endpoints on the seed curves at its kSource and kSink.
struct LineWithEnds {
  FieldLine line;
  std::array<Endpoint, 2> endpoints{};
};

/// Bundles end on a charged sheet or wire even where a stronger field passes through it, so some lines would
/// end on positive charge or start on negative. This carries each of them through, in place of the nearest
/// line on the far side, which is left without points.
void join_across_sheets(const SolvedWorld& solved, const SeedCurves& curves, std::span<LineWithEnds> lines);

}  // namespace efield
