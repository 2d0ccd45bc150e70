// Owners for CUDA's resources, and checked calls. Every failure is a BackendError that names the call.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

#include "kernels/tuning.hpp"

namespace efield::cuda {

inline constexpr int kWarp = 32;

template <class Integer>
constexpr Integer divide_up(Integer count, std::type_identity_t<Integer> each) {
  return (count + each - 1) / each;
}

void check(cudaError_t status, std::string_view call);

/// An attribute of the current device.
int device_attribute(cudaDeviceAttr attribute);

/// The largest block that the kernel's registers allow.
int largest_block(const void* kernel);

/// How many blocks of this shape one multiprocessor holds at once.
int resident_blocks(const void* kernel, int block, std::size_t shared_bytes);

/// A report with the occupancy and registers filled in.
KernelReport describe_launch(const void* kernel, int block, std::size_t shared_bytes);

/// How many pairs one kernel launch should sum. That takes tens of milliseconds on any GPU, well below the
/// timeout of the display driver's watchdog.
double pairs_per_launch();

/// How many times slower the device's arithmetic is in double precision than in single: 2 on an H100, and 32
/// or 64 on a GeForce.
double double_precision_slowdown();

/// A bound on the time of a pair of point charges in double precision, in the pairs of pairs_per_launch().
double double_pair_cost();

/// The time of a step of very few charges, relative to an H100's.
double least_step_cost();

template <auto kRelease>
struct Release {
  template <class Handle>
  void operator()(Handle* handle) const {
    kRelease(handle);
  }
};

/// A stream with a timer on it.
class Stream {
 public:
  Stream();

  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }
  void wait() const;
  void launch(const void* kernel, dim3 grid, dim3 block, void* argument) const;
  /// The whole grid must be resident at once.
  void launch_cooperative(const void* kernel, int blocks, int block, std::size_t shared_bytes,
                          void* argument) const;

  template <class Argument>
  void launch(void (*kernel)(Argument), dim3 grid, dim3 block,
              std::type_identity_t<Argument> argument) const {
    if (grid.x > 0) launch(reinterpret_cast<const void*>(kernel), grid, block, &argument);
  }

  void start_timer() const;
  void mark_lap() const;
  void stop_timer() const;
  /// Seconds from start_timer() to stop_timer(), and to mark_lap(). Both block until that event has occurred.
  [[nodiscard]] double timed_seconds() const { return seconds_until(stop_); }
  [[nodiscard]] double lap_seconds() const { return seconds_until(lap_); }

  template <class T>
  void upload(T* device, std::span<const T> host) const {
    copy(device, host.data(), host.size_bytes(), cudaMemcpyHostToDevice);
  }

  template <class T>
  void duplicate(T* device, std::span<const T> on_device) const {
    copy(device, on_device.data(), on_device.size_bytes(), cudaMemcpyDeviceToDevice);
  }

  /// Returns when `host` is filled.
  template <class T>
  void download(std::span<T> host, const T* device) const {
    copy(host.data(), device, host.size_bytes(), cudaMemcpyDeviceToHost);
    wait();
  }

 private:
  using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Release<cudaEventDestroy>>;
  static Event make_event();
  [[nodiscard]] double seconds_until(const Event& event) const;
  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) const;

  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Release<cudaStreamDestroy>> stream_;
  Event start_, lap_, stop_;
};

/// Device memory that grows on demand, dropping its contents when it does.
template <class T>
class DeviceArray {
 public:
  T* reserve(std::size_t count) {
    if (count > capacity_) {
      // Over-allocate: requested sizes grow slowly as charges move, and each allocation stalls the device.
      if (capacity_ > 0) count += count / 8;
      memory_.reset();
      capacity_ = 0;
      void* memory = nullptr;
      check(cudaMalloc(&memory, count * sizeof(T)), "cudaMalloc");
      memory_.reset(static_cast<T*>(memory));
      capacity_ = count;
    }
    return get();
  }

  T* assign(std::span<const T> values, const Stream& stream) {
    stream.upload(reserve(values.size()), values);
    return get();
  }

  [[nodiscard]] T* get() const { return memory_.get(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  std::unique_ptr<T, Release<cudaFree>> memory_;
  std::size_t capacity_ = 0;
};

/// Host memory that the device copies to without the driver's staging buffer.
template <class T>
class PinnedArray {
 public:
  explicit PinnedArray(std::size_t count) : count_(count) {
    void* memory = nullptr;
    if (count > 0) check(cudaMallocHost(&memory, count * sizeof(T)), "cudaMallocHost");
    memory_.reset(static_cast<T*>(memory));
  }

  [[nodiscard]] std::span<T> span() const { return {memory_.get(), count_}; }

 private:
  std::unique_ptr<T, Release<cudaFreeHost>> memory_;
  std::size_t count_;
};

/// Runs a CUB algorithm, calling it twice: first to get the size of its scratch memory, then to do the work.
template <class Algorithm>
void run_with_scratch(DeviceArray<std::byte>& scratch, std::string_view name, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), name);
  check(algorithm(scratch.reserve(bytes + 1), bytes), name);
}

}  // namespace efield::cuda
