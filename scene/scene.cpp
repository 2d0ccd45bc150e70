#include "scene/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/errors.hpp"

namespace efield {

ChargeId World::add(Charge charge) {
  if (charges.size() >= kMaxCharges)
    throw InputError(fmt::format("a scene holds at most {} charges", kMaxCharges));
  charge.id = ++last_id_;
  charges.push_back(std::move(charge));
  return last_id_;
}

std::size_t World::add_fixture(const Fixture& fixture) {
  if (fixtures.size() >= kMaxFixtures)
    throw InputError(fmt::format("a scene holds at most {} segments, rings and conductors", kMaxFixtures));
  if (fixture.conducting &&
      std::ranges::count_if(fixtures, &Fixture::conducting) >= std::ptrdiff_t{kMaxConductors})
    throw InputError(fmt::format("a scene holds at most {} conductors", kMaxConductors));
  const auto rank = [](const Fixture& of) {
    return std::pair(of.conducting, of.conducting || of.is_circle());
  };
  std::size_t index = fixtures.size();
  fixtures.push_back(fixture);
  for (; index > 0 && rank(fixtures[index - 1]) > rank(fixture); --index) {
    const Fixture later = fixtures[index - 1];
    fixtures.edit(index) = later;
  }
  fixtures.edit(index) = fixture;
  return index;
}

void World::add_link(Link link) {
  if (links.size() >= kMaxLinks) throw InputError(fmt::format("a scene holds at most {} links", kMaxLinks));
  if (link.from == link.to) throw InputError("a charge cannot be linked to itself");
  if (std::ranges::none_of(links, [&](Link known) { return known.joins(link.from, link.to); }))
    links.push_back(link);
}

void World::remove_charges(std::span<const ChargeId> sorted_ids) {
  const auto goes = [&](ChargeId id) { return std::ranges::binary_search(sorted_ids, id); };
  charges.erase_if([&](const Charge& charge) { return goes(charge.id); });
  std::erase_if(links, [&](Link link) { return goes(link.from) || goes(link.to); });
}

void World::remove_fixture(std::size_t index) {
  fixtures.erase_if([unwanted = &fixtures[index]](const Fixture& fixture) { return &fixture == unwanted; });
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
