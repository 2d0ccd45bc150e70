// Converts sources to a grid's pixel units, where float arithmetic is safe at any physical scale. This takes
// two sweeps: count() accumulates a SourceStatistics, and convert() then converts each source. A source that
// is too distant or too large for floats is "remote", and goes into the Background instead.
#pragma once

#include "kernels/field/field_evaluator.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield {

struct SourceStatistics {
  double largest = 0, net = 0;  ///< The largest |strength| and the total strength of the non-remote sources.
  FieldSample background;       ///< V and E at pixel (0, 0) from the remote sources and the applied field.
  double background_slope = 0;  ///< dE/dr from the remote sources whose ball contains pixel (0, 0).
  double lowest = HUGE_VAL, highest = -HUGE_VAL;  ///< The range of z of the non-remote sources.

  EFIELD_SHARED SourceStatistics operator+(const SourceStatistics& other) const {
    return {std::fmax(largest, other.largest), net + other.net,
            background + other.background,     background_slope + other.background_slope,
            std::fmin(lowest, other.lowest),   std::fmax(highest, other.highest)};
  }
};

class PixelFrame {
 public:
  PixelFrame(const Sources& sources, const PixelGrid& grid);

  /// The initial value for count(): the applied field, and the largest strength of an extended source.
  [[nodiscard]] const SourceStatistics& extended_statistics() const { return extended_; }

  EFIELD_SHARED void count(const PointSource& source, SourceStatistics& statistics) const {
    const Double3 at = in_pixels(source);
    if (!is_remote(at)) {
      const double size = std::fabs(source.strength);
      statistics.largest = size > statistics.largest ? size : statistics.largest;
      statistics.net += source.strength;
      if (size > 0 && at.z < statistics.lowest) statistics.lowest = at.z;
      if (size > 0 && at.z > statistics.highest) statistics.highest = at.z;
      return;
    }
    const Double3 offset = -grid_.pixel_size * at;
    const double r2 = dot(offset, offset), a2 = radius_ * radius_;
    const UnitField<double> unit =
        law_ == ForceLaw::line ? LineLaw::anywhere(r2, a2) : PointLaw::anywhere(r2, a2);
    statistics.background.potential += source.strength * unit.potential;
    statistics.background.field = statistics.background.field + source.strength * unit.field * offset;
    if (r2 < a2) statistics.background_slope += source.strength * unit.field;
  }

  /// Converts a source, dividing its strength by `largest`. A remote source comes back with zero strength.
  [[nodiscard]] EFIELD_SHARED GridSource convert(const PointSource& source, double largest) const {
    const Double3 at = in_pixels(source);
    if (source.strength == 0 || is_remote(at)) return {0, 0, 0, 0, 1, 0};
    const auto column = static_cast<float>(at.x);
    const auto row = static_cast<float>(-at.y);
    return {column,
            static_cast<float>(at.x - column),
            row,
            static_cast<float>(-at.y - row),
            static_cast<float>(at.z * at.z),
            static_cast<float>(source.strength / largest)};
  }

  /// The pass that fills `planes` from the converted sources.
  [[nodiscard]] FieldPass pass(const SourceStatistics& statistics, const GridSource* sources, int count,
                               float* planes) const;

 private:
  [[nodiscard]] EFIELD_SHARED Double3 in_pixels(const PointSource& source) const {
    return per_pixel_ * (project_for_law(law_, source.position) - grid_.anchor) -
           Double3{grid_.left, grid_.top, 0};
  }

  [[nodiscard]] EFIELD_SHARED bool is_remote(Double3 at) const {
    // Beyond this r⁻³ would leave a float's range, and over any grid the field is linear to 1e-6.
    constexpr double kRemotePixels = 5e10;
    return radius_ * per_pixel_ > kRemotePixels || dot(at, at) > kRemotePixels * kRemotePixels;
  }

  PixelGrid grid_;
  ForceLaw law_;
  double radius_, per_pixel_;
  SourceStatistics extended_;
};

}  // namespace efield
