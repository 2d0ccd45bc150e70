// Compares a kernel's picture with the reference. The tests and the benchmarks share it.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "physics/integrator.hpp"
#include "physics/sources.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {

inline std::vector<float> planes_of(const Engine& engine, const World& world, const PixelGrid& grid) {
  std::vector<float> planes(grid.pixels() * 3, std::numeric_limits<float>::quiet_NaN());
  engine.backend->make_field_evaluator(engine.tuning)
      ->evaluate(gather_sources(world).field, grid, {planes.data()});
  return planes;
}

/// The worst error of V or E as a share of its gross sum, at every `stride`th pixel that is more than 4 from
/// a charge. It is infinite if any pixel is not finite, or if none could be compared.
inline double worst_error(const std::vector<float>& planes, const World& world, const Viewport& viewport,
                          std::size_t stride = 1, double clearance = 4) {
  if (!std::ranges::all_of(planes, [](float value) { return std::isfinite(value); })) return HUGE_VAL;
  const std::size_t pixels = planes.size() / 3;
  const double s = viewport.view.height / viewport.height;
  long double worst = -1;
#pragma omp parallel for reduction(max : worst)
  for (std::size_t i = 0; i < pixels; i += stride) {
    const auto [row, column] = std::div(static_cast<int>(i), viewport.width);
    const glm::dvec3 offset((column + 0.5 - viewport.width / 2.0) * s,
                            -(row + 0.5 - viewport.height / 2.0) * s, 0);
    const Expected expected = reference_field(world, viewport.view.centre, offset);
    if (expected.nearest <= clearance * s) continue;
    worst = std::max({worst, std::abs(planes[i] - expected.v) / expected.gross_v,
                      std::hypot(planes[pixels + i] - expected.ex, planes[2 * pixels + i] - expected.ey) /
                          expected.gross_e});
  }
  return worst < 0 ? HUGE_VAL : static_cast<double>(worst);
}

}  // namespace efield::test
