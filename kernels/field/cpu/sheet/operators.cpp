#include "kernels/field/cpu/sheet/operators.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/maths.hpp"

namespace efield::sheet {
namespace {

using Values = std::array<double, kDegrees>;

double node(int index) { return std::cos(std::numbers::pi * (index + 0.5) / kDegrees); }

/// The Chebyshev coefficients of the polynomial with these values at the nodes.
Values coefficients_of(const Values& at_nodes) {
  static const auto kPolynomials = [] {
    std::array<Values, kDegrees> table{};
    for (int n = 0; n < kDegrees; ++n) table[n] = chebyshev_at(node(n));
    return table;
  }();
  Values coefficients{};
  for (int n = 0; n < kDegrees; ++n) {
    for (int i = 0; i < kDegrees; ++i) coefficients[i] += 2.0 / kDegrees * at_nodes[n] * kPolynomials[n][i];
  }
  coefficients[0] /= 2;
  return coefficients;
}

/// The parent's polynomial of each degree, as a series in the coordinate of its first or second half.
std::array<Values, kDegrees> in_half(int half) {
  std::array<Values, kDegrees> series{};
  for (int degree = 0; degree < kDegrees; ++degree) {
    for (int n = 0; n < kDegrees; ++n) series[degree][n] = chebyshev_at(0.5 * node(n) + half - 0.5)[degree];
    series[degree] = coefficients_of(series[degree]);
  }
  return series;
}

/// The polynomials at a pixel of a cell, or minus their slopes per pixel.
std::array<float, kDegrees> at_pixel(int pixel, int side, bool slope) {
  const double angle = std::acos((2.0 * pixel + 1) / side - 1);
  std::array<float, kDegrees> values{};
  for (int i = 0; i < kDegrees; ++i)
    values[i] = static_cast<float>(slope ? -2.0 / side * i * std::sin(i * angle) / std::sin(angle)
                                         : std::cos(i * angle));
  return values;
}

ShiftMaps make_shift_maps() {
  ShiftMaps maps;
  for (const int lower : {0, 1}) {
    for (const int right : {0, 1}) {
      const auto x = in_half(right), y = in_half(lower);
      const auto weight = [&](int parent, int child) {
        const Degrees from = kTermDegrees[parent], to = kTermDegrees[child];
        return x[from.x][to.x] * y[from.y][to.y];
      };
      maps.to_child[lower][right] = {kTerms, kTerms, weight};
      maps.to_parent[lower][right] = {kTerms, kTerms,
                                      [&](int child, int parent) { return weight(parent, child); }};
    }
  }
  return maps;
}

/// The potential's series in the source's x and y and the target's x and y, with the last varying fastest.
std::vector<double> kernel_series(ForceLaw law, int across, int down) {
  constexpr int kSquare = kDegrees * kDegrees;
  Values nodes{};
  for (int n = 0; n < kDegrees; ++n) nodes[n] = node(n);
  std::vector<double> series(std::size_t{kSquare} * kSquare);
  for (int source = 0; source < kSquare; ++source) {
    for (int target = 0; target < kSquare; ++target) {
      const double x = across + 0.5 * (nodes[source / kDegrees] - nodes[target / kDegrees]);
      const double y = down + 0.5 * (nodes[source % kDegrees] - nodes[target % kDegrees]);
      series[source * kSquare + target] =
          with_law(law, [&](auto chosen) { return chosen.outside(x * x + y * y).potential; });
    }
  }
  for (std::size_t stride = 1; stride < series.size(); stride *= kDegrees) {
    for (std::size_t line = 0; line < series.size() / kDegrees; ++line) {
      double* const first = &series[line / stride * stride * kDegrees + line % stride];
      Values values{};
      for (int n = 0; n < kDegrees; ++n) values[n] = first[n * stride];
      values = coefficients_of(values);
      for (int n = 0; n < kDegrees; ++n) first[n * stride] = values[n];
    }
  }
  return series;
}

constexpr int kFurthest = 3;
using FarMaps = std::array<std::array<RowMap, 2 * kFurthest + 1>, 2 * kFurthest + 1>;

FarMaps make_far_maps(ForceLaw law) {
  // A term is left out if it changes the field by less than this share, which drops two in three.
  constexpr double kNegligible = 3e-6;
  FarMaps maps;
  for (int across = 0; across <= kFurthest; ++across) {
    for (int down = across < 2 ? 2 : 0; down <= kFurthest; ++down) {
      const std::vector<double> series = kernel_series(law, across, down);
      const double distance = std::hypot(across, down),
                   field = distance * unit_field(law, distance * distance, 0).field;
      const auto matters = [&](float weight, int term) {
        const auto [x, y] = kTermDegrees[term];
        return std::abs(weight) * (1.0 + 2 * (x * x + y * y)) > kNegligible * field;
      };
      for (const auto& [x_sign, y_sign] : {std::pair{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
        const auto mirrored = [&series, x = x_sign, y = y_sign](int source, int target) {
          const Degrees from = kTermDegrees[source], to = kTermDegrees[target];
          return series[((from.x * kDegrees + from.y) * kDegrees + to.x) * kDegrees + to.y] *
                 ((from.x + to.x) % 2 == 0 ? 1 : x) * ((from.y + to.y) % 2 == 0 ? 1 : y);
        };
        maps[kFurthest + y_sign * down][kFurthest + x_sign * across] = {kTerms, kTerms, mirrored, matters};
      }
    }
  }
  return maps;
}

}  // namespace

const ShiftMaps& shift_maps() {
  static const ShiftMaps kMaps = make_shift_maps();
  return kMaps;
}

PixelMaps make_pixel_maps(int side) {
  const int rows = 2 * side;
  PixelMaps maps;
  std::vector<std::array<float, kDegrees>> along(rows);  // the values at each pixel, and then the slopes
  for (int i = 0; i < rows; ++i) along[i] = at_pixel(i % side, side, i >= side);
  // For each degree in x, the first map gives the coefficient of V on each row of pixels, and then of Ey.
  maps.to_rows = {kTerms, kDegrees * rows, [&](int term, int output) {
                    return kTermDegrees[term].x == output / rows ? along[output % rows][kTermDegrees[term].y]
                                                                 : 0;
                  }};
  maps.to_pixels = {
      kDegrees * rows, 3 * side * side, [&](int input, int output) {
        const int plane = output / side / side;
        const int row = output / side % side + (plane == 2 ? side : 0);
        return input % rows == row ? along[output % side + (plane == 1 ? side : 0)][input / rows] : 0;
      }};
  return maps;
}

const RowMap& far_map(ForceLaw law, int across, int down) {
  return with_law(law,
                  [law](auto /*chosen*/) {
                    static const FarMaps kMaps =
                        make_far_maps(law);  // one for each law, as this is a template
                    return &kMaps;
                  })
      ->at(kFurthest + down)[kFurthest + across];
}

}  // namespace efield::sheet
