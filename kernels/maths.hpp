// Maths written once for the host and the device. Keep GLM and the standard containers out of it.
#pragma once

#include <cmath>

#ifdef __CUDACC__
#define EFIELD_SHARED __host__ __device__ __forceinline__
#else
#define EFIELD_SHARED inline
#endif

namespace efield {

struct Double3 {
  double x = 0, y = 0, z = 0;
};

EFIELD_SHARED Double3 operator+(Double3 a, Double3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
EFIELD_SHARED Double3 operator-(Double3 a, Double3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
EFIELD_SHARED Double3 operator*(double s, Double3 a) { return {s * a.x, s * a.y, s * a.z}; }
EFIELD_SHARED double dot(Double3 a, Double3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

template <class Real>
EFIELD_SHARED Real clamp_magnitude(Real value, Real limit) {
  return value < -limit ? -limit : (value > limit ? limit : value);
}

EFIELD_SHARED float inverse_root(float x) {
#ifdef __CUDA_ARCH__
  // rsqrtf() adds three instructions for subnormal input, which the radius rules out.
  float y;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
#else
  return 1.0F / std::sqrt(x);
#endif
}

EFIELD_SHARED double inverse_root(double x) {
#ifdef __CUDA_ARCH__
  return rsqrt(x);
#else
  return 1.0 / std::sqrt(x);
#endif
}

/// What a source of unit strength gives at offset d: V = potential, and E = field * d.
template <class Real>
struct Influence {
  Real potential, field;
};

/// Coulomb's law for a uniformly charged ball. Arguments are the squared distance and squared radius.
struct PointLaw {
  template <class Real>
  static EFIELD_SHARED Influence<Real> outside(Real r2) {
    const Real s = inverse_root(r2);
    return {s, s * s * s};
  }

  template <class Real>
  static EFIELD_SHARED Influence<Real> anywhere(Real r2, Real a2) {
    const Real s = inverse_root(std::fmax(r2, a2));
    return {s * (Real(1.5) - Real(0.5) * r2 * s * s), s * s * s};
  }
};

}  // namespace efield
