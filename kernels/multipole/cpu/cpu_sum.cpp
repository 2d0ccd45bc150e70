#include "kernels/multipole/cpu/cpu_sum.hpp"

#include "platform/parallel.hpp"

namespace efield::multipole {

std::size_t CpuSum::begin(std::span<const PointSource> charges, double radius, ForceLaw law, Output output) {
  tree_ = &builder_.build(charges, radius, law);
  output_ = output;
  near_ = {{0}};  // the root is near itself
  for (int depth = tree_->order.levels() - 2; depth > 0; --depth) {
    NearLists below(tree_->levels[depth].count);
    const auto sum_parent = [&](std::size_t parent) {
      sum_children(*tree_, depth, static_cast<int>(parent), near_[parent], below, output);
    };
    parallel_for(near_.size(), sum_parent, {.uneven = true});
    near_ = std::move(below);
  }
  return near_.size();
}

void CpuSum::sum_group(std::size_t group) {
  NearLists none;
  sum_children(*tree_, 0, static_cast<int>(group), near_[group], none, output_);
}

std::span<const int> CpuSum::charges_of(std::size_t group) const {
  const auto start_of = [&](std::size_t node) {
    return tree_->index + tree_->levels[0].first[tree_->levels[1].first[node]];
  };
  return {start_of(group), start_of(group + 1)};
}

Sum::Results CpuSum::sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
                         const std::stop_token& stop) {
  const auto sum_unless_stopped = [&](std::size_t group) {
    if (!stop.stop_requested()) sum_group(group);
  };
  parallel_for(begin(charges, radius, law, output), sum_unless_stopped, {.uneven = true});
  return results();
}

}  // namespace efield::multipole
