// The vector loops of the multipole method on the CPU.
#pragma once

#include <vector>

#include "kernels/multipole/tree.hpp"

namespace efield::multipole {

/// For each node of a level, the nodes of that level that are too near it for expansions, itself among them.
using NearLists = std::vector<std::vector<int>>;

/// Completes the local expansions of the children of a node of level `depth` + 1. They interact with the
/// children of the nodes in `near_parent`. If they are leaves, it writes their charges' results; otherwise
/// their entries in `near`.
void sum_children(const Tree& tree, int depth, int parent, const std::vector<int>& near_parent,
                  NearLists& near, Output output);

}  // namespace efield::multipole
