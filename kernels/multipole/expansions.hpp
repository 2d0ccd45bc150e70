// The operators of the fast multipole method.
//
// Coefficients are scaled by their node's radius s, so that they fit a float at any size: a multipole's of
// degree n by s⁻ⁿ, and a local expansion's of degree n ≥ 1 by sⁿ⁻¹. A local expansion thus begins with the
// potential and the field at its centre.
#pragma once

#include "kernels/multipole/addition_theorems.hpp"

namespace efield::multipole {

/// The sphere that holds a node's charges. Its expansions are about the centre.
struct alignas(16) Sphere {
  float x, y, z, radius;
};

/// The potential and the field, in the units of the tree.
struct alignas(16) FloatSample {
  float potential, x, y, z;
};

template <class Basis>
EFIELD_SHARED Expansion<Basis> regular_at(float x, float y, float z, float scale) {
  x *= scale, y *= scale, z *= scale;
  return harmonics<Regular, Basis>(x, y, z, x * x + y * y + z * z);
}

/// P2M: adds a charge at this offset from the centre of a node.
template <class Basis>
EFIELD_SHARED void add_charge(Expansion<Basis>& multipole, float radius, float x, float y, float z,
                              float strength) {
  Expansion<Basis> term = regular_at<Basis>(x, y, z, 1 / radius);
  scale_degrees(term, strength, 1.0F);
  term.slots[0] = strength;
  multipole += term;
}

/// M2M: a child's multipole about the centre of its parent.
template <class Basis>
EFIELD_SHARED Expansion<Basis> multipole_about(Sphere parent, Sphere child, Expansion<Basis> multipole) {
  const float scale = 1 / parent.radius;
  scale_degrees(multipole, child.radius * scale, child.radius * scale);
  return combine<Theorem::convolution>(
      regular_at<Basis>(child.x - parent.x, child.y - parent.y, child.z - parent.z, scale), multipole);
}

/// Where a target node lies as seen from a source node.
template <class Real>
struct Separation {
  Real x, y, z;  ///< A unit vector.
  Real inverse_distance;
  Real potential;  ///< Of a unit source at that distance.
};

/// M2L: adds a distant multipole to a local expansion. It adds nothing if all of `apart` is zero.
template <class Basis, class Real>
EFIELD_SHARED void add_multipole(Expansion<Basis, Real>& local, float target_radius,
                                 const Separation<Real>& apart, const Real& source_radius,
                                 Expansion<Basis, Real> multipole) {
  const Real &inverse = apart.inverse_distance, source_ratio = source_radius * inverse;
  scale_degrees(multipole, source_ratio, source_ratio);
  auto irregular = harmonics<Irregular, Basis>(apart.x, apart.y, apart.z, 1.0F);
  if constexpr (kIsLineLaw<Basis>) irregular.slots[0] = apart.potential;
  Expansion<Basis, Real> term = combine<Theorem::correlation>(multipole, irregular);
  if constexpr (!kIsLineLaw<Basis>) term.slots[0] *= inverse;
  scale_degrees<Basis, Real>(term, kIsLineLaw<Basis> ? inverse : inverse * inverse, target_radius * inverse);
  local += term;
}

/// A local expansion up to `kDegree` about a point at this offset from its centre, still scaled by `radius`.
template <int kDegree, class Basis>
EFIELD_SHARED Expansion<Basis> shifted_local(Expansion<Basis> local, float radius, float x, float y,
                                             float z) {
  const float potential = local.slots[0];
  local.slots[0] = 0;
  auto shifted =
      combine<Theorem::correlation, Basis, kDegree>(regular_at<Basis>(x, y, z, -1 / radius), local);
  shifted.slots[0] = potential + radius * shifted.slots[0];
  return shifted;
}

/// L2L: a parent's local expansion about the centre of its child.
template <class Basis>
EFIELD_SHARED Expansion<Basis> local_about(Sphere child, Sphere parent, const Expansion<Basis>& local) {
  auto shifted = shifted_local<Basis::kOrder>(local, parent.radius, child.x - parent.x, child.y - parent.y,
                                              child.z - parent.z);
  scale_degrees(shifted, 1.0F, child.radius / parent.radius);
  return shifted;
}

/// L2P: the value of a local expansion at this offset from its centre.
template <class Basis>
EFIELD_SHARED FloatSample evaluate(const Expansion<Basis>& local, float radius, float x, float y, float z) {
  const Expansion<Basis> here = shifted_local<1>(local, radius, x, y, z);
  constexpr int kAcross = slot_of<Basis>(1, 1);
  return {here.slots[0], here.slots[kAcross], here.slots[kAcross + 1],
          Basis::kDimensions == 3 ? here.slots[1] : 0};
}

}  // namespace efield::multipole
