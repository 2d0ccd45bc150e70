// How a charge is drawn, written once for the host and for the kernel that draws a large scene from the
// device.
#pragma once

#include <cstdint>

#include "kernels/maths.hpp"

namespace efield {

/// A marker as OpenGL reads it. Colours are RGBA bytes.
struct PackedMarker {
  float x, y, radius, sign;
  std::uint32_t fill, ink;
};

/// Maps world coordinates to pixels, and tests which charges lie in the picture.
struct MarkerFrame {
  Double3 centre;
  Double3 right, up;  ///< The picture's axes, in pixels per metre.
  double width = 0, height = 0;
  double margin = 0;  ///< A marker this many pixels outside may still show.

  [[nodiscard]] EFIELD_SHARED double column(Double3 at) const {
    return 0.5 * width + dot(at - centre, right);
  }
  [[nodiscard]] EFIELD_SHARED double row(Double3 at) const { return 0.5 * height - dot(at - centre, up); }
  [[nodiscard]] EFIELD_SHARED bool holds(Double3 at, double beyond) const {
    // Without a branch, so that loops over it vectorise.
    return static_cast<int>(std::fabs(dot(at - centre, right)) <= 0.5 * width + beyond) &
           static_cast<int>(std::fabs(dot(at - centre, up)) <= 0.5 * height + beyond);
  }
  bool operator==(const MarkerFrame&) const = default;
};

/// Markers are thinned in runs of this many charges: every `thinning`th charge of a run is drawn. `thinning`
/// must be a power of two no larger than this.
inline constexpr std::uint32_t kSampleRun = 64;

/// The offset of the first drawn charge in the run that holds `index`. It is a hash of the run's number, so
/// that charges of alternating sign are sampled without bias.
EFIELD_SHARED std::uint32_t sample_phase(std::uint32_t index, std::uint32_t thinning) {
  std::uint32_t bits = index / kSampleRun * 0x7FEB352DU;
  bits = (bits ^ bits >> 15U) * 0x846CA68BU;
  return (bits ^ bits >> 16U) & (thinning - 1);
}

struct MarkerSizes {
  double full_radius = 0, largest_strength = 0;

  /// The marker's radius in pixels. It grows with |q|, and is smallest for a charge that makes no field.
  [[nodiscard]] EFIELD_SHARED double radius(double strength) const {
    return full_radius *
           (strength == 0 ? 0.62 : 0.66 + 0.34 * std::sqrt(std::fabs(strength) / largest_strength));
  }
};

struct MarkerStyle {
  struct Colours {
    std::uint32_t fill, ink;
    std::uint32_t bright;  ///< A colour that is visible against the field without a rim.
  };
  Colours negative, neutral, positive;
  std::uint32_t background;
  float smallest_with_rim;
  MarkerSizes sizes;

  /// A test charge has a sign and no strength, and is hollow.
  [[nodiscard]] EFIELD_SHARED PackedMarker marker(double column, double row, double strength,
                                                  float sign) const {
    const Colours colours = sign < 0 ? negative : (sign > 0 ? positive : neutral);
    PackedMarker made{static_cast<float>(column),
                      static_cast<float>(row),
                      static_cast<float>(sizes.radius(strength)),
                      sign,
                      colours.fill,
                      colours.ink};
    if (made.radius < smallest_with_rim) {
      made.fill = colours.bright;
    } else if (strength == 0 && sign != 0) {
      made.fill = background;
      made.ink = colours.bright;
    }
    return made;
  }
};

/// Everything that determines which markers a picture has, and how they look.
struct MarkerRule {
  MarkerFrame frame;
  std::uint32_t thinning = 1;
  MarkerStyle style{};
};

}  // namespace efield
