#include "kernels/multipole/cuda/device_sum.hpp"

#include <cub/device/device_scan.cuh>

#include "kernels/multipole/cuda/interactions.cuh"

namespace efield::multipole {
namespace {

template <class Basis>
void sum_part(const LevelJob& job, Output output, const cuda::Stream& stream) {
  const int nodes = job.end - job.first, blocks = divide_up(nodes, kWarpsPerBlock);
  stream.launch(fill_lists, blocks, kBlockSize, job);
  stream.launch(sum_far_nodes<Basis>, blocks, kBlockSize, job);
  if (job.depth + 2 < job.tree.order.levels())
    stream.launch(inherit_locals<Basis>, divide_up(nodes, kBlockSize), kBlockSize, job);
  if (job.depth > 0) return;
  stream.launch(output == Output::fields ? sum_near_leaves<Basis, Output::fields>
                                         : sum_near_leaves<Basis, Output::fields_and_potentials>,
                blocks, kBlockSize, job);
}

}  // namespace

InteractionLists DeviceSum::ListMemory::reserve(int nodes) {
  return {offsets.reserve(nodes + 1), near_counts.reserve(nodes), child_candidates.reserve(nodes),
          entries.reserve(1), 0};
}

const Tree& DeviceSum::sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
                           const cuda::Stream& stream, const std::stop_token& stop) {
  const Tree& tree = builder_.build(charges, radius, law, stream);
  LevelJob job{};
  job.tree = tree;
  job.depth = tree.order.levels() - 1;
  job.lists = lists_[job.depth % 2].reserve(1);
  stream.launch(list_root, 1, 1, job);
  while (job.depth-- > 0) {
    ListMemory& memory = lists_[job.depth % 2];
    job.above = job.lists;
    job.lists = memory.reserve(tree.levels[job.depth].count);
    const std::vector<Cut> cuts = plan_level(job, stream);
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
      if (i > 0) stream.wait();  // keeps the queue short, so that a stop request acts promptly
      if (stop.stop_requested()) return tree;
      job.first = cuts[i].node, job.end = cuts[i + 1].node;
      job.lists.entries = memory.entries.reserve(cuts[i + 1].offset - cuts[i].offset);
      job.lists.first_offset = cuts[i].offset;
      with_basis(tree.frame.geometry,
                 [&]<class Basis>(Basis /*basis*/) { sum_part<Basis>(job, output, stream); });
    }
  }
  return tree;
}

std::vector<DeviceSum::Cut> DeviceSum::plan_level(const LevelJob& job, const cuda::Stream& stream) {
  const int nodes = job.tree.levels[job.depth].count;
  stream.launch(count_candidates, divide_up(nodes + 1, kBlockSize), kBlockSize, job);
  run_with_scratch(scratch_, "laying out the interaction lists", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, job.lists.offsets, job.lists.offsets, nodes + 1,
                                         stream.get());
  });
  std::int64_t total = 0;
  stream.download<std::int64_t>({&total, 1}, job.lists.offsets + nodes);
  // Only the leaves can go in parts, since the level below needs all of a level's lists. Parts limit the
  // memory, and the time of a launch, where a large radius makes most leaves near.
  constexpr double kPairsPerEntry = 1000;
  const auto most_entries = static_cast<std::int64_t>(cuda::pairs_per_launch() / kPairsPerEntry);
  std::vector<Cut> cuts{{0, 0}};
  if (job.depth == 0 && total > most_entries) {
    std::vector<std::int64_t> offsets(nodes);
    stream.download<std::int64_t>(offsets, job.lists.offsets);
    for (int node = 1; node < nodes; ++node) {
      if (offsets[node] - cuts.back().offset > most_entries) cuts.push_back({node, offsets[node]});
    }
  }
  cuts.push_back({nodes, total});
  return cuts;
}

KernelReport DeviceSum::describe(Geometry geometry) {
  return with_basis(geometry, []<class Basis>(Basis /*basis*/) {
    return cuda::describe_launch(reinterpret_cast<const void*>(sum_far_nodes<Basis>), kBlockSize, 0);
  });
}

}  // namespace efield::multipole
