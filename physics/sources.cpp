#include "physics/sources.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace efield {
namespace {

constexpr std::size_t kMostChargesToMerge = 4096;

/// The charge that each one contributes: a coincident group's total goes to its largest member of that sign.
std::vector<double> merged_charges(const World& world) {
  const auto& charges = world.charges;
  std::vector<double> q;
  q.reserve(charges.size());
  for (const Charge& charge : charges) q.push_back(charge.source_q());
  if (q.size() > kMostChargesToMerge) return q;

  std::vector<std::size_t> order(q.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const glm::dvec3 at = charges[i].position;
    return std::tuple(at.x, at.y, at.z, i);
  });
  for (auto first = order.begin(); first != order.end();) {
    const auto end = std::find_if(
        first, order.end(), [&](std::size_t i) { return charges[i].position != charges[*first].position; });
    double net = 0;
    double gross = 0;
    std::for_each(first, end, [&](std::size_t i) { net += q[i], gross += std::abs(q[i]); });
    const std::size_t leader =
        *std::max_element(first, end, [&](std::size_t a, std::size_t b) { return q[a] * net < q[b] * net; });
    std::for_each(first, end, [&](std::size_t i) { q[i] = 0; });
    constexpr double kRounding = 1e-15;
    if (std::abs(net) > kRounding * gross) q[leader] = net;
    first = end;
  }
  return q;
}

}  // namespace

WorldSources gather_sources(const World& world) {
  WorldSources sources;
  sources.field.radius = world.constants.radius;
  const std::vector<double> q = merged_charges(world);
  for (std::size_t i = 0; i < q.size(); ++i) {
    if (q[i] == 0) continue;
    sources.field.points.add(plain(world.charges[i].position), world.constants.coupling() * q[i]);
    sources.charge_index.push_back(i);
  }
  return sources;
}

PixelGrid pixel_grid(const Viewport& viewport, int stride) {
  return {plain(viewport.view.centre),
          viewport.pixel_size() * stride,
          0.5 - 0.5 * viewport.width / stride,
          0.5 * viewport.height / stride - 0.5,
          (viewport.width + stride - 1) / stride,
          (viewport.height + stride - 1) / stride};
}

}  // namespace efield
