// The three kinds of expansion that the multipole method uses, with the settings that fix its error.
#pragma once

#include <type_traits>

#include "kernels/maths.hpp"

namespace efield::multipole {

/// Point charges anywhere.
struct Space {
  using Law = PointLaw;
  static constexpr int kDimensions = 3;
  /// The highest degree, which also limits the sum of the degrees in any product. Limiting the sum makes the
  /// forces of two nodes on each other equal and opposite.
  static constexpr int kOrder = 6;
  /// Two nodes interact through expansions if their radii add up to less than this share of their distance.
  static constexpr float kOpeningAngle = 0.545F;

  /// Whether the harmonic of degree n and order m is needed.
  static constexpr bool has(int n, int m) { return -n <= m && m <= n; }
};

/// Point charges that all have the same z. The harmonics that are odd in z vanish.
struct Plane {
  using Law = PointLaw;
  static constexpr int kDimensions = 2;
  static constexpr int kOrder = 7;
  static constexpr float kOpeningAngle = 0.53F;

  static constexpr bool has(int n, int m) { return Space::has(n, m) && (n + m) % 2 == 0; }
};

/// Line charges, whose potential is the real part of a power series.
struct Line {
  using Law = LineLaw;
  static constexpr int kDimensions = 2;
  static constexpr int kOrder = 10;
  static constexpr float kOpeningAngle = 0.6F;

  static constexpr bool has(int n, int m) { return n >= 0 && m == n; }
};

template <class Basis>
inline constexpr bool kIsLineLaw = std::is_same_v<typename Basis::Law, LineLaw>;

enum class Geometry { space, plane, line };

inline Geometry geometry_of(ForceLaw law, bool is_flat) {
  return law == ForceLaw::line ? Geometry::line : (is_flat ? Geometry::plane : Geometry::space);
}

/// Calls `work` with a Space, a Plane or a Line.
template <class Work>
auto with_basis(Geometry geometry, const Work& work) {
  if (geometry == Geometry::space) return work(Space{});
  return geometry == Geometry::plane ? work(Plane{}) : work(Line{});
}

}  // namespace efield::multipole
