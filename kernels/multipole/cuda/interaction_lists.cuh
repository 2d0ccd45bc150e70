// Which nodes interact. The candidates of a node are the children of the nodes near its parent, and each of
// them is either far or near. The test is symmetric, so every force has its reaction.
#pragma once

#include <cstdint>

#include "kernels/multipole/cuda/warp.cuh"
#include "kernels/multipole/tree.hpp"

namespace efield::multipole {

/// The lists of one level. Each node has room for all its candidates: the near ones fill it from the front,
/// and the far ones from the back.
struct InteractionLists {
  std::int64_t* offsets;  ///< Where each node's room begins. One more entry ends the last.
  int* near_counts;
  int* child_candidates;  ///< The number of candidates that each child of a node has.
  int* entries;
  std::int64_t first_offset;  ///< The offset of `entries[0]`, where they hold only a part of the level.

  [[nodiscard]] __device__ int* begin(int node) const { return entries + (offsets[node] - first_offset); }
  [[nodiscard]] __device__ int* end(int node) const { return begin(node + 1); }
};

/// Work on the nodes [first, end) of one level.
struct LevelJob {
  Tree tree;
  int depth, first, end;
  InteractionLists lists, above;
};

/// The root is near itself.
static __global__ void list_root(const __grid_constant__ LevelJob job) {
  job.lists.offsets[0] = job.lists.entries[0] = 0;
  job.lists.offsets[1] = job.lists.near_counts[0] = 1;
  job.lists.child_candidates[0] = job.tree.levels[job.depth - 1].count;
}

/// Writes each node's number of candidates to `offsets`, for a scan.
static __global__ void count_candidates(const __grid_constant__ LevelJob job) {
  const TreeLevel& level = job.tree.levels[job.depth];
  const int node = thread_in_grid();
  if (node <= level.count)
    job.lists.offsets[node] = node < level.count ? job.above.child_candidates[level.parent[node]] : 0;
}

static __global__ void fill_lists(const __grid_constant__ LevelJob job) {
  const int node = job.first + Warp::in_grid(), lane = Warp::rank();
  if (node >= job.end) return;
  const TreeLevel& level = job.tree.levels[job.depth];
  const Sphere target = level.spheres[node];
  const float strong = level.strong_charge();
  const bool is_strong = level.charge_of(node) > strong;
  const int* const parents = job.above.begin(level.parent[node]);
  const int parent_count = job.above.near_counts[level.parent[node]];
  int *near = job.lists.begin(node), *far = job.lists.end(node) - 1;
  int child_candidates = 0;
  for (int i = 0; i < parent_count; i += kWarp) {
    const ChildSequence candidates(job.tree.levels[job.depth + 1].first,
                                   i + lane < parent_count ? parents[i + lane] : -1);
    for (int place = 0; place < candidates.size(); place += kWarp) {
      const int other = candidates[place + lane].child;
      const Sphere source = other < 0 ? target : level.spheres[other];
      const float x = target.x - source.x, y = target.y - source.y, z = target.z - source.z;
      const bool is_far =
          x * x + y * y + z * z >
          job.tree.frame.far_distance2(target.radius, source.radius,
                                       is_strong || (other >= 0 && level.charge_of(other) > strong));
      const bool is_near = other >= 0 && !is_far;
      const unsigned far_lanes = __ballot_sync(Warp::kAll, is_far);
      const unsigned near_lanes = __ballot_sync(Warp::kAll, is_near), lower_lanes = (1U << lane) - 1;
      if (is_far) *(far - __popc(far_lanes & lower_lanes)) = other;
      if (is_near) near[__popc(near_lanes & lower_lanes)] = other;
      if (is_near && job.depth > 0) child_candidates += level.first[other + 1] - level.first[other];
      far -= __popc(far_lanes), near += __popc(near_lanes);
    }
  }
  child_candidates = Warp::sum(child_candidates);
  if (lane != 0) return;
  job.lists.near_counts[node] = static_cast<int>(near - job.lists.begin(node));
  job.lists.child_candidates[node] = child_candidates;
}

}  // namespace efield::multipole
