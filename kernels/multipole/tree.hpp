// The tree's arrays, and the work on one node that both back ends share.
//
// That work is done by a `Team`: a warp on CUDA, and one thread on the CPU. It has `kSize` members, each with
// a `rank()`, and `sum()` and `largest()` combine one value from each.
#pragma once

#include <cfloat>
#include <cstddef>

#include "kernels/multipole/tree_frame.hpp"
#include "kernels/multipole/z_order.hpp"
#include "kernels/sources.hpp"

namespace efield::multipole {

struct BoundingBox {
  float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};

  EFIELD_SHARED void include(const BoundingBox& other) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = other.low[axis] < low[axis] ? other.low[axis] : low[axis];
      high[axis] = other.high[axis] > high[axis] ? other.high[axis] : high[axis];
    }
  }

  template <class Team>
  EFIELD_SHARED void include_team(Team team) {
    for (int axis = 0; axis < 3; ++axis)
      low[axis] = -team.largest(-low[axis]), high[axis] = team.largest(high[axis]);
  }

  /// A sphere of no radius.
  [[nodiscard]] EFIELD_SHARED Sphere centre() const {
    return {0.5F * (low[0] + high[0]), 0.5F * (low[1] + high[1]), 0.5F * (low[2] + high[2]), 0};
  }
};

/// Four slots of an expansion, which the device loads in one instruction.
struct alignas(16) SlotGroup {
  float slots[4];
};

template <class Basis>
inline constexpr int kSlotGroups = (kSlots<Basis> + 3) / 4;

/// One expansion for each node of a level, stored group by group so that neighbouring nodes load together.
struct ExpansionArray {
  SlotGroup* groups;
  std::size_t count;

  template <class Basis>
  [[nodiscard]] EFIELD_SHARED Expansion<Basis> get(int node) const {
    Expansion<Basis> expansion;
    SlotGroup group{};
    EFIELD_UNROLL
    for (int slot = 0; slot < kSlots<Basis>; ++slot) {
      if (slot % 4 == 0) group = groups[slot / 4 * count + node];
      expansion.slots[slot] = group.slots[slot % 4];
    }
    return expansion;
  }

  template <class Basis>
  EFIELD_SHARED void set(int node, const Expansion<Basis>& expansion) const {
    SlotGroup group{};
    EFIELD_UNROLL
    for (int slot = 0; slot < kSlots<Basis>; ++slot) {
      group.slots[slot % 4] = expansion.slots[slot];
      if (slot % 4 == 3 || slot + 1 == kSlots<Basis>) groups[slot / 4 * count + node] = group;
    }
  }

  /// Stores the sum of the team's expansions.
  template <class Basis, class Team>
  EFIELD_SHARED void set_to_sum(int node, Expansion<Basis> share, Team team) const {
    EFIELD_UNROLL
    for (int slot = 0; slot < kSlots<Basis>; ++slot) share.slots[slot] = team.sum(share.slots[slot]);
    if (team.rank() == 0) set(node, share);
  }
};

inline std::size_t slot_groups_for(Geometry geometry) {
  return with_basis(geometry, []<class Basis>(Basis /*basis*/) { return kSlotGroups<Basis>; });
}

struct TreeLevel {
  int count;
  /// Each node's first child, or each leaf's first charge. One more entry ends the last node.
  int* first;
  int* parent;
  Sphere* spheres;
  BoundingBox* boxes;
  ExpansionArray multipoles, locals;
  /// The sum of charge_in_units() over the nodes. It is an integer, so that the order of adding does not
  /// matter.
  unsigned long long* total_charge;

  static constexpr float kUnitsPerCharge = 0x1p36F;
  [[nodiscard]] EFIELD_SHARED float charge_of(int node) const {
    return std::fabs(multipoles.groups[node].slots[0]);
  }
  [[nodiscard]] EFIELD_SHARED unsigned long long charge_in_units(int node) const {
    return static_cast<unsigned long long>(kUnitsPerCharge * charge_of(node));
  }
  /// A node with a larger charge_of() is strong.
  [[nodiscard]] EFIELD_SHARED float strong_charge() const {
    return 5 * static_cast<float>(*total_charge) / kUnitsPerCharge / static_cast<float>(count);
  }
};

/// The charges in Z order. Their coordinates are offsets from the centre of their leaf, so a float resolves
/// close pairs wherever they are.
struct LeafCharges {
  float *x, *y, *z, *strength;
};

/// Points into the memory of one back end.
struct Tree {
  TreeFrame frame;
  ZOrder order;
  int count;
  PointSource* sorted;  ///< In Z order, and in the frame's units.
  int* index;           ///< Where each of these came from.
  LeafCharges charges;
  TreeLevel levels[kMostLevels];
  FloatSample* results;  ///< In the order in which the charges came.

  EFIELD_SHARED void set_sorted(int i, const PointSource& source) const {
    sorted[i] = {frame.place(source.position), frame.per_strength * source.strength};
  }
};

EFIELD_SHARED float length_of(float x, float y, float z) { return std::sqrt(x * x + y * y + z * z); }

