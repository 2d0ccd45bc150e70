// Compares a kernel's picture with the reference. The tests and the benchmarks share it.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/dynamics/integrator.hpp"
#include "physics/solved_world.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {

inline std::vector<float> planes_of(const Engine& engine, const World& world, const PixelGrid& grid) {
  std::vector<float> planes(grid.pixels() * 3, std::numeric_limits<float>::quiet_NaN());
  engine.make_field_evaluator()->evaluate(solve_world(world).field, grid, {planes.data()});
  return planes;
}

/// The worst error of V or E, relative to the sum of the magnitudes of its terms. It checks every `stride`th
/// pixel that is more than `clearance` pixels from a charge. Infinite if any pixel is not finite, or if none
/// could be compared.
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

/// Like worst_error() for a world with bodies, with exact_field() as the reference. The error of V is
/// relative to the largest |V| in the picture, and that of E to the sum of the magnitudes of its terms.
inline double worst_extended_error(const std::vector<float>& planes, const SolvedWorld& solved,
                                   const Viewport& viewport, std::size_t stride) {
  if (!std::ranges::all_of(planes, [](float value) { return std::isfinite(value); })) return HUGE_VAL;
  const std::size_t pixels = planes.size() / 3;
  double worst_v = 0, largest_v = 0, worst_e = -1;
  for (std::size_t i = 0; i < pixels; i += stride) {
    const auto [row, column] = std::div(static_cast<int>(i), viewport.width);
    const ExactField exact = exact_field(solved.field, plain(viewport.to_world({column + 0.5, row + 0.5})));
    if (exact.gross_field == 0 || exact.clearance <= 4 * viewport.pixel_size()) continue;
    const auto [v, e] = exact.sample;
    largest_v = std::max(largest_v, std::abs(v));
    worst_v = std::max(worst_v, std::abs(planes[i] - v));
    worst_e = std::max(
        worst_e, std::hypot(planes[pixels + i] - e.x, planes[2 * pixels + i] - e.y) / exact.gross_field);
  }
  return worst_e < 0 ? HUGE_VAL : std::max(worst_e, worst_v / largest_v);
}

}  // namespace efield::test
