#pragma once

#include <span>
#include <stop_token>

#include "kernels/multipole/cpu/cpu_tree.hpp"
#include "kernels/multipole/cpu/interactions.hpp"
#include "kernels/multipole/multipole_forces.hpp"

namespace efield::multipole {

/// The field that charges make at each other, by the fast multipole method on the CPU. The bits of the result
/// do not depend on the number of threads.
class CpuSum final : public Sum {
 public:
  /// Builds the tree and sums all but its lowest level. Returns the number of groups of leaves, each of which
  /// then needs sum_group(). Threads may share those calls.
  std::size_t begin(std::span<const PointSource> charges, double radius, ForceLaw law, Output output);
  void sum_group(std::size_t group);

  /// The indices of the charges whose results sum_group() writes.
  [[nodiscard]] std::span<const int> charges_of(std::size_t group) const;
  [[nodiscard]] Results results() const {
    return {tree_->frame, {tree_->results, static_cast<std::size_t>(tree_->count)}};
  }

  /// Does all of that.
  Results sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
              const std::stop_token& stop) override;

 private:
  CpuTree builder_;
  const Tree* tree_ = nullptr;
  NearLists near_;  ///< Of the lowest level that is summed so far.
  Output output_ = Output::fields;
};

}  // namespace efield::multipole
