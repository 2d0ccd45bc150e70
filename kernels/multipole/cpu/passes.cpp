#include "kernels/multipole/cpu/passes.hpp"

namespace efield::multipole {
namespace {

struct OneThread {
  static constexpr int kSize = 1;
  static int rank() { return 0; }
  static float sum(float value) { return value; }
  static float largest(float value) { return value; }
};

}  // namespace

[[gnu::flatten]] void summarise(const Tree& tree, int depth, int node) {
  with_basis(tree.frame.geometry, [&]<class Basis>(Basis /*basis*/) {
    if (depth == 0) return summarise_leaf<Basis>(tree, node, OneThread());
    summarise_parent<Basis>(tree.levels[depth], tree.levels[depth - 1], node, OneThread());
  });
}

[[gnu::flatten]] void inherit_from_parent(const Tree& tree, int depth, int node) {
  if (depth + 2 == tree.order.levels()) return;
  with_basis(tree.frame.geometry, [&]<class Basis>(Basis /*basis*/) {
    inherit_local<Basis>(tree.levels[depth], tree.levels[depth + 1], node);
  });
}

[[gnu::flatten]] void finish_leaf(const Tree& tree, int leaf, const FloatSample* sums, Output output) {
  with_basis(tree.frame.geometry, [&]<class Basis>(Basis /*basis*/) {
    const TreeLevel& leaves = tree.levels[0];
    const Expansion<Basis> local = leaves.locals.get<Basis>(leaf);
    for (int i = leaves.first[leaf]; i < leaves.first[leaf + 1]; ++i)
      finish_charge(tree, leaf, local, i, sums[i - leaves.first[leaf]], output);
  });
}

}  // namespace efield::multipole
