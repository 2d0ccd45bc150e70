#pragma once

#include <stop_token>

#include "kernels/cuda/runtime.hpp"
#include "kernels/field/extended_pass.hpp"

namespace efield::cuda {

/// Adds the extended sources to planes on the device.
class ExtendedField {
 public:
  /// If `fast`, each tile interpolates the sources that are far from it.
  void add(ExtendedPass pass, bool fast, float* planes, const Stream& stream, const std::stop_token& stop);

 private:
  DeviceArray<ExtendedSource> sources_;
};

}  // namespace efield::cuda
