// Maths written once for the host and the device. Keep GLM and the standard containers out of it.
#pragma once

#include <cmath>

#include "kernels/force_law.hpp"

#ifdef __CUDACC__
#define EFIELD_SHARED __host__ __device__ __forceinline__
#else
#define EFIELD_SHARED inline
#endif

// Before a loop that indexes an array which the device should keep in registers.
#ifdef __CUDA_ARCH__
#define EFIELD_UNROLL _Pragma("unroll")
#else
#define EFIELD_UNROLL
#endif

namespace efield {

struct Double3 {
  double x = 0, y = 0, z = 0;

  bool operator==(const Double3&) const = default;
};

EFIELD_SHARED Double3 operator+(Double3 a, Double3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
EFIELD_SHARED Double3 operator-(Double3 a, Double3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
EFIELD_SHARED Double3 operator*(double s, Double3 a) { return {s * a.x, s * a.y, s * a.z}; }
EFIELD_SHARED double dot(Double3 a, Double3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
EFIELD_SHARED Double3 cross(Double3 a, Double3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The potential in V and the field in V/m at one point.
struct FieldSample {
  double potential = 0;
  Double3 field;
};

EFIELD_SHARED FieldSample operator+(const FieldSample& a, const FieldSample& b) {
  return {a.potential + b.potential, a.field + b.field};
}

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

template <class Real>
EFIELD_SHARED Real reciprocal(Real x) {
  return Real(1) / x;
}

template <class Real>
EFIELD_SHARED Real logarithm(Real x) {
  return std::log(x);
}

#ifdef __CUDA_ARCH__
template <>
EFIELD_SHARED float reciprocal(float x) {
  float y;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
}

template <>
EFIELD_SHARED float logarithm(float x) {
  float y;
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return 0.69314718F * y;
}
#endif

/// The field of a source of unit strength at offset d: V = potential, and E = field * d.
template <class Real>
struct UnitField {
  Real potential, field;
};

/// Coulomb's law for a uniformly charged ball. Arguments are the squared distance and squared radius.
struct PointLaw {
  /// How many terms the fast method adds into one float before it starts a new subtotal, to limit rounding.
  static constexpr int kTermsPerSum = 256;
  /// Two bound charges at distance 1/s oscillate with ω² = |kq₁q₂/μ| × binding(s) × s², where μ is their
  /// reduced mass. ω² is proportional to s to the power kRatePower.
  static constexpr double kRatePower = 3;
  static EFIELD_SHARED double binding(double s) { return s; }

  template <class Real>
  static EFIELD_SHARED UnitField<Real> outside(Real r2) {
    const Real s = inverse_root(r2);
    return {s, s * s * s};
  }

  template <class Real>
  static EFIELD_SHARED UnitField<Real> anywhere(Real r2, Real a2) {
    const Real s = inverse_root(std::fmax(r2, a2));
    return {s * (Real(1.5) - Real(0.5) * r2 * s * s), s * s * s};
  }
};

/// The law of a uniformly charged rod, whose potential is zero at one unit of length.
struct LineLaw {
  // Fewer than for PointLaw, as a logarithm can be 50 times the scale that errors are measured against.
  static constexpr int kTermsPerSum = 32;
  static constexpr double kRatePower = 2;
  static EFIELD_SHARED double binding(double /*s*/) { return 2; }

  template <class Real>
  static EFIELD_SHARED UnitField<Real> outside(Real r2) {
    return {-logarithm(r2), Real(2) * reciprocal(r2)};
  }

  template <class Real>
  static EFIELD_SHARED UnitField<Real> anywhere(Real r2, Real a2) {
    const UnitField<Real> surface = outside(std::fmax(r2, a2));
    return {surface.potential + Real(0.5) * std::fmax(a2 - r2, Real(0)) * surface.field, surface.field};
  }
};

/// Calls `work` with a PointLaw or a LineLaw.
template <class Work>
auto with_law(ForceLaw law, const Work& work) {
  return law == ForceLaw::line ? work(LineLaw{}) : work(PointLaw{});
}

inline UnitField<double> unit_field(ForceLaw law, double r2, double a2) {
  return with_law(law, [&](auto chosen) { return chosen.anywhere(r2, a2); });
}

/// Sets z to zero under the line law, which ignores it. The sums expect positions in this form.
EFIELD_SHARED Double3 project_for_law(ForceLaw law, Double3 at) {
  return {at.x, at.y, law == ForceLaw::line ? 0 : at.z};
}

}  // namespace efield
