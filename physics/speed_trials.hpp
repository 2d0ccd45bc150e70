// The benchmarks in the "Speed trials" panel. They use fixed problems, because a classroom scene is too small
// to load a GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/dynamics/integrator.hpp"
#include "platform/progress.hpp"

namespace efield {

/// A kernel's throughput, in pairs a second, at each block size.
struct BlockCurve {
  int pixels_per_thread = 0;  ///< Zero for the N-body kernel.
  std::vector<std::pair<int, double>> rates;
};

struct BlockTrial {
  std::vector<BlockCurve> field;
  BlockCurve nbody;
  std::size_t charges = 0, particles = 0;
  Tuning best;
};

/// Times the direct field kernel and the N-body kernel in each launch configuration. The N-body kernel runs
/// on about `movers` particles, or on a default number if that is too few to time. `progress` may throw to
/// cancel.
BlockTrial time_block_sizes(const Engine& engine, std::size_t movers, const Progress& progress);

struct Comparison {
  std::string name;
  double cpu_seconds = 0;
  std::optional<double> gpu_seconds;
};

/// The seconds of one step by each method, for rising numbers of charges.
struct ScalingTrial {
  using Curve = std::vector<std::pair<std::size_t, double>>;
  Curve direct, fast;
};

/// Times steps of charges in a plane. Each curve ends where a step would take too long.
ScalingTrial time_step_methods(const Engine& engine, const Progress& progress);

/// Times the same work on the CPU and, if there is one, on a GPU.
std::vector<Comparison> compare_processors(const Engine& cpu, const std::optional<Engine>& gpu,
                                           const Progress& progress);

}  // namespace efield
