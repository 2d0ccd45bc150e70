#pragma once

#include <memory>

#include "kernels/multipole/tree.hpp"
#include "kernels/nbody/force_solver.hpp"

namespace efield::multipole {

/// The fast multipole method of one back end, for charges and results in host memory.
class Sum {
 public:
  struct Results {
    TreeFrame frame;
    std::span<const FloatSample> samples;  ///< One for each charge. Valid until the next sum.
  };

  virtual ~Sum() = default;
  /// There must be a charge. After a stop request the results are invalid.
  virtual Results sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
                      const std::stop_token& stop) = 0;
};

/// A solver for systems in single precision.
std::unique_ptr<ForceSolver> make_force_solver(std::unique_ptr<Sum> sum);

}  // namespace efield::multipole
