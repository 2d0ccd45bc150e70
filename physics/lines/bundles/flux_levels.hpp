// Places lines in balanced bundles. Their widths, summed around each seed curve, make a flux function, which
// is defined up to whole lines because every total is whole. The lines are its level curves. So each seed
// curve gets exactly its total, the spacing is even across the seams between bundles, and lines move smoothly
// in a drag.
#pragma once

#include <span>
#include <vector>

#include "physics/lines/bundles/bundles.hpp"

namespace efield {

struct LineStarts {
  std::vector<Endpoint> in_bundles;
  /// Where a level falls on a separatrix, as symmetry may force it to. These lines should end at its null.
  std::vector<Endpoint> on_separatrices;
};

/// Whether a level may fall on a separatrix, or all are shifted a little so that none does.
enum class Ties {
  kept,
  moved,  ///< To the other seam, where two are equally good.
  broken,
};
LineStarts place_lines(const SeedCurves& curves, std::span<const Bundle> bundles, Ties ties);

}  // namespace efield
