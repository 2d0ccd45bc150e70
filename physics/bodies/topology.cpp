#include "physics/bodies/topology.hpp"

#include <algorithm>
#include <numeric>

#include "physics/bodies/contact.hpp"

namespace efield {

BodyTopology::BodyTopology(const World& world)
    : first_conductor_(world.bodies.size() - std::ranges::count_if(world.bodies, &Body::is_conductor)),
      places_(world.bodies.size()) {
  find_groups(world);
  find_parents(world.bodies);
}

void BodyTopology::find_groups(const World& world) {
  std::vector<std::size_t> first_member(places_.size());
  std::iota(first_member.begin(), first_member.end(), 0);
  const auto join = [&](std::size_t a, std::size_t b) {
    const std::size_t kept = std::min(first_member[a], first_member[b]),
                      dropped = std::max(first_member[a], first_member[b]);
    std::ranges::replace(first_member, dropped, kept);
  };
  for (const auto& [from, to] : world.wire_ends()) join(from, to);
  for (std::size_t i = first_conductor_; i < places_.size(); ++i) {
    for (std::size_t j = first_conductor_; j < i; ++j) {
      if (contact_between(world.bodies[i], world.bodies[j], world.constants.law) != Contact::touching)
        continue;
      join(i, j);
      places_[i].touches = places_[j].touches = true;
    }
  }
  for (std::size_t i = first_conductor_; i < places_.size(); ++i) {
    if (world.bodies[i].shape.is<Plane>()) plane_ = i;
    places_[i].group = first_member[i] == i ? groups_.size() : places_[first_member[i]].group;
    if (first_member[i] == i) groups_.emplace_back();
    groups_[places_[i].group].push_back(i);
  }
}

void BodyTopology::find_parents(const Bodies& bodies) {
  std::vector<std::vector<std::size_t>> around(places_.size());
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (std::size_t j = first_conductor_; j < places_.size(); ++j) {
      if (j != i && come_within(bodies[i], bodies[j], 0) && lies_within(bodies[i], bodies[j]))
        around[i].push_back(j);
    }
    places_[i].depth = around[i].size();
  }
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (!around[i].empty())
      places_[i].parent = std::ranges::max(around[i], {}, [&](std::size_t j) { return places_[j].depth; });
  }
}

}  // namespace efield
