// The topology of a field's lines. Separatrices divide them into bundles, and all the lines of a bundle run
// side by side from one seed curve to one other.
#pragma once

#include <array>
#include <vector>

#include "physics/lines/bundles/seed_curves.hpp"
#include "platform/progress.hpp"

namespace efield {

/// Indices for the two ends of a line.
inline constexpr std::size_t kSource = 0, kSink = 1;

/// A line of a bundle that has been traced.
struct BundleSample {
  /// Its coordinates on the two seed curves. They are not wrapped: across a bundle the source's rises, and
  /// the sink's falls.
  std::array<double, 2> flux;
  double width;  ///< The width of the bundle up to this line.
};

struct Bundle {
  std::array<std::size_t, 2> curves;
  std::vector<BundleSample> samples;  ///< From one edge to the other.
  bool closed = false;                ///< Whether it goes all the way round, and so has no edges.

  /// How many lines it should hold. Under the line law that is its flux. In a slice of a field in space the
  /// fluxes at its ends differ, and it is their harmonic mean, so that lines crowd at neither.
  [[nodiscard]] double width() const { return samples.back().width; }
};

/// Finds the bundles by tracing sample lines from every seed curve, and more wherever two neighbours part.
/// Their edges are found to within `resolution` lines.
std::vector<Bundle> find_bundles(const SeedCurves& curves, double resolution, const Progress& progress);

}  // namespace efield
