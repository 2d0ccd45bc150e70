#include "kernels/multipole/cpu/interactions.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/multipole/cpu/passes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/multipole/cpu/interactions.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

using namespace multipole;

// The shared operators keep their values in arrays, which Highway's vectors may not be, so they get the
// compiler's own vectors.
#if HWY_COMPILER_MSVC || HWY_TARGET == HWY_SCALAR
constexpr int kLanes = 1;
using Floats = float;
#else
constexpr int kLanes = HWY_HAVE_SCALABLE ? 4 : HWY_MIN(16, HWY_LANES(float));
using Floats = float __attribute__((vector_size(kLanes * sizeof(float))));
#endif
using Tag = hn::FixedTag<float, kLanes>;
using Vector = hn::Vec<Tag>;

template <class Basis>
using LawLanes = std::conditional_t<kIsLineLaw<Basis>, LineLawLanes, PointLawLanes>;

HWY_INLINE void convert(Vector from, Floats& to) { hn::StoreU(from, Tag(), reinterpret_cast<float*>(&to)); }

/// Nodes with which a target may interact, one in each lane.
template <class Basis>
struct Candidates {
  using Lanes = std::array<float, kLanes>;
  Lanes x{}, y{}, z{}, radius{};
  std::array<Lanes, kSlots<Basis>> multipole{};
  std::array<int, kLanes> node{};
  int count = 0;
};

template <class Basis>
std::vector<Candidates<Basis>> children_of(const std::vector<int>& parents, const TreeLevel& above,
                                           const TreeLevel& level) {
  std::size_t total = 0;
  for (const int parent : parents) total += above.first[parent + 1] - above.first[parent];
  std::vector<Candidates<Basis>> batches((total + kLanes - 1) / kLanes);
  std::size_t next = 0;
  for (const int parent : parents) {
    for (int node = above.first[parent]; node < above.first[parent + 1]; ++node) {
      Candidates<Basis>& batch = batches[next++ / kLanes];
      const int lane = batch.count++;
      const Sphere sphere = level.spheres[node];
      batch.x[lane] = sphere.x, batch.y[lane] = sphere.y, batch.z[lane] = sphere.z;
      batch.radius[lane] = sphere.radius, batch.node[lane] = node;
      const Expansion<Basis> multipole = level.multipoles.get<Basis>(node);
      for (int slot = 0; slot < kSlots<Basis>; ++slot) batch.multipole[slot][lane] = multipole.slots[slot];
    }
  }
  return batches;
}

/// The local expansion due to the candidates that are far from `node`. The others are added to `near`.
template <class Basis>
HWY_FLATTEN Expansion<Basis> sum_far(const TreeFrame& frame, const TreeLevel& level, int node,
                                     const std::vector<Candidates<Basis>>& batches, std::vector<int>& near) {
  const Tag d;
  const Sphere target = level.spheres[node];
  const float strong = level.strong_charge();
  const bool is_strong = level.charge_of(node) > strong;
  Expansion<Basis, Floats> local;
  for (const Candidates<Basis>& batch : batches) {
    const Vector x = hn::Sub(hn::Set(d, target.x), hn::LoadU(d, batch.x.data()));
    const Vector y = hn::Sub(hn::Set(d, target.y), hn::LoadU(d, batch.y.data()));
    const Vector z = hn::Sub(hn::Set(d, target.z), hn::LoadU(d, batch.z.data()));
    const Vector r2 = squared_length(x, y, z);
    std::array<float, kLanes> least2;
    for (int lane = 0; lane < kLanes; ++lane)
      least2[lane] = frame.far_distance2(target.radius, batch.radius[lane],
                                         is_strong || std::fabs(batch.multipole[0][lane]) > strong);
    const auto in_use = hn::FirstN(d, batch.count);
    const auto is_far = hn::And(in_use, hn::Gt(r2, hn::LoadU(d, least2.data())));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, hn::AndNot(is_far, in_use), bits.data());
    for (unsigned lanes = bits[0] | bits[1] << 8; lanes != 0; lanes &= lanes - 1)
      near.push_back(batch.node[std::countr_zero(lanes)]);
    if (hn::AllFalse(d, is_far)) continue;

    const Vector inverse = hn::IfThenElseZero(is_far, inverse_root(d, r2));
    Separation<Floats> apart{};
    convert(hn::Mul(x, inverse), apart.x), convert(hn::Mul(y, inverse), apart.y);
    convert(hn::Mul(z, inverse), apart.z), convert(inverse, apart.inverse_distance);
    if constexpr (kIsLineLaw<Basis>)
      convert(hn::IfThenElseZero(is_far, hn::Neg(hn::Log(d, r2))), apart.potential);
    Floats radius;
    Expansion<Basis, Floats> multipole;
    std::memcpy(&radius, batch.radius.data(), sizeof radius);
    for (int slot = 0; slot < kSlots<Basis>; ++slot)
      std::memcpy(&multipole.slots[slot], batch.multipole[slot].data(), sizeof(Floats));
    add_multipole(local, target.radius, apart, radius, multipole);
  }
  Expansion<Basis> sum;
  for (int slot = 0; slot < kSlots<Basis>; ++slot)
    sum.slots[slot] = total(d, hn::LoadU(d, reinterpret_cast<const float*>(&local.slots[slot])));
  return sum;
}

