#pragma once

#include <vector>

#include "kernels/cuda/device_charges.hpp"
#include "kernels/cuda/runtime.hpp"
#include "kernels/field/field_evaluator.hpp"

namespace efield::cuda {

/// Sums V at the nodes of a lattice, in double precision, with a thread for each node.
class LatticeSampler {
 public:
  /// `charges` are the point sources of `sources`.
  std::vector<double> sample(ChargeSpan charges, const Sources& sources, const Lattice& lattice,
                             const Stream& stream);

 private:
  DeviceArray<double> planes_, potentials_;
  DeviceArray<ExtendedSource> extended_;
};

}  // namespace efield::cuda
