#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// Charges, or one instrument, or one body.
struct Selection {
  std::vector<ChargeId> charges;  ///< In rising order.
  std::optional<std::size_t> instrument;
  std::optional<BodyId> body;

  [[nodiscard]] bool empty() const { return charges.empty() && !instrument && !body; }
  [[nodiscard]] std::optional<ChargeId> single() const {
    return charges.size() == 1 ? std::optional(charges[0]) : std::nullopt;
  }

  /// Sorts the charges and removes duplicates.
  void normalise() {
    std::ranges::sort(charges);
    charges.erase(std::ranges::unique(charges).begin(), charges.end());
  }
  /// Forgets the charges or the body that the world no longer has.
  void keep_within(const World& world) {
    std::erase_if(charges, [&](ChargeId id) { return !world.index_of(id); });
    if (body && world.find_body(*body) == nullptr) body.reset();
  }
};

}  // namespace efield
