#pragma once

#include <span>
#include <vector>

#include "physics/conversions.hpp"

namespace efield {

/// A scene with more charges than this is large: the window cannot visit all of them in every frame.
inline constexpr std::size_t kLargestSmallScene = 4096;
inline bool is_large_scene(const World& world) { return world.charges.size() > kLargestSmallScene; }

/// Sums and extremes over a set of charges. Test charges count towards `movers` and `top_speed2` only.
struct ChargeTotals {
  double positive = 0, negative = 0;  ///< Summed apart, so that a neutral scene comes out as exactly zero.
  double largest = 0;
  double top_speed2 = 0;
  std::size_t sources = 0, movers = 0;
  double lowest_z = HUGE_VAL, highest_z = -HUGE_VAL;  ///< The range of z of the source charges.

  [[nodiscard]] double net_charge() const { return positive + negative; }
};

struct IndexedSource {
  PointSource source;
  std::size_t charge;  ///< The index of the corresponding charge in the world.
};

/// A world's point charges, converted to the kernels' layout.
class ChargeSources {
 public:
  ChargeSources() = default;
  /// Shares the blocks of `earlier` whose charges have not changed, so an edit costs little in any scene.
  ChargeSources(const World& world, const ChargeSources& earlier);

  Sources sources;  ///< One for each charge, in order. A test charge has no strength.
  ChargeTotals totals;

  /// The sources of non-zero strength. Coincident sources are merged, so that an opposite pair leaves exactly
  /// no field instead of rounding noise.
  [[nodiscard]] std::vector<IndexedSource> merged() const;

 private:
  SharedVector<Charge> charges_;
  Constants constants_;
  std::vector<ChargeTotals> block_totals_;
};

}  // namespace efield
