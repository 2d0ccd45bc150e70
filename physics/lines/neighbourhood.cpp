#include "physics/lines/neighbourhood.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/field/cpu/exact_field.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// Chebyshev's polynomials at x.
template <std::size_t kCount>
std::array<double, kCount> polynomials(double x) {
  std::array<double, kCount> values{1, x};
  for (std::size_t i = 2; i < kCount; ++i) values[i] = 2 * x * values[i - 1] - values[i - 2];
  return values;
}

double furthest_along_an_axis(glm::dvec2 offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); }

}  // namespace

DistantField::DistantField(const Sources& all, const Sources& near, glm::dvec3 centre, double half_side)
    : centre_(centre), half_side_(half_side) {
  const auto node = [](std::size_t i) {
    return std::cos(std::numbers::pi * (static_cast<double>(i) + 0.5) / kNodes);
  };
  std::array<glm::dvec2, kNodes * kNodes> fields{};
  parallel_for(
      fields.size(),
      [&](std::size_t i) {
        const Double3 point = plain(centre + half_side * glm::dvec3(node(i % kNodes), node(i / kNodes), 0));
        fields[i] = to_glm(exact_field(all, point).sample.field - exact_field(near, point).sample.field);
      },
      {.uneven = true});
  const auto weight = [](std::size_t degree) { return (degree == 0 ? 1.0 : 2.0) / kNodes; };
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto across = polynomials<kNodes>(node(i % kNodes)), up = polynomials<kNodes>(node(i / kNodes));
    for (std::size_t y = 0; y < kNodes; ++y) {
      for (std::size_t x = 0; x < kNodes; ++x)
        coefficients_[y][x] += weight(x) * across[x] * weight(y) * up[y] * fields[i];
    }
  }
}

bool DistantField::covers(glm::dvec2 point) const {
  return furthest_along_an_axis(point - centre_) <= half_side_;
}

glm::dvec2 DistantField::at(glm::dvec2 point) const {
  const glm::dvec2 place = (point - centre_) / half_side_;
  const auto across = polynomials<kNodes>(place.x), up = polynomials<kNodes>(place.y);
  glm::dvec2 field{0};
  for (std::size_t y = 0; y < kNodes; ++y) {
    for (std::size_t x = 0; x < kNodes; ++x) field += across[x] * up[y] * coefficients_[y][x];
  }
  return field;
}

std::optional<Neighbourhood> neighbourhood_of(const SolvedWorld& solved, const Viewport& viewport) {
  const PointSources& points = solved.field.points;
  if (points.size() <= kLargestSmallScene) return std::nullopt;
  const double half_side = 0.65 * std::max(viewport.width, viewport.height) * viewport.pixel_size();
  // At this distance the interpolation errs by less than 1e-7.
  const double reach = 2.5 * half_side + solved.field.radius;
  std::vector<IndexedSource> list;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].strength == 0 ||
        furthest_along_an_axis(in_plane(points[i]) - glm::dvec2(viewport.view.centre)) > reach)
      continue;
    list.push_back({points[i], solved.charge_index(i)});
    if (list.size() > points.size() / 4) return std::nullopt;
  }
  if (list.empty()) return std::nullopt;
  SolvedWorld near = solved;
  near.set_field_points(list);
  const DistantField distant(solved.field, near.field, viewport.view.centre, half_side);
  return Neighbourhood{std::move(near), distant};
}

}  // namespace efield
