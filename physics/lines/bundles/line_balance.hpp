#pragma once

#include <span>

#include "physics/lines/bundles/bundles.hpp"

namespace efield {

/// Scales the bundles' widths as little as possible, so that the net width that leaves each charge or body is
/// its line count, and each bundle to or from a null is a whole number of lines. Where the line counts cannot
/// all be met, because each was rounded or the lines of a slice cannot get past a ring, as few as possible
/// give way.
void balance_bundles(const SeedCurves& curves, std::span<Bundle> bundles);

}  // namespace efield
