#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/sources.hpp"

namespace efield {

struct ExactField {
  FieldSample sample;
  double gross_field = 0;  ///< Σ|E| over the sources: the scale against which the field counts as zero.
  /// Distance to the nearest point source, or a little more than that to a charged solid; else infinite.
  double clearance = 0;
  /// Distance to the nearest wire or charged surface; infinite without one.
  double surface_gap = HUGE_VAL;
};

/// With `field`, only E is computed, which can be faster; the returned potential is then invalid. `picture`
/// gives only Ex and Ey, and those of panels to about 1e-5.
enum class Wanted { all, field, picture };

/// The direct sum at one point, in double precision, on the calling thread. Source `skipped` adds nothing.
ExactField exact_field(const Sources& sources, Double3 point, std::size_t skipped = SIZE_MAX,
                       Wanted wanted = Wanted::all);

}  // namespace efield
