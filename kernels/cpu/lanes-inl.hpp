// The force laws of kernels/maths.hpp for Highway vectors. Included once for each instruction set.
#if defined(EFIELD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EFIELD_LANES_INL
#undef EFIELD_LANES_INL
#else
#define EFIELD_LANES_INL
#endif

#include <hwy/highway.h>
// After highway.h, as it too is included once for each instruction set.
#include <hwy/contrib/math/math-inl.h>

#include "kernels/maths.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE hn::Vec<D> inverse_root(D d, hn::Vec<D> x) {
  // Neither doubles nor WebAssembly have an instruction for an estimate.
  if constexpr (sizeof(hn::TFromD<D>) == sizeof(double) || HWY_ARCH_WASM) {
    return hn::Div(hn::Set(d, 1), hn::Sqrt(x));
  } else {
    // The estimate has 12 good bits on x86 and as few as 8 elsewhere; each Newton step doubles them.
    constexpr int kNewtonSteps = HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3 ? 1 : 2;
    auto y = hn::ApproximateReciprocalSqrt(x);
    for (int step = 0; step < kNewtonSteps; ++step) {
      y = hn::Mul(hn::Mul(hn::Set(d, 0.5F), y), hn::NegMulAdd(hn::Mul(x, y), y, hn::Set(d, 3.0F)));
    }
    return y;
  }
}

/// PointLaw for SIMD vectors. outside() and anywhere() set `potential` and `field` to the members of
/// UnitField, multiplied by `strength`.
struct PointLawLanes {
  using Scalar = PointLaw;

  template <class D, class V>
  static HWY_INLINE V binding(D /*d*/, V s) {
    return s;
  }

  template <class D, class V>
  static HWY_INLINE void outside(D d, V r2, V strength, V& potential, V& field) {
    const V s = inverse_root(d, r2);
    potential = hn::Mul(strength, s);
    field = hn::Mul(potential, hn::Mul(s, s));
  }

  template <class D, class V>
  static HWY_INLINE void anywhere(D d, V r2, V a2, V strength, V& potential, V& field) {
    const V s = inverse_root(d, hn::Max(r2, a2));
    const V s2 = hn::Mul(s, s);
    const V surface = hn::Mul(strength, s);
    const V inside = hn::NegMulAdd(hn::Mul(hn::Set(d, 0.5F), r2), s2, hn::Set(d, 1.5F));
    potential = hn::IfThenElse(hn::Lt(r2, a2), hn::Mul(surface, inside), surface);
    field = hn::Mul(surface, s2);
  }
};

struct LineLawLanes {
  using Scalar = LineLaw;

  template <class D, class V>
  static HWY_INLINE V binding(D d, V /*s*/) {
    return hn::Set(d, 2);
  }

  template <class D, class V>
  static HWY_INLINE void outside(D d, V r2, V strength, V& potential, V& field) {
    potential = hn::Mul(hn::Neg(strength), hn::Log(d, r2));
    field = hn::Div(hn::Add(strength, strength), r2);
  }

  template <class D, class V>
  static HWY_INLINE void anywhere(D d, V r2, V a2, V strength, V& potential, V& field) {
    const V clear = hn::Max(r2, a2);
    outside(d, clear, strength, potential, field);
    potential = hn::MulAdd(hn::Mul(hn::Set(d, 0.5F), hn::Sub(clear, r2)), field, potential);
  }
};

template <class D, class V>
HWY_INLINE hn::TFromD<D> total(D d, V v) {
  return hn::GetLane(hn::SumOfLanes(d, v));
}

template <class V>
HWY_INLINE V squared_length(V x, V y, V z) {
  return hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
}

}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
