#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <vector>

#include <array>
#include "kernels/sources.hpp"
#include "kernels/tuning.hpp"
#include "platform/host.hpp"

namespace efield {

/// A rectangle of pixels. Pixel (row, col) is sampled at anchor + pixel_size * (left + col, top - row, 0).
/// The offsets stay apart from the anchor so that a deep zoom keeps its digits.
struct PixelGrid {
  Double3 anchor;
  double pixel_size = 1;
  double left = 0, top = 0;
  int width = 0, height = 0;

  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }

  [[nodiscard]] PixelGrid part(int column, int row, int part_width, int part_height) const {
    return {anchor, pixel_size, left + column, top - row, part_width, part_height};
  }
};

/// Room for three planes of pixels, V then Ex then Ey, each with its top row first. Planes on the host
/// are never read, so they may be mapped write-only. Those on the device are, as later passes add to them.
struct FieldPlanes {
  static constexpr int kCount = 3;
  float* data = nullptr;
  bool on_device = false;
};

/// The nodes of a box that is cut by planes of constant x, y and z, at any spacing. Nodes count along x
/// first.
struct Lattice {
  std::array<std::vector<double>, 3> planes;  ///< In rising order.

  [[nodiscard]] std::size_t size() const { return planes[0].size() * planes[1].size() * planes[2].size(); }
  [[nodiscard]] Double3 node(std::size_t index) const {
    const std::size_t row = index / planes[0].size();
    return {planes[0][index % planes[0].size()], planes[1][row % planes[1].size()],
            planes[2][row / planes[1].size()]};
  }
};

/// Sums the field of all sources. Calls return when the result is complete.
class FieldEvaluator {
 public:
  virtual ~FieldEvaluator() = default;

  /// Fills `out` with V, Ex and Ey at every pixel, in SI and single precision. Values beyond a float's range
  /// saturate. After a stop request the planes are invalid.
  virtual KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out,
                                const std::stop_token& stop = {}) = 0;

  /// Estimates the time to evaluate the grid, in units of the time for one pair.
  [[nodiscard]] virtual double work(const Sources& sources, const PixelGrid& grid) const = 0;

  /// V and E at each point, in double precision.
  virtual std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) = 0;

  /// V at each node, in double precision.
  virtual std::vector<double> potentials(const Sources& sources, const Lattice& lattice) = 0;

  /// The CUDA stream that writes planes on the device; null where the planes must be on the host.
  [[nodiscard]] virtual void* cuda_stream() const { return nullptr; }
};

/// The work that an evaluator of this kind does in a second, for use until its speed has been measured.
inline double first_guess_at_speed(const FieldEvaluator& evaluator) {
  if (evaluator.cuda_stream() != nullptr) return 5e11;
  return in_browser() ? 8e8 : 4e9;
}

}  // namespace efield
