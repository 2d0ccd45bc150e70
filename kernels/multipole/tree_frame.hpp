// The origin and units of the tree. They depend on the present positions alone, so that a reversed run meets
// the same forces.
#pragma once

#include "kernels/multipole/expansions.hpp"

namespace efield::multipole {

/// What the frame is chosen from.
struct ChargeStatistics {
  static constexpr int kSamples = 127;
  Double3 samples[kSamples];
  double largest_strength = 0;
  bool is_flat = true;  ///< Whether all charges have the same z.

  /// The index of the charge whose position is this sample.
  static EFIELD_SHARED int sampled(int sample, int count) {
    return static_cast<int>((2LL * sample + 1) * count / (2LL * kSamples));
  }
};

/// The main group of charges lies within about one unit of the origin, however far a few have strayed. Units
/// are powers of two, so they round nothing.
struct TreeFrame {
  Geometry geometry = Geometry::space;
  Double3 origin;
  double per_length = 1, per_strength = 1;
  double field_unit = 1;  ///< In V/m.
  float ball_radius = 0;
  float per_opening_angle = 1;

  TreeFrame() = default;
  TreeFrame(const ChargeStatistics& statistics, int count, double radius, ForceLaw law);

  [[nodiscard]] EFIELD_SHARED Double3 place(Double3 position) const {
    const Double3 at = per_length * (position - origin);
    return {within_range(at.x), within_range(at.y), geometry == Geometry::space ? within_range(at.z) : 0};
  }

  [[nodiscard]] EFIELD_SHARED Double3 field_of(FloatSample sample) const {
    return field_unit * Double3{sample.x, sample.y, sample.z};
  }

  /// `other_strength` is the total of the charges that were summed, on which the line law's zero depends.
  [[nodiscard]] double potential_of(FloatSample sample, double other_strength) const {
    return sample.potential * field_unit / per_length +
           (geometry == Geometry::line ? 2 * other_strength * std::log(per_length) : 0);
  }

  /// The squared distance of their centres beyond which two nodes with these radii are far: their expansions
  /// converge quickly, and no charge of one is within the ball of a charge of the other.
  ///
  /// Two cases need a narrower angle. The error of a strongly charged node does not average out with the
  /// others'. And where one node is much the larger, its charges reach the whole angle on their own.
  [[nodiscard]] EFIELD_SHARED float far_distance2(float a, float b, bool is_either_strong) const {
    const bool is_hard = is_either_strong || 5 * std::fabs(a - b) > 4 * (a + b);
    const float by_angle = (a + b) * per_opening_angle * (is_hard ? 1.55F : 1) + 0.5F * ball_radius;
    const float distance = by_angle > a + b + ball_radius ? by_angle : a + b + ball_radius;
    return distance * distance;
  }

 private:
  /// Keeps squared distances within a float. A run that has blown up gets a place too.
  static EFIELD_SHARED double within_range(double coordinate) {
    constexpr double kFurthest = 1e18;
    return coordinate > -kFurthest ? (coordinate < kFurthest ? coordinate : kFurthest) : -kFurthest;
  }
};

}  // namespace efield::multipole
