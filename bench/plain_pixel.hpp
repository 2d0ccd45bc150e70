#pragma once

#include "bench/plain.hpp"
#include "kernels/maths.hpp"

namespace efield::bench {

/// One square root and one division for each pair.
EFIELD_SHARED void plain_pixel(const PlainCharge* charges, int count, float x, float y, float* out,
                               int plane) {
  float potential = 0, ex = 0, ey = 0;
  for (int i = 0; i < count; ++i) {
    const float dx = x - charges[i].x;
    const float dy = y - charges[i].y;
    const float inverse = 1.0F / std::sqrt(dx * dx + dy * dy);
    const float v = charges[i].strength * inverse;
    potential += v;
    ex += v * inverse * inverse * dx;
    ey += v * inverse * inverse * dy;
  }
  out[0] = potential;
  out[plane] = ex;
  out[2L * plane] = ey;
}

}  // namespace efield::bench
