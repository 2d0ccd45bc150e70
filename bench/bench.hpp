// Benchmarks. Each checks its result against the tests' reference before it reports a time.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "kernels/backend.hpp"
#include "scene/viewport.hpp"

namespace efield::bench {

/// The median of what `timed` returns, after one call to warm up.
template <class Timed>
double median_seconds(int repeats, const Timed& timed) {
  timed();
  std::vector<double> times(repeats);
  std::ranges::generate(times, timed);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

struct Settings {
  bool sweep = false;  ///< Other launch shapes are timed too.
  std::string nbody;   ///< The path of NVIDIA's nbody sample, or empty.
  std::string triton;  ///< The path of bench/triton_field.py, or empty.
  std::string peers;   ///< The path of bench/multipole_peers.py, or empty.
};
using BackendPtr = std::shared_ptr<const Backend>;

inline bool is_cuda(const BackendPtr& backend) { return backend->kind() == BackendKind::cuda; }

/// The GPU's memory that is in use. Zero without one.
double device_megabytes();

/// A path in the temporary folder that is unique to this process.
std::filesystem::path scratch_file(const char* extension);

/// Writes a CSV of random charges, in SI or as a German spreadsheet saves it. Returns their net charge.
double write_table(const std::filesystem::path& path, std::size_t rows, bool spreadsheet);

void direct_field(const BackendPtr& backend, const Settings& settings);
void fast_field(const BackendPtr& backend, const Settings& settings);
void crossover(const BackendPtr& backend, const Settings& settings);
void nbody(const BackendPtr& backend, const Settings& settings);
void multipole_steps(const BackendPtr& backend, const Settings& settings);
void multipole_crossover(const BackendPtr& backend, const Settings& settings);
void moving_frames(const BackendPtr& backend, const Settings& settings);
void links(const BackendPtr& backend, const Settings& settings);
void dragged_frames(const BackendPtr& backend, const Settings& settings);
void frames(const BackendPtr& backend, const Settings& settings);
void matter_frames(const BackendPtr& backend, const Settings& settings);
void space_frames(const BackendPtr& backend, const Settings& settings);
void reading(const BackendPtr& backend, const Settings& settings);
void playing_window(const BackendPtr& backend, const Settings& settings);
void window(const BackendPtr& backend, const Settings& settings);

}  // namespace efield::bench
