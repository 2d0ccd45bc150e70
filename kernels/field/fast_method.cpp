#include "kernels/field/fast_method.hpp"

#include <algorithm>
#include <numbers>

namespace efield {
namespace {

/// How many sources are sampled to estimate the work.
constexpr std::size_t kSample = 101;

double node(int index) { return -0.5 * std::cos(std::numbers::pi * (index + 0.5) / kNodesAcross); }

/// Lagrange's polynomial that is one at this node and zero at the others.
float weight(int index, double at) {
  double product = 1;
  for (int other = 0; other < kNodesAcross; ++other) {
    if (other != index) product *= (at - node(other)) / (node(index) - node(other));
  }
  return static_cast<float>(product);
}

Interpolation make_interpolation() {
  Interpolation table{};
  for (int from = 0; from < kNodesAcross; ++from) {
    table.nodes[from] = static_cast<float>(node(from));
    double product = 1;
    for (int other = 0; other < kNodesAcross; ++other)
      product *= other == from ? 1 : node(from) - node(other);
    table.per_product[from] = static_cast<float>(1 / product);
    for (int to = 0; to < kNodesAcross; ++to) {
      table.to_child[0][from][to] = weight(from, 0.5 * node(to) - 0.25);
      table.to_child[1][from][to] = weight(from, 0.5 * node(to) + 0.25);
    }
    for (int to = 0; to < kLeafSide; ++to)
      table.to_pixel[from][to] = weight(from, (to + 0.5) / kLeafSide - 0.5);
  }
  return table;
}

/// Estimates the pairs that the fast method evaluates for a source at this pixel. On each level the source is
/// near a few boxes, and is summed at the nodes of the other children of the boxes that it was near above.
double pairs_of_source(double column, double row, double radius, int reach, const PixelGrid& grid) {
  double pairs = 0, candidates = 1, near = 0;
  for (int level = root_level(grid.width, grid.height); level >= 0 && candidates > 0; --level) {
    const double side = kLeafSide << level;
    const double within = std::max(reach * side, radius);
    const auto boxes = [&](double at, int length) {
      return std::max(0.0, std::min(std::floor((at + within) / side) + 1, std::ceil(length / side)) -
                               std::max(std::floor((at - within) / side), 0.0));
    };
    near = boxes(column, grid.width) * boxes(row, grid.height);
    pairs += std::max(candidates - near, 0.0) * kNodesAcross * kNodesAcross;
    candidates = 4 * near;
  }
  return pairs + near * kLeafSide * kLeafSide;
}

double mean_pairs(const Sources& sources, const PixelGrid& grid) {
  const std::size_t count = sources.points.size(), taken = std::min(count, kSample);
  double sum = 0;
  for (std::size_t i = 0; i < taken; ++i) {
    const Double3 at = 1 / grid.pixel_size * (sources.points[i * count / taken].position - grid.anchor);
    sum += pairs_of_source(at.x - grid.left, grid.top - at.y, sources.radius / grid.pixel_size,
                           far_reach(count), grid);
  }
  return sum / static_cast<double>(std::max<std::size_t>(taken, 1));
}

bool lie_in_plane(const Sources& sources, const PixelGrid& grid) {
  const std::size_t count = sources.points.size(), taken = std::min(count, kSample);
  for (std::size_t i = 0; i < taken && sources.law == ForceLaw::point; ++i) {
    if (sources.points[i * count / taken].position.z != grid.anchor.z) return false;
  }
  return true;
}

/// Estimates the pairs for all extended sources, weighted by cost_of(). Each counts as a point source at its
/// point nearest the grid's centre, plus a term for its length within the grid.
double extended_pairs(const Sources& sources, const PixelGrid& grid) {
  constexpr double kPerPixelOfLength = 200;
  const std::span<const ExtendedSource> list = sources.extended_list();
  const std::size_t taken = std::min(list.size(), kSample);
  const double half_width = 0.5 * grid.width, half_height = 0.5 * grid.height;
  const Double3 middle =
      grid.anchor + grid.pixel_size * Double3{grid.left + half_width, grid.top - half_height, 0};
  double pairs = 0;
  for (std::size_t i = 0; i < taken; ++i) {
    const ExtendedSource& source = list[i * list.size() / taken];
    const Double3 away = 1 / grid.pixel_size * offset_from(source, middle);
    const double length = with_form(source, [&](auto form) { return form.length(source); }) / grid.pixel_size;
    const bool in_grid = std::abs(away.x) < half_width && std::abs(away.y) < half_height;
    pairs += cost_of(source) *
             (pairs_of_source(half_width - away.x, half_height + away.y, 0, 1, grid) +
              (in_grid ? kPerPixelOfLength * std::min(length, 4 * std::min(half_width, half_height)) : 0));
  }
  return pairs * static_cast<double>(list.size()) / static_cast<double>(std::max<std::size_t>(taken, 1));
}

}  // namespace

const Interpolation& chebyshev_interpolation() {
  static const Interpolation kTable = make_interpolation();
  return kTable;
}

int far_reach(std::size_t sources) { return sources <= 1000 ? 2 : 1; }

int root_level(int width, int height) {
  int level = 0;
  while (kLeafSide << level < std::max(width, height)) ++level;
  return level;
}

MethodChoice choose_method(SumMethod method, const MethodCosts& costs, const Sources& sources,
                           const PixelGrid& grid) {
  const auto pixels = static_cast<double>(grid.pixels());
  const auto count = static_cast<double>(sources.points.size());
  const double extended = sources.extended_list().empty() ? 0 : static_cast<double>(sources.extended->cost());
  const double direct = pixels * (count + costs.direct_per_pixel + costs.extended_pair * extended);
  if (method == SumMethod::direct) return {false, direct};
  const double singly = count * (costs.fast_per_source + costs.fast_per_pair * mean_pairs(sources, grid));
  const double in_groups = pixels * costs.grouped_per_pixel + count * costs.grouped_per_source;
  const bool grouped = in_groups < singly && far_reach(sources.points.size()) == 1 &&
                       sources.radius <= costs.largest_grouped_radius * grid.pixel_size &&
                       lie_in_plane(sources, grid);
  const double fast = costs.fast_per_call + pixels * costs.fast_per_pixel + (grouped ? in_groups : singly) +
                      costs.extended_pair * extended_pairs(sources, grid);
  const bool use_fast = method == SumMethod::fast || fast < direct;
  return {use_fast, use_fast ? fast : direct, use_fast && grouped};
}

}  // namespace efield
