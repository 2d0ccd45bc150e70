#include "scene/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/errors.hpp"

namespace efield {
namespace {

std::optional<std::size_t> index_in(const Bodies& bodies, BodyId id) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i].id == id) return i;
  }
  return std::nullopt;
}

void insert_in_order(Body body, Bodies& bodies) {
  const auto rank = [](const Body& of) { return std::ranges::find(kBodyLists, of.list_name()); };
  std::size_t index = bodies.size();
  bodies.push_back(body);
  for (; index > 0 && rank(bodies[index - 1]) > rank(body); --index) {
    const Body later = bodies[index - 1];
    bodies.edit(index) = later;
  }
  bodies.edit(index) = std::move(body);
}

}  // namespace

ChargeId World::add(Charge charge) {
  if (charges.size() >= kMaxCharges)
    throw InputError(fmt::format("a scene holds at most {} charges", kMaxCharges));
  charge.id = ++last_id_;
  charges.push_back(std::move(charge));
  return last_id_;
}

BodyId World::add_body(Body body) {
  if (body.is_region()) {
    if (regions.size() >= kMaxRegions)
      throw InputError(fmt::format("a scene holds at most {} regions", kMaxRegions));
    body.id = ++last_body_id_;
    regions.push_back(std::move(body));
    return last_body_id_;
  }
  if (bodies.size() >= kMaxBodies)
    throw InputError(fmt::format("a scene holds at most {} bodies", kMaxBodies));
  const std::size_t most = body.is_conductor() ? kMaxConductors : kMaxDielectrics;
  if (!body.is_charged() && std::cmp_greater_equal(std::ranges::count(bodies, body.role, &Body::role), most))
    throw InputError(fmt::format("a scene holds at most {} {}", most, body.list_name()));
  body.id = ++last_body_id_;
  insert_in_order(std::move(body), bodies);
  return last_body_id_;
}

void World::replace_body(const Body& changed) {
  if (find_body(changed.id)->list_name() == changed.list_name()) {
    edit_body(changed.id) = changed;
    return;
  }
  bodies.erase_if([&](const Body& body) { return body.id == changed.id; });
  insert_in_order(changed, bodies);
}

void World::add_link(Link link) {
  if (links.size() >= kMaxLinks) throw InputError(fmt::format("a scene holds at most {} links", kMaxLinks));
  if (link.from == link.to) throw InputError("a charge cannot be linked to itself");
  if (std::ranges::none_of(links, [&](Link known) { return known.joins(link.from, link.to); }))
    links.push_back(link);
}

void World::add_wire(Wire wire) {
  if (wires.size() >= kMaxWires) throw InputError(fmt::format("a scene holds at most {} wires", kMaxWires));
  if (wire.from == wire.to) throw InputError("a conductor cannot be wired to itself");
  if (std::ranges::none_of(wires, [&](Wire known) { return known.joins(wire.from, wire.to); }))
    wires.push_back(wire);
}

void World::remove_charges(std::span<const ChargeId> sorted_ids) {
  const auto goes = [&](ChargeId id) { return std::ranges::binary_search(sorted_ids, id); };
  charges.erase_if([&](const Charge& charge) { return goes(charge.id); });
  std::erase_if(links, [&](Link link) { return goes(link.from) || goes(link.to); });
}

void World::remove_body(BodyId id) {
  (index_of_body(id) ? bodies : regions).erase_if([id](const Body& body) { return body.id == id; });
  std::erase_if(wires, [id](Wire wire) { return wire.ends_on(id); });
}

std::optional<std::size_t> World::index_of_body(BodyId id) const { return index_in(bodies, id); }

const Body* World::find_body(BodyId id) const {
  for (const Bodies* list : {&bodies, &regions}) {
    if (const auto index = index_in(*list, id)) return &(*list)[*index];
  }
  return nullptr;
}

Body& World::edit_body(BodyId id) {
  Bodies& list = index_of_body(id) ? bodies : regions;
  return list.edit(index_in(list, id).value());
}

WireEnds World::wire_ends() const {
  WireEnds ends;
  for (const Wire wire : wires)
    ends.emplace_back(index_of_body(wire.from).value(), index_of_body(wire.to).value());
  return ends;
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
