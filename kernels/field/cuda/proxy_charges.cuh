// Seen from afar, the sources in a cell of one plane act like 8×8 charges at its Chebyshev nodes, among which
// each source is shared by its interpolation weights.
#pragma once

#include "kernels/field/cuda/quadtree.cuh"

namespace efield::cuda {

struct ProxyJob {
  TreeShape tree;
  const Interpolation* table;
  const unsigned* keys;
  GridSource* sorted;
  int count, level;
  float height2;
};

/// Each block makes the proxies of one cell, from its children's proxies or else from their sources. It has
/// `kTeams` threads for each proxy.
template <int kTeams>
__global__ void make_proxies(const __grid_constant__ ProxyJob job) {
  constexpr int kProxies = TreeShape::kProxies, kThreads = kTeams * kProxies;
  __shared__ SourceRange parts[5];
  __shared__ float across[kThreads][kNodesAcross + 1], down[kThreads][kNodesAcross + 1];
  __shared__ double totals[kThreads];
  const int thread = static_cast<int>(threadIdx.x);
  const TreeBox cell{job.level, static_cast<int>(blockIdx.x) - TreeShape::kMargin,
                     static_cast<int>(blockIdx.y) - TreeShape::kMargin};
  // The last part is the whole cell. A leaf has no children, so that is its only part.
  if (thread < 5) {
    const TreeBox child{job.level - 1, 2 * cell.x + thread % 2, 2 * cell.y + thread / 2};
    parts[thread] = thread == 4     ? SourceRange::in_cell(job.tree, cell, job.keys, job.count)
                    : job.level > 0 ? SourceRange::from_afar(job.tree, child, job.keys, job.count)
                                    : SourceRange{0, 0};
  }
  __syncthreads();
  const int first_proxy = job.tree.proxies_of(cell, parts[4].length);
  if (first_proxy == 0) return;

  const int x = thread % kNodesAcross, y = thread % kProxies / kNodesAcross;
  const auto side = static_cast<float>(cell.side());
  double total = 0;
  for (int part = job.level > 0 ? 0 : 4; part < (job.level > 0 ? 4 : 5); ++part) {
    const auto [first, length] = parts[part];
    for (int done = 0; done < length; done += kThreads) {
      if (done + thread < length) {
        const TileSource source = cell.view(job.sorted[first + done + thread]);
        job.table->weigh(source.column / side, source.strength, across[thread]);
        job.table->weigh(source.row / side, 1, down[thread]);
      }
      __syncthreads();
      float sum = 0;
      for (int i = thread / kProxies; i < min(kThreads, length - done); i += kTeams)
        sum += across[i][x] * down[i][y];
      total += sum;
      __syncthreads();
    }
  }
  totals[thread] = total;
  __syncthreads();
  if (thread >= kProxies) return;
  for (int team = 1; team < kTeams; ++team) total += totals[team * kProxies + thread];
  const float half = 0.5F * (side - 1);
  job.sorted[first_proxy + thread] = {cell.x * side + half, job.table->nodes[x] * side,
                                      cell.y * side + half, job.table->nodes[y] * side,
                                      job.height2,          static_cast<float>(total)};
}

}  // namespace efield::cuda
