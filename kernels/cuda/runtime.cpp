#include "kernels/cuda/runtime.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/errors.hpp"

namespace efield::cuda {
namespace {

cudaFuncAttributes attributes_of(const void* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  return attributes;
}

}  // namespace

void check(cudaError_t status, std::string_view call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // clears the error, which CUB would otherwise report again on the next use of CUDA
  throw BackendError(fmt::format("{}: {}", call, cudaGetErrorString(status)));
}

int device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  check(cudaDeviceGetAttribute(&value, attribute, device), "cudaDeviceGetAttribute");
  return value;
}

int largest_block(const void* kernel) { return attributes_of(kernel).maxThreadsPerBlock; }

int resident_blocks(const void* kernel, int block, std::size_t shared_bytes) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block, shared_bytes),
        "cudaOccupancyMaxActiveBlocksPerMultiprocessor");
  return blocks;
}

KernelReport describe_launch(const void* kernel, int block, std::size_t shared_bytes) {
  const double threads = resident_blocks(kernel, block, shared_bytes) * block;
  return {.occupancy = threads / device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor),
          .registers = attributes_of(kernel).numRegs};
}

double pairs_per_launch() { return 4e8 * device_attribute(cudaDevAttrMultiProcessorCount); }

double double_precision_slowdown() {
  // Unlike most attributes, this one is slow to query.
  static const int kRatio = device_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio);
  return kRatio;
}

// Where doubles are quick, loads and roots limit the pair, and latency the step.
double double_pair_cost() { return std::max(16.0, 4 * double_precision_slowdown()); }
double least_step_cost() { return std::max(1.0, double_precision_slowdown() / 8); }

Stream::Stream() : start_(make_event()), lap_(make_event()), stop_(make_event()) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
  stream_.reset(stream);
}

Stream::Event Stream::make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "cudaEventCreate");
  return Event(event);
}

void Stream::wait() const { check(cudaStreamSynchronize(get()), "cudaStreamSynchronize"); }

void Stream::launch(const void* kernel, dim3 grid, dim3 block, void* argument) const {
  check(cudaLaunchKernel(kernel, grid, block, &argument, 0, get()), "cudaLaunchKernel");
}

void Stream::launch_cooperative(const void* kernel, int blocks, int block, std::size_t shared_bytes,
                                void* argument) const {
  check(cudaLaunchCooperativeKernel(kernel, blocks, block, &argument, shared_bytes, get()),
        "cudaLaunchCooperativeKernel");
}

void Stream::start_timer() const { check(cudaEventRecord(start_.get(), get()), "cudaEventRecord"); }
void Stream::mark_lap() const { check(cudaEventRecord(lap_.get(), get()), "cudaEventRecord"); }
void Stream::stop_timer() const { check(cudaEventRecord(stop_.get(), get()), "cudaEventRecord"); }

double Stream::seconds_until(const Event& event) const {
  check(cudaEventSynchronize(event.get()), "cudaEventSynchronize");
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start_.get(), event.get()), "cudaEventElapsedTime");
  return milliseconds * 1e-3;
}

void Stream::copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) const {
  if (bytes != 0) check(cudaMemcpyAsync(to, from, bytes, kind, get()), "cudaMemcpyAsync");
}

}  // namespace efield::cuda
