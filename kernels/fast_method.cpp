#include "kernels/fast_method.hpp"

#include <algorithm>
#include <numbers>

namespace efield {
namespace {

double node(int index) { return -0.5 * std::cos(std::numbers::pi * (index + 0.5) / kNodesAcross); }

/// Lagrange's polynomial that is one at this node and zero at the others.
float weight(int index, double at) {
  double product = 1;
  for (int other = 0; other < kNodesAcross; ++other) {
    if (other != index) product *= (at - node(other)) / (node(index) - node(other));
  }
  return static_cast<float>(product);
}

Interpolation make_interpolation() {
  Interpolation table{};
  for (int from = 0; from < kNodesAcross; ++from) {
    table.nodes[from] = static_cast<float>(node(from));
    for (int to = 0; to < kNodesAcross; ++to) {
      table.to_child[0][from][to] = weight(from, 0.5 * node(to) - 0.25);
      table.to_child[1][from][to] = weight(from, 0.5 * node(to) + 0.25);
    }
    for (int to = 0; to < kLeafSide; ++to)
      table.to_pixel[from][to] = weight(from, (to + 0.5) / kLeafSide - 0.5);
  }
  return table;
}

/// For a source in view. It is near a few boxes on each level, and far from the other children of those
/// above.
double pairs_per_source(std::size_t sources, const PixelGrid& grid) {
  const double across = 2 * far_reach(sources) + 1;
  const auto near_boxes = [&](int level) {
    const double side = kLeafSide << level;
    return std::min(across, std::ceil(grid.width / side)) * std::min(across, std::ceil(grid.height / side));
  };
  double pairs = near_boxes(0) * kLeafSide * kLeafSide;
  for (int level = 1; level <= root_level(grid.width, grid.height); ++level)
    pairs += 3 * near_boxes(level) * kNodesAcross * kNodesAcross;
  return pairs;
}

}  // namespace

const Interpolation& chebyshev_interpolation() {
  static const Interpolation kTable = make_interpolation();
  return kTable;
}

int far_reach(std::size_t sources) { return sources <= 1000 ? 2 : 1; }

int root_level(int width, int height) {
  int level = 0;
  while (kLeafSide << level < std::max(width, height)) ++level;
  return level;
}

MethodChoice choose_method(FieldMethod method, const MethodCosts& costs, std::size_t sources,
                           const PixelGrid& grid) {
  const auto pixels = static_cast<double>(grid.pixels());
  const auto count = static_cast<double>(sources);
  const double direct = pixels * (count + costs.direct_per_pixel);
  const double fast = costs.fast_per_call + pixels * costs.fast_per_pixel +
                      count * costs.fast_per_pair * pairs_per_source(sources, grid);
  const bool use_fast = method == FieldMethod::automatic ? fast < direct : method == FieldMethod::fast;
  return {use_fast, use_fast ? fast : direct};
}

}  // namespace efield
