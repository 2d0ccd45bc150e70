// The two sums over harmonics by which expansions are translated. Each is a list of real products, which the
// compiler works out and unrolls.
#pragma once

#include <array>

#include "kernels/multipole/harmonics.hpp"

namespace efield::multipole {

enum class Theorem {
  convolution,  ///< out(n, m) = Σ a(k, l) b(n − k, m − l)
  correlation,  ///< out(n, m) = Σ conj(a(k, l)) b(n + k, m + l)
};

/// out[slot] += weight × a[first] × b[second]
struct Product {
  int slot, first, second, weight;
};

/// A coefficient of any order m, as signs on the real and imaginary parts that are stored from `slot` on.
struct StoredCoefficient {
  int slot, real, imaginary;
};

template <class Basis>
constexpr StoredCoefficient stored_coefficient(int n, int m) {
  if (m >= 0) return {slot_of<Basis>(n, m), 1, m == 0 ? 0 : 1};
  const int sign = m % 2 == 0 ? 1 : -1;
  return {slot_of<Basis>(n, -m), sign, -sign};
}

/// Calls `add` with each product that makes up out(n, m).
template <class Basis, class Add>
constexpr void list_products(Theorem theorem, int n, int m, const Add& add) {
  const int direction = theorem == Theorem::correlation ? 1 : -1;
  const int slot = slot_of<Basis>(n, m);
  for (int k = 0; k <= Basis::kOrder && n + direction * k <= Basis::kOrder; ++k) {
    // Where m is zero the sum is real, and the terms of ±l are equal.
    for (int l = m == 0 ? 0 : -k; l <= k; ++l) {
      if (!Basis::has(k, l) || !Basis::has(n + direction * k, m + direction * l)) continue;
      const int weight = m == 0 && l > 0 && Basis::has(k, -l) ? 2 : 1;
      const StoredCoefficient a = stored_coefficient<Basis>(k, l);
      const StoredCoefficient b = stored_coefficient<Basis>(n + direction * k, m + direction * l);
      const int a_imaginary = -direction * a.imaginary;
      add({slot, a.slot, b.slot, weight * a.real * b.real});
      add({slot, a.slot + 1, b.slot + 1, -weight * a_imaginary * b.imaginary});
      if (m == 0) continue;
      add({slot + 1, a.slot, b.slot + 1, a.real * b.imaginary});
      add({slot + 1, a.slot + 1, b.slot, a_imaginary * b.real});
    }
  }
}

struct ProductList {
  std::array<Product, 2048> products{};
  int count = 0;
};

template <class Basis, Theorem kTheorem, int kDegree>
inline constexpr ProductList kProducts = [] {
  ProductList list;
  for (int n = 0; n <= kDegree; ++n) {
    for (int m = 0; m <= n; ++m) {
      if (!Basis::has(n, m)) continue;
      list_products<Basis>(kTheorem, n, m, [&](Product product) {
        if (product.weight != 0) list.products[list.count++] = product;
      });
    }
  }
  return list;
}();

/// Forces a value to be worked out at compile time, so that the device needs no copy of the list.
template <int kValue>
inline constexpr int kConstant = kValue;

template <const ProductList& kList, class Real, int... kIndices>
EFIELD_SHARED void add_products(Real* out, const Real* a, const Real* b,
                                std::integer_sequence<int, kIndices...> /*indices*/) {
  // An initialiser list, because compilers limit the length of a fold expression.
  [[maybe_unused]] const bool added[] = {(out[kConstant<kList.products[kIndices].slot>] +=
                                          static_cast<float>(kConstant<kList.products[kIndices].weight>) *
                                          a[kConstant<kList.products[kIndices].first>] *
                                          b[kConstant<kList.products[kIndices].second>],
                                          true)...};
}

/// The coefficients of the sum up to degree `kDegree`. The rest are zero.
template <Theorem kTheorem, class Basis, int kDegree = Basis::kOrder, class Real>
EFIELD_SHARED Expansion<Basis, Real> combine(const Expansion<Basis, Real>& a,
                                             const Expansion<Basis, Real>& b) {
  Expansion<Basis, Real> out;
  add_products<kProducts<Basis, kTheorem, kDegree>>(
      out.slots, a.slots, b.slots,
      std::make_integer_sequence<int, kProducts<Basis, kTheorem, kDegree>.count>());
  return out;
}

}  // namespace efield::multipole
