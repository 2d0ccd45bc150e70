// The field of a boundary element that is a panel, in single precision.
#pragma once

#include "kernels/shapes/panels/panel_terms.hpp"

namespace efield::cuda {

#define EFIELD_LANES __device__ __forceinline__
#include "kernels/shapes/panels/panel_lanes-inl.hpp"

struct FloatMaths {
  using Number = float;

  static EFIELD_LANES float of(double value) { return static_cast<float>(value); }
  static EFIELD_LANES float sqrt(float x) { return sqrtf(x); }
  static EFIELD_LANES float log(float x) { return logf(x); }
  static EFIELD_LANES float atan(float x) { return atanf(x); }
  static EFIELD_LANES float min(float a, float b) { return fminf(a, b); }
  static EFIELD_LANES float max(float a, float b) { return fmaxf(a, b); }
  static EFIELD_LANES float abs(float x) { return fabsf(x); }
  static EFIELD_LANES float with_sign_of(float size, float sign) { return copysignf(size, sign); }
  static EFIELD_LANES float choose(bool condition, float yes, float no) { return condition ? yes : no; }
  static EFIELD_LANES bool any(bool condition) { return condition; }
};

/// V, Ex and Ey summed over panels, in their units.
struct PanelSum {
  float potential = 0, ex = 0, ey = 0;

  /// At (x, y, 0) from the origin of those units.
  EFIELD_LANES void add(const PanelTerms<float>& panel, float x, float y) {
    const PanelLanes<FloatMaths> one(x - panel[PanelTerm::x], y - panel[PanelTerm::y], -panel[PanelTerm::z],
                                     [&](PanelTerm term) { return panel[term]; });
    potential += one.potential, ex += one.ex, ey += one.ey;
  }
  [[nodiscard]] EFIELD_LANES FieldSample in_si(const PanelUnits& units) const {
    return units.in_si({potential, {ex, ey, 0}});
  }
};
#undef EFIELD_LANES

}  // namespace efield::cuda
