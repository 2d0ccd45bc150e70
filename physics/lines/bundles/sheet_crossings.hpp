#pragma once

#include <span>

#include "physics/lines/bundles/bundles.hpp"

namespace efield {

/// A line, and its feet on the terminals at its kSource and kSink.
struct FootedLine {
  FieldLine line;
  std::array<LineFoot, 2> feet{};
};

/// Bundles end on a charged sheet or wire even where a stronger field passes through it, so some lines would
/// end on positive charge or start on negative. This carries each of them through, in place of the nearest
/// line on the far side, which is left without points. `sense` is negative if the terminals' signs are
/// reversed.
void join_across_sheets(const SolvedWorld& solved, const Terminals& terminals, double sense,
                        std::span<FootedLine> lines);

}  // namespace efield
