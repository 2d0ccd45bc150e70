#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// Charges and bodies, or one instrument.
struct Selection {
  std::vector<ChargeId> charges;  ///< In rising order.
  std::optional<std::size_t> instrument;
  std::vector<BodyId> bodies;  ///< In rising order. Regions count too.

  [[nodiscard]] bool has_objects() const { return !charges.empty() || !bodies.empty(); }
  [[nodiscard]] bool empty() const { return !has_objects() && !instrument; }
  /// The charge or the body, if it is all that is selected.
  [[nodiscard]] std::optional<ChargeId> single() const {
    return charges.size() == 1 && bodies.empty() ? std::optional(charges[0]) : std::nullopt;
  }
  [[nodiscard]] std::optional<BodyId> body() const {
    return bodies.size() == 1 && charges.empty() ? std::optional(bodies[0]) : std::nullopt;
  }

  /// What is selected, up to one more than a ThingSet holds.
  [[nodiscard]] std::vector<Thing> things() const {
    std::vector<Thing> all;
    if (instrument) all.push_back(Thing::instrument(*instrument));
    for (const BodyId id : bodies) all.push_back(Thing::body(id));
    for (std::size_t i = 0; i < charges.size() && all.size() <= ThingSet::kMost; ++i)
      all.push_back(Thing::charge(charges[i]));
    return all;
  }
  [[nodiscard]] bool overlaps(const ThingSet& set) const {
    return std::ranges::any_of(set, [&](Thing thing) {
      if (thing.kind == Thing::Kind::instrument) return instrument == thing.id;
      return (thing.kind == Thing::Kind::charge && std::ranges::binary_search(charges, thing.id)) ||
             (thing.kind == Thing::Kind::body && std::ranges::binary_search(bodies, thing.id));
    });
  }
  void leave_out(const ThingSet& set) {
    if (set.empty()) return;
    std::erase_if(charges, [&](ChargeId id) { return set.has(Thing::charge(id)); });
    std::erase_if(bodies, [&](BodyId id) { return set.has(Thing::body(id)); });
    if (instrument && set.has(Thing::instrument(*instrument))) instrument.reset();
  }

  /// Sorts the ids and removes duplicates.
  void normalise() {
    for (auto* ids : {&charges, &bodies}) {
      std::ranges::sort(*ids);
      ids->erase(std::ranges::unique(*ids).begin(), ids->end());
    }
  }
  /// Forgets the charges and the bodies that the world no longer has.
  void keep_within(const World& world) {
    std::erase_if(charges, [&](ChargeId id) { return !world.index_of(id); });
    std::erase_if(bodies, [&](BodyId id) { return world.find_body(id) == nullptr; });
  }
};

}  // namespace efield
