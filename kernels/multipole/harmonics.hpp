// Solid harmonics, in the notation of Dehnen (Comput. Astrophys. Cosmol. 1, 2014): the regular R and the
// irregular I of degree n and order m, with 1/|x − y| = Σ conj(R(y)) I(x). Under the line law the powers of
// x + iy take their place, and obey the same addition theorems.
//
// All loops here are unrolled at compile time, so that a whole expansion can stay in registers. `Real` is a
// float, or a SIMD vector of them.
#pragma once

#include <utility>

#include "kernels/multipole/basis.hpp"

namespace efield::multipole {

/// Where the real part of harmonic (n, m ≥ 0) is stored. Its imaginary part follows, unless m is zero.
template <class Basis>
constexpr int slot_of(int n, int m) {
  int slot = 0;
  for (int k = 0; k <= n; ++k) {
    for (int l = 0; l <= k && (k < n || l < m); ++l) slot += Basis::has(k, l) ? (l == 0 ? 1 : 2) : 0;
  }
  return slot;
}

template <class Basis>
inline constexpr int kSlots = slot_of<Basis>(Basis::kOrder + 1, 0);

/// One coefficient for each harmonic with m ≥ 0. The others follow from X(n, −m) = (−1)ᵐ conj(X(n, m)).
template <class Basis, class Real = float>
struct Expansion {
  Real slots[kSlots<Basis>] = {};
};

template <class Basis, int kIndex, class Visit>
EFIELD_SHARED void visit_harmonic(const Visit& visit) {
  constexpr int kN = kIndex / (Basis::kOrder + 1), kM = kIndex % (Basis::kOrder + 1);
  if constexpr (Basis::has(kN, kM))
    visit(std::integral_constant<int, kN>(), std::integral_constant<int, kM>());
}

template <class Basis, class Visit, int... kIndices>
EFIELD_SHARED void visit_harmonics(const Visit& visit, std::integer_sequence<int, kIndices...> /*indices*/) {
  (visit_harmonic<Basis, kIndices>(visit), ...);
}

/// Calls `visit` with the n and m ≥ 0 of each harmonic as compile-time constants, in rising order of n.
template <class Basis, class Visit>
EFIELD_SHARED void for_each_harmonic(const Visit& visit) {
  visit_harmonics<Basis>(visit, std::make_integer_sequence<int, (Basis::kOrder + 1) * (Basis::kOrder + 1)>());
}

/// The factors of the recurrences that give each harmonic from those of lower degree:
/// X(n, n) = diagonal (x + iy) X(n−1, n−1), and X(n, m) = first z X(n−1, m) − second r² X(n−2, m).
struct Recurrence {
  float diagonal, first, second;
};

struct Regular {
  template <class Basis>
  static constexpr Recurrence factors(float n, float m) {
    const float share = n == m ? 0 : 1 / (n * n - m * m);
    return {1 / (kIsLineLaw<Basis> ? n : 2 * n), (2 * n - 1) * share, share};
  }
};

/// For r = 1.
struct Irregular {
  template <class Basis>
  static constexpr Recurrence factors(float n, float m) {
    return {kIsLineLaw<Basis> ? (n == 1 ? 2 : n - 1) : 2 * n - 1, 2 * n - 1, (n - 1) * (n - 1) - m * m};
  }
};

/// All harmonics of one `Kind` at (x, y, z), where r² is `r2`. That of degree zero is one.
template <class Kind, class Basis, class Real, class Square>
EFIELD_SHARED Expansion<Basis, Real> harmonics(const Real& x, const Real& y, const Real& z,
                                               const Square& r2) {
  Expansion<Basis, Real> result;
  Real* const slots = result.slots;
  for_each_harmonic<Basis>([&](auto degree, auto order) {
    constexpr int kN = decltype(degree)::value, kM = decltype(order)::value, kSlot = slot_of<Basis>(kN, kM);
    if constexpr (kN == 0) {
      slots[0] = Real{} + 1.0F;
    } else if constexpr (kN == kM) {
      constexpr float kFactor = Kind::template factors<Basis>(kN, kM).diagonal;
      constexpr int kBelow = slot_of<Basis>(kN - 1, kM - 1);
      slots[kSlot] = kFactor * (kN == 1 ? x : x * slots[kBelow] - y * slots[kBelow + 1]);
      slots[kSlot + 1] = kFactor * (kN == 1 ? y : x * slots[kBelow + 1] + y * slots[kBelow]);
    } else {
      constexpr Recurrence kFactors = Kind::template factors<Basis>(kN, kM);
      constexpr int kBelow = slot_of<Basis>(kN - 1, kM), kTwoBelow = slot_of<Basis>(kN - 2, kM);
      const auto recur = [&](int part) {
        Real& value = slots[kSlot + part];
        value = -value;  // the compiler may drop the addition of −0, but not that of +0
        if constexpr (Basis::has(kN - 1, kM)) value += kFactors.first * z * slots[kBelow + part];
        if constexpr (Basis::has(kN - 2, kM)) value -= kFactors.second * r2 * slots[kTwoBelow + part];
      };
      recur(0);
      if constexpr (kM > 0) recur(1);
    }
  });
  return result;
}

/// Multiplies the coefficients of each degree n ≥ 1 by first × ratioⁿ⁻¹.
template <class Basis, class Real>
EFIELD_SHARED void scale_degrees(Expansion<Basis, Real>& expansion, const Real& first, const Real& ratio) {
  Real factor = first;
  for_each_harmonic<Basis>([&](auto degree, auto order) {
    constexpr int kN = decltype(degree)::value, kM = decltype(order)::value, kSlot = slot_of<Basis>(kN, kM);
    if constexpr (kN > 0) expansion.slots[kSlot] *= factor;
    if constexpr (kM > 0) expansion.slots[kSlot + 1] *= factor;
    if constexpr (kN > 0 && kM == kN) factor *= ratio;
  });
}

template <class Basis, class Real, int... kIndices>
EFIELD_SHARED void add_slots(Expansion<Basis, Real>& sum, const Expansion<Basis, Real>& term,
                             std::integer_sequence<int, kIndices...> /*indices*/) {
  ((sum.slots[kIndices] += term.slots[kIndices]), ...);
}

template <class Basis, class Real>
EFIELD_SHARED void operator+=(Expansion<Basis, Real>& sum, const Expansion<Basis, Real>& term) {
  add_slots(sum, term, std::make_integer_sequence<int, kSlots<Basis>>());
}

}  // namespace efield::multipole
