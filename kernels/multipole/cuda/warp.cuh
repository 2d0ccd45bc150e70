// The multipole kernels give each node of the tree to one warp.
#pragma once

#include "kernels/cuda/runtime.hpp"

namespace efield::multipole {

using cuda::divide_up;
using cuda::kWarp;

inline constexpr int kWarpsPerBlock = 4;
inline constexpr int kBlockSize = kWarpsPerBlock * kWarp;

/// The `Team` of tree.hpp on the device.
struct Warp {
  static constexpr int kSize = kWarp;
  static constexpr unsigned kAll = ~0U;

  static __device__ int rank() { return static_cast<int>(threadIdx.x) % kWarp; }
  static __device__ int in_block() { return static_cast<int>(threadIdx.x) / kWarp; }
  static __device__ int in_grid() { return static_cast<int>(blockIdx.x) * kWarpsPerBlock + in_block(); }

  template <class T>
  static __device__ T sum(T value) {
#pragma unroll
    for (int mask = 1; mask < kWarp; mask *= 2) value += __shfl_xor_sync(kAll, value, mask);
    return value;
  }

  template <class T>
  static __device__ T largest(T value) {
#pragma unroll
    for (int mask = 1; mask < kWarp; mask *= 2) value = fmax(value, __shfl_xor_sync(kAll, value, mask));
    return value;
  }
};

inline __device__ int thread_in_grid() { return static_cast<int>(blockIdx.x * kBlockSize + threadIdx.x); }

/// The children of up to 32 nodes, one node from each lane, numbered in one sequence. Nodes have any number
/// of children, so this lets a warp visit them with all its lanes busy.
class ChildSequence {
 public:
  /// `first` is as in TreeLevel. A lane that has no node passes −1.
  __device__ ChildSequence(const int* first, int node) {
    const int begin = node < 0 ? 0 : first[node], count = node < 0 ? 0 : first[node + 1] - begin;
    end_ = count;
#pragma unroll
    for (int step = 1; step < kWarp; step *= 2) {
      const int before = __shfl_up_sync(Warp::kAll, end_, step);
      if (Warp::rank() >= step) end_ += before;
    }
    shift_ = begin - (end_ - count);
    size_ = __shfl_sync(Warp::kAll, end_, kWarp - 1);
  }

  [[nodiscard]] __device__ int size() const { return size_; }

  struct Entry {
    int child;  ///< −1 beyond the end.
    int lane;   ///< The one that passed its parent.
  };

  /// All lanes must call it together.
  __device__ Entry operator[](int place) const {
    int lane = 0;
#pragma unroll
    for (int step = kWarp / 2; step > 0; step /= 2) {
      if (__shfl_sync(Warp::kAll, end_, lane + step - 1) <= place) lane += step;
    }
    const int child = place + __shfl_sync(Warp::kAll, shift_, lane);
    return {place < size_ ? child : -1, lane};
  }

 private:
  int end_, shift_, size_;
};

}  // namespace efield::multipole