/// Fills in a leaf's charges, bounds and multipole.
template <class Basis, class Team>
EFIELD_SHARED void summarise_leaf(const Tree& tree, int leaf, Team team) {
  const TreeLevel& level = tree.levels[0];
  const LeafCharges& charges = tree.charges;
  const int first = level.first[leaf] + team.rank(), end = level.first[leaf + 1];
  BoundingBox box;
  for (int i = first; i < end; i += Team::kSize) {
    const Double3 at = tree.sorted[i].position;
    const auto x = static_cast<float>(at.x), y = static_cast<float>(at.y), z = static_cast<float>(at.z);
    box.include({{x, y, z}, {x, y, z}});
  }
  box.include_team(team);
  Sphere sphere = box.centre();
  float radius2 = 1e-24F;  // expansions are scaled by the radius, so it must not be zero
  for (int i = first; i < end; i += Team::kSize) {
    const PointSource source = tree.sorted[i];
    const float x = charges.x[i] = static_cast<float>(source.position.x - sphere.x);
    const float y = charges.y[i] = static_cast<float>(source.position.y - sphere.y);
    const float z = charges.z[i] = static_cast<float>(source.position.z - sphere.z);
    charges.strength[i] = static_cast<float>(source.strength);
    radius2 = x * x + y * y + z * z > radius2 ? x * x + y * y + z * z : radius2;
  }
  sphere.radius = std::sqrt(team.largest(radius2));
  Expansion<Basis> multipole;
  for (int i = first; i < end; i += Team::kSize)
    add_charge(multipole, sphere.radius, charges.x[i], charges.y[i], charges.z[i], charges.strength[i]);
  level.multipoles.set_to_sum(leaf, multipole, team);
  if (team.rank() == 0) level.spheres[leaf] = sphere, level.boxes[leaf] = box;
}

/// Fills in a node's bounds and multipole from those of its children.
template <class Basis, class Team>
EFIELD_SHARED void summarise_parent(const TreeLevel& level, const TreeLevel& below, int node, Team team) {
  const int first = level.first[node] + team.rank(), end = level.first[node + 1];
  BoundingBox box;
  for (int child = first; child < end; child += Team::kSize) {
    box.include(below.boxes[child]);
    below.parent[child] = node;
  }
  box.include_team(team);
  Sphere sphere = box.centre();
  for (int child = first; child < end; child += Team::kSize) {
    const Sphere inner = below.spheres[child];
    sphere.radius = std::fmax(
        sphere.radius, inner.radius + length_of(inner.x - sphere.x, inner.y - sphere.y, inner.z - sphere.z));
  }
  const float rounding = 1e-12F + FLT_EPSILON * length_of(sphere.x, sphere.y, sphere.z);  // of the box
  const float to_corner =
      0.5F * length_of(box.high[0] - box.low[0], box.high[1] - box.low[1], box.high[2] - box.low[2]);
  sphere.radius = std::fmin(team.largest(sphere.radius), to_corner + rounding);
  Expansion<Basis> multipole;
  for (int child = first; child < end; child += Team::kSize)
    multipole += multipole_about(sphere, below.spheres[child], below.multipoles.get<Basis>(child));
  level.multipoles.set_to_sum(node, multipole, team);
  if (team.rank() == 0) level.spheres[node] = sphere, level.boxes[node] = box;
}

/// Adds the parent's local expansion to a node's own. Children of the root have none to add.
template <class Basis>
EFIELD_SHARED void inherit_local(const TreeLevel& level, const TreeLevel& above, int node) {
  const int parent = level.parent[node];
  Expansion<Basis> local =
      local_about(level.spheres[node], above.spheres[parent], above.locals.get<Basis>(parent));
  local += level.locals.get<Basis>(node);
  level.locals.set(node, local);
}

/// What the sum is to give. For potentials, the loops over near leaves leave out a charge's own leaf.
enum class Output { fields, fields_and_potentials };

/// Writes the result for charge `i` of a leaf, given its sum over the near leaves.
template <class Basis>
EFIELD_SHARED void finish_charge(const Tree& tree, int leaf, const Expansion<Basis>& local, int i,
                                 FloatSample sum, Output output) {
  const TreeLevel& level = tree.levels[0];
  const LeafCharges& charges = tree.charges;
  const float x = charges.x[i], y = charges.y[i], z = charges.z[i];
  // A charge makes no field at its own centre, but its potential there may dwarf the others'.
  for (int j = level.first[leaf]; output == Output::fields_and_potentials && j < level.first[leaf + 1]; ++j) {
    if (j == i) continue;
    const float dx = x - charges.x[j], dy = y - charges.y[j], dz = z - charges.z[j];
    const UnitField<float> unit =
        Basis::Law::anywhere(dx * dx + dy * dy + dz * dz, tree.frame.ball_radius * tree.frame.ball_radius);
    const float field = charges.strength[j] * unit.field;
    sum = {sum.potential + charges.strength[j] * unit.potential, sum.x + field * dx, sum.y + field * dy,
           sum.z + field * dz};
  }
  const FloatSample far = evaluate(local, level.spheres[leaf].radius, x, y, z);
  tree.results[tree.index[i]] = {sum.potential + far.potential, sum.x + far.x, sum.y + far.y, sum.z + far.z};
}

}  // namespace efield::multipole
