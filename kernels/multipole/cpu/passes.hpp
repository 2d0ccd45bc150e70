// The shared work on single nodes, compiled once for the CPU rather than for each instruction set.
#pragma once

#include "kernels/multipole/tree.hpp"

namespace efield::multipole {

/// Vector loops read and write this far beyond the end of a column of charges.
inline constexpr int kColumnSlack = kLeafCapacity + 16;

/// Fills in the bounds and the multipole of a node of level `depth`.
void summarise(const Tree& tree, int depth, int node);

void inherit_from_parent(const Tree& tree, int depth, int node);

/// Writes the results of a leaf's charges, given their sums over the near leaves.
void finish_leaf(const Tree& tree, int leaf, const FloatSample* sums, Output output);

}  // namespace efield::multipole
