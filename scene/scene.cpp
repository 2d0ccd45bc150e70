#include "scene/scene.hpp"

#include <fmt/core.h>

#include "platform/errors.hpp"

namespace efield {

ChargeId World::add(Charge charge) {
  if (charges.size() >= kMaxCharges)
    throw InputError(fmt::format("a scene holds at most {} charges", kMaxCharges));
  charge.id = ++last_id_;
  charges.push_back(std::move(charge));
  return last_id_;
}

std::optional<std::size_t> World::index_of(ChargeId id) const {
  // Until a charge is deleted, ids count up from one.
  if (id - 1 < charges.size() && charges[id - 1].id == id) return id - 1;
  std::size_t low = 0;
  for (std::size_t high = charges.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (charges[middle].id < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low < charges.size() && charges[low].id == id) return low;
  return std::nullopt;
}

const Charge* World::find(ChargeId id) const {
  const auto index = index_of(id);
  return index ? &charges[*index] : nullptr;
}

}  // namespace efield
