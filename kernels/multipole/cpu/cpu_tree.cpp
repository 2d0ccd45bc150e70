#include "kernels/multipole/cpu/cpu_tree.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "kernels/multipole/cpu/passes.hpp"
#include "platform/parallel.hpp"

namespace efield::multipole {
namespace {

ChargeStatistics statistics_of(std::span<const PointSource> charges) {
  ChargeStatistics statistics;
  for (int i = 0; i < ChargeStatistics::kSamples; ++i)
    statistics.samples[i] = charges[ChargeStatistics::sampled(i, static_cast<int>(charges.size()))].position;
  for (const PointSource& charge : charges) {
    statistics.largest_strength = std::max(statistics.largest_strength, std::abs(charge.strength));
    statistics.is_flat = statistics.is_flat && charge.position.z == charges[0].position.z;
  }
  return statistics;
}

template <class T>
T* resized(std::vector<T>& values, std::size_t size) {
  values.resize(size);
  return values.data();
}

}  // namespace

const Tree& CpuTree::build(std::span<const PointSource> charges, double radius, ForceLaw law) {
  tree_.count = static_cast<int>(charges.size());
  tree_.frame = {statistics_of(charges), tree_.count, radius, law};
  tree_.order = {tree_.frame.geometry, tree_.count};
  const auto column = [&](int i) { return resized(columns_[i], charges.size() + kColumnSlack); };
  tree_.charges = {column(0), column(1), column(2), column(3)};
  tree_.results = resized(results_, charges.size());
  sort(charges);
  cut_into_levels();
  for (int depth = 0; depth < tree_.order.levels(); ++depth) {
    const TreeLevel& level = tree_.levels[depth];
    parallel_for(level.count, [&](std::size_t node) { summarise(tree_, depth, static_cast<int>(node)); });
    *level.total_charge = 0;
    for (int node = 0; node < level.count; ++node) *level.total_charge += level.charge_in_units(node);
  }
  return tree_;
}

// The keys are dealt into buckets by their leading bits, so that threads can sort the buckets.
void CpuTree::sort(std::span<const PointSource> charges) {
  const std::size_t count = charges.size();
  unsorted_.resize(count), keyed_.resize(count);
  parallel_for(count, [&](std::size_t i) {
    unsorted_[i] = {tree_.order.key(tree_.frame.place(charges[i].position)), static_cast<int>(i)};
  });
  constexpr int kBucketBits = 17;
  const int shift = tree_.order.key_bits() - kBucketBits;
  const auto bucket_of = [&](const Keyed& entry) { return static_cast<std::size_t>(entry.key >> shift); };
  std::vector<int> ends(1 << kBucketBits);
  for (const Keyed& entry : unsorted_) ++ends[bucket_of(entry)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);
  for (const Keyed& entry : unsorted_) keyed_[ends[bucket_of(entry)]++] = entry;
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  const auto sort_bucket = [&](std::size_t bucket) {
    std::sort(
        keyed_.begin() + (bucket == 0 ? 0 : ends[bucket - 1]), keyed_.begin() + ends[bucket],
        [](const Keyed& a, const Keyed& b) { return std::tie(a.key, a.index) < std::tie(b.key, b.index); });
  };
  parallel_for(ends.size(), sort_bucket, {.uneven = true});

  keys_.resize(count);
  tree_.sorted = resized(sorted_, count);
  tree_.index = resized(index_, count);
  parallel_for(count, [&](std::size_t i) {
    keys_[i] = keyed_[i].key, index_[i] = keyed_[i].index;
    tree_.set_sorted(static_cast<int>(i), charges[index_[i]]);
  });
}

void CpuTree::cut_into_levels() {
  levels_begun_.resize(keys_.size());
  parallel_for(keys_.size(), [&](std::size_t i) {
    levels_begun_[i] = static_cast<std::uint8_t>(
        tree_.order.levels_begun_at(keys_.data(), tree_.count, static_cast<int>(i)));
  });
  for (Level& level : levels_) level.first.clear();
  for (int i = 0; i < tree_.count; ++i) {
    for (int depth = 0, first = i; depth < levels_begun_[i]; ++depth) {
      levels_[depth].first.push_back(first);
      first = static_cast<int>(levels_[depth].first.size()) - 1;
    }
  }
  const std::size_t groups = slot_groups_for(tree_.frame.geometry);
  for (int depth = 0; depth < tree_.order.levels(); ++depth) {
    Level& level = levels_[depth];
    const std::size_t count = level.first.size();
    level.first.push_back(depth == 0 ? tree_.count : tree_.levels[depth - 1].count);
    tree_.levels[depth] = {static_cast<int>(count),
                           level.first.data(),
                           resized(level.parent, count),
                           resized(level.spheres, count),
                           resized(level.boxes, count),
                           {resized(level.multipoles, groups * count), count},
                           {resized(level.locals, groups * count), count},
                           &level.total_charge};
  }
}

}  // namespace efield::multipole