/// The charges of near leaves, as offsets from the centre of the target leaf. Few enough to stay in the
/// cache.
struct NearCharges {
  static constexpr int kCapacity = 1024;
  alignas(64) std::array<float, kCapacity + kColumnSlack> x, y, z, strength;
  int count = 0;

  void add(const Tree& tree, int leaf, Sphere target) {
    const Tag d;
    const Sphere source = tree.levels[0].spheres[leaf];
    const int first = tree.levels[0].first[leaf], size = tree.levels[0].first[leaf + 1] - first;
    const auto copy = [&](const float* from, float shift, float* to) HWY_ATTR {
      for (int i = 0; i < kLeafCapacity; i += kLanes)
        hn::StoreU(hn::Add(hn::LoadU(d, from + first + i), hn::Set(d, shift)), d, to + count + i);
    };
    copy(tree.charges.x, source.x - target.x, x.data());
    copy(tree.charges.y, source.y - target.y, y.data());
    copy(tree.charges.z, source.z - target.z, z.data());
    copy(tree.charges.strength, 0, strength.data());
    count += size;
  }

  /// Fills the last vector with charges of no strength.
  void pad() {
    for (auto* column : {&x, &y, &z, &strength}) hn::StoreU(hn::Zero(Tag()), Tag(), column->data() + count);
  }
};

/// Adds the field of `sources` at `count` charges, from `first` on, to `sums`.
template <class Basis, Output kOutput>
void add_near(const Tree& tree, const NearCharges& sources, int first, int count, FloatSample* sums) {
  const Tag d;
  const Vector a2 = hn::Set(d, tree.frame.ball_radius * tree.frame.ball_radius);
  for (int i = 0; i < count; ++i) {
    const Vector x = hn::Set(d, tree.charges.x[first + i]), y = hn::Set(d, tree.charges.y[first + i]),
                 z = hn::Set(d, tree.charges.z[first + i]);
    Vector v = hn::Zero(d), ex = v, ey = v, ez = v;
    for (int j = 0; j < sources.count; j += kLanes) {
      const Vector dx = hn::Sub(x, hn::Load(d, &sources.x[j])), dy = hn::Sub(y, hn::Load(d, &sources.y[j]));
      const Vector dz = hn::Sub(z, hn::Load(d, &sources.z[j]));
      const Vector r2 =
          Basis::kDimensions == 3 ? squared_length(dx, dy, dz) : hn::MulAdd(dx, dx, hn::Mul(dy, dy));
      Vector potential, field;
      LawLanes<Basis>::anywhere(d, r2, a2, hn::Load(d, &sources.strength[j]), potential, field);
      if constexpr (kOutput == Output::fields_and_potentials) v = hn::Add(v, potential);
      ex = hn::MulAdd(field, dx, ex), ey = hn::MulAdd(field, dy, ey);
      if constexpr (Basis::kDimensions == 3) ez = hn::MulAdd(field, dz, ez);
    }
    if constexpr (kOutput == Output::fields_and_potentials) sums[i].potential += total(d, v);
    sums[i].x += total(d, ex), sums[i].y += total(d, ey);
    if constexpr (Basis::kDimensions == 3) sums[i].z += total(d, ez);
  }
}

template <class Basis>
void sum_leaf(const Tree& tree, int leaf, const std::vector<int>& near, Output output) {
  const TreeLevel& leaves = tree.levels[0];
  std::array<FloatSample, kLeafCapacity> sums{};
  NearCharges sources;
  const auto add_sources = [&]() HWY_ATTR {
    sources.pad();
    (output == Output::fields
         ? add_near<Basis, Output::fields>
         : add_near<Basis, Output::fields_and_potentials>)(tree, sources, leaves.first[leaf],
                                                           leaves.first[leaf + 1] - leaves.first[leaf],
                                                           sums.data());
    sources.count = 0;
  };
  for (const int other : near) {
    if (other != leaf || output == Output::fields) sources.add(tree, other, leaves.spheres[leaf]);
    if (sources.count > NearCharges::kCapacity - kLeafCapacity) add_sources();
  }
  add_sources();
  finish_leaf(tree, leaf, sums.data(), output);
}

template <class Basis>
void sum_children_with(const Tree& tree, int depth, int parent, const std::vector<int>& near_parent,
                       NearLists& near, Output output) {
  const TreeLevel &level = tree.levels[depth], &above = tree.levels[depth + 1];
  const auto candidates = children_of<Basis>(near_parent, above, level);
  std::vector<int> list;
  for (int node = above.first[parent]; node < above.first[parent + 1]; ++node) {
    list.clear();
    level.locals.set(node, sum_far(tree.frame, level, node, candidates, list));
    inherit_from_parent(tree, depth, node);
    if (depth == 0) {
      sum_leaf<Basis>(tree, node, list, output);
    } else {
      near[node] = list;
    }
  }
}

void sum_children_by_basis(const Tree& tree, int depth, int parent, const std::vector<int>& near_parent,
                           NearLists& near, Output output) {
  with_basis(tree.frame.geometry, []<class Basis>(Basis /*basis*/) { return &sum_children_with<Basis>; })(
      tree, depth, parent, near_parent, near, output);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_children_by_basis);

void multipole::sum_children(const Tree& tree, int depth, int parent, const std::vector<int>& near_parent,
                             NearLists& near, Output output) {
  HWY_DYNAMIC_DISPATCH(sum_children_by_basis)(tree, depth, parent, near_parent, near, output);
}

}  // namespace efield
#endif
