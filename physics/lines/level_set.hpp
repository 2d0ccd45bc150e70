// Marching squares.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <vector>

namespace efield {

/// Values where the lines x = xs[i] meet the lines y = ys[j]. The lines need not be evenly spaced.
struct PlaneLattice {
  std::vector<double> xs, ys;
  std::vector<double> values;  ///< Row by row.

  [[nodiscard]] glm::dvec2 point(std::size_t node) const {
    return {xs[node % xs.size()], ys[node / xs.size()]};
  }
};

/// A curve, as the lattice edges that it crosses in turn.
struct EdgeChain {
  struct Edge {
    std::size_t below, above;  ///< The nodes on either side of the level.
  };
  std::vector<Edge> edges;
  bool closed = false;
};

std::vector<EdgeChain> level_set(const PlaneLattice& lattice, double level);

}  // namespace efield
