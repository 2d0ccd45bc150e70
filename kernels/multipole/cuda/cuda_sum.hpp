#pragma once

#include <vector>

#include "kernels/multipole/cuda/device_sum.hpp"
#include "kernels/multipole/multipole_forces.hpp"

namespace efield::multipole {

/// A DeviceSum for charges and results in host memory.
class CudaSum final : public Sum {
 public:
  Results sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
              const std::stop_token& stop) override {
    const Tree& tree =
        sum_.sum({charges_.assign(charges, stream_), charges.size()}, radius, law, output, stream_, stop);
    samples_.resize(charges.size());
    stream_.download<FloatSample>(samples_, tree.results);
    return {tree.frame, samples_};
  }

 private:
  cuda::Stream stream_;
  cuda::DeviceArray<PointSource> charges_;
  DeviceSum sum_;
  std::vector<FloatSample> samples_;
};

}  // namespace efield::multipole
