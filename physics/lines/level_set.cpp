#include "physics/lines/level_set.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <set>

namespace efield {
namespace {

using EdgeKey = std::pair<std::size_t, std::size_t>;

/// For each crossed edge, the next edge along the curve. Curves keep the higher values on one side, so every
/// edge has at most one successor and one predecessor, even at a saddle.
std::map<EdgeKey, EdgeKey> link_edges(const PlaneLattice& lattice, double level) {
  const std::size_t columns = lattice.xs.size();
  std::vector<std::uint8_t> above(lattice.values.size());
  for (std::size_t i = 0; i < above.size(); ++i) above[i] = lattice.values[i] > level ? 1 : 0;

  std::map<EdgeKey, EdgeKey> next;
  for (std::size_t row = 0; row + 1 < lattice.ys.size(); ++row) {
    for (std::size_t first = row * columns; first + 1 < (row + 1) * columns; ++first) {
      // Most cells are not crossed, and are passed over eight at a time.
      while (first + 9 < (row + 1) * columns && std::memcmp(&above[first], &above[first + 1], 8) == 0 &&
             std::memcmp(&above[first], &above[first + columns], 8) == 0 &&
             std::memcmp(&above[first], &above[first + columns + 1], 8) == 0)
        first += 8;
      const std::array<std::size_t, 4> corners{first, first + 1, first + 1 + columns, first + columns};
      if ((above[corners[0]] + above[corners[1]] + above[corners[2]] + above[corners[3]]) % 4 == 0) continue;
      double mean = 0;
      for (const std::size_t corner : corners) mean += 0.25 * lattice.values[corner];
      const auto corner = [&](int side) { return corners[side % 4]; };
      for (int side = 0; side < 4; ++side) {
        if (above[corner(side)] != 0 || above[corner(side + 1)] == 0) continue;
        // In a saddle cell, the two high corners are joined if the cell's mean is above the level.
        const int turn = mean > level ? 3 : 1;
        int exit = side + turn;
        while (above[corner(exit)] == 0 || above[corner(exit + 1)] != 0) exit += turn;
        next[{corner(side), corner(side + 1)}] = {corner(exit + 1), corner(exit)};
      }
    }
  }
  return next;
}

EdgeChain take_chain(std::map<EdgeKey, EdgeKey>& next, EdgeKey start) {
  EdgeChain chain{{{start.first, start.second}}};
  for (auto link = next.find(start); link != next.end();) {
    const EdgeKey edge = link->second;
    next.erase(link);
    chain.closed = edge == start;
    chain.edges.push_back({edge.first, edge.second});
    link = next.find(edge);
  }
  return chain;
}

}  // namespace

std::vector<EdgeChain> level_set(const PlaneLattice& lattice, double level) {
  std::map<EdgeKey, EdgeKey> next = link_edges(lattice, level);
  std::set<EdgeKey> entries;
  for (const auto& link : next) entries.insert(link.first);
  for (const auto& link : next) entries.erase(link.second);

  std::vector<EdgeChain> chains;
  chains.reserve(entries.size());
  for (const EdgeKey& entry : entries) chains.push_back(take_chain(next, entry));
  while (!next.empty()) chains.push_back(take_chain(next, next.begin()->first));
  return chains;
}

}  // namespace efield
