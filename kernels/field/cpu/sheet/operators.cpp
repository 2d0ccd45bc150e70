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

template <class Visit>
void for_each_term(const Visit& visit) {
  for (int j = 0; j < kDegrees; ++j) {
    for (int i = 0; i + j < kDegrees; ++i) visit(i, j);
  }
}

/// The map whose weight from term (i, j) to term (k, l) is `weight(i, j, k, l)`.
template <class Weight>
RowMap map_of(const Weight& weight) {
  RowMap map;
  for_each_term([&](int k, int l) {
    auto& terms = map.outputs.emplace_back();
    for_each_term([&](int i, int j) {
      if (const double value = weight(i, j, k, l); std::abs(value) > 1e-12)
        terms.push_back({term_of(i, j), static_cast<float>(value)});
    });
  });
  return map;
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

/// The polynomials at a pixel of a smallest cell, or minus their slopes per pixel.
std::array<float, kDegrees> at_pixel(int pixel, bool slope) {
  const double angle = std::acos((2.0 * pixel + 1) / kCellSide - 1);
  std::array<float, kDegrees> values{};
  for (int i = 0; i < kDegrees; ++i)
    values[i] = static_cast<float>(slope ? -2.0 / kCellSide * i * std::sin(i * angle) / std::sin(angle)
                                         : std::cos(i * angle));
  return values;
}

ShiftMaps make_shift_maps() {
  ShiftMaps maps;
  for (const int lower : {0, 1}) {
    for (const int right : {0, 1}) {
      const auto x = in_half(right), y = in_half(lower);
      maps.to_child[lower][right] = map_of([&](int i, int j, int k, int l) { return x[i][k] * y[j][l]; });
      maps.to_parent[lower][right] = map_of([&](int i, int j, int k, int l) { return x[k][i] * y[l][j]; });
    }
  }
  // The first map gives a series in x for V on each row of pixels, and then one for Ey on each.
  for (int row = 0; row < 2 * kCellSide; ++row) {
    const auto weights = at_pixel(row % kCellSide, row >= kCellSide);
    for (int i = 0; i < kDegrees; ++i) {
      auto& terms = maps.to_pixel_rows.outputs.emplace_back();
      for (int j = 0; i + j < kDegrees; ++j) terms.push_back({term_of(i, j), weights[j]});
    }
  }
  for (int plane = 0; plane < 3; ++plane) {
    for (int pixel = 0; pixel < kCellSide * kCellSide; ++pixel) {
      const auto weights = at_pixel(pixel % kCellSide, plane == 1);
      const int row = pixel / kCellSide + (plane == 2 ? kCellSide : 0);
      auto& terms = maps.to_pixels.outputs.emplace_back();
      for (int i = 0; i < kDegrees; ++i) terms.push_back({row * kDegrees + i, weights[i]});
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
  // A term is left out if it changes the field by less than this share, which drops five in six.
  constexpr double kNegligible = 3e-6;
  FarMaps maps;
  for (int across = 0; across <= kFurthest; ++across) {
    for (int down = across < 2 ? 2 : 0; down <= kFurthest; ++down) {
      const std::vector<double> series = kernel_series(law, across, down);
      const double distance = std::hypot(across, down),
                   field = distance * unit_field(law, distance * distance, 0).field;
      for (const int x_sign : {-1, 1}) {
        for (const int y_sign : {-1, 1}) {
          maps[kFurthest + y_sign * down][kFurthest + x_sign * across] =
              map_of([&](int i, int j, int k, int l) {
                const double weight = series[((i * kDegrees + j) * kDegrees + k) * kDegrees + l];
                const bool matters = std::abs(weight) * (1 + 2 * (k * k + l * l)) > kNegligible * field;
                return matters ? weight * ((i + k) % 2 == 0 ? 1 : x_sign) * ((j + l) % 2 == 0 ? 1 : y_sign)
                               : 0;
              });
        }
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
