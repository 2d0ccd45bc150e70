#undef NDEBUG
#include <cassert>
#include <vector>

#include "kernels/cuda/runtime.hpp"
#include "tests/support/gpu/faults.hpp"

namespace efield::test {
namespace {

__global__ void assert_that(bool holds) { assert(holds); }

}  // namespace

void fail_a_launch() {
  const cuda::Stream stream;
  stream.launch(assert_that, 1, 1, false);
  cudaStreamSynchronize(stream.get());
  cudaGetLastError();
}

std::shared_ptr<void> take_all_gpu_memory() {
  const auto blocks = std::make_shared<std::vector<std::unique_ptr<void, cuda::Release<cudaFree>>>>();
  for (std::size_t size = std::size_t{1} << 36; size > 0; size /= 2) {
    for (void* block = nullptr; cudaMalloc(&block, size) == cudaSuccess;) blocks->emplace_back(block);
  }
  cudaGetLastError();
  return blocks;
}

}  // namespace efield::test
