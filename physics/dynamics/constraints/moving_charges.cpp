#include "physics/dynamics/constraints/moving_charges.hpp"

#include <algorithm>

#include "physics/conversions.hpp"
#include "physics/dynamics/constraints/body_contact.hpp"
#include "physics/dynamics/constraints/region_crossing.hpp"
#include "physics/dynamics/constraints/wall_bounces.hpp"

namespace efield {

MovingCharges::MovingCharges(const World& world, const WorldParticles& particles, double shortest_hop)
    : world_(&world),
      applied_(applied_fields(world.uniform)),
      edges_(world.regions.empty() ? nullptr : std::make_shared<const RegionEdges>(world.regions)),
      walls_(particles.system.walls),
      shortest_hop_(shortest_hop),
      particles_(particles.system.particles.begin(),
                 particles.system.particles.begin() + static_cast<std::ptrdiff_t>(particles.system.movers)),
      states_(particles_.size(), State::unlinked),
      linkages_(linkages_of(world, particles)) {
  for (const Linkage& linkage : linkages_) {
    for (const Linkage::Member& member : linkage.members) {
      if (member.inverse_mass > 0) states_[member.particle] = State::linked;
    }
  }
}

void MovingCharges::advance(const BorisStep& step) {
  for (std::size_t i = 0; i < particles_.size(); ++i) {
    if (states_[i] == State::unlinked) advance_unlinked(i, step);
  }
  for (Linkage& linkage : linkages_) advance_linked(linkage, step);
  time_ += step.length();
}

void MovingCharges::advance_unlinked(std::size_t index, const BorisStep& step) {
  const Particle& particle = particles_[index];
  const Double3 gyration = gyration_of(particle, applied_);
  const Double3 midway = step.first_kick(particle.velocity, particle.acceleration, gyration);
  const Double3 position = particle.position + step.length() * midway;
  if (!edges_ && (!walls_.holds(particle.position) || walls_.holds(position)))
    return move_to(index, position, step.second_kick(midway, particle.acceleration, gyration), step);
  Linkage lone({member_for(index, particle, 1, applied_)}, {}, world_->constants.law);
  step_through_regions(lone, step);
  lone.project_velocities();
  move_to(index, lone.members[0].position, lone.members[0].velocity, step);
}

void MovingCharges::advance_linked(Linkage& linkage, const BorisStep& step) {
  step_through_regions(linkage, step);
  const std::size_t landed_before = landings_.size();
  for (Linkage::Member& member : linkage.members) {
    if (member.inverse_mass == 0) continue;
    move_to(member.particle, member.position, member.velocity, step);
    if (has_landed(member.particle))
      member = member_for(member.particle, particles_[member.particle], 0, applied_);
  }
  if (landings_.size() > landed_before) linkage.reset_lengths();
}

void MovingCharges::step_through_regions(Linkage& linkage, const BorisStep& step) const {
  if (!edges_) return step_within_walls(linkage, step);
  // These limits let a charge get on that the fields press against an edge from both sides.
  constexpr double kLeastShare = 1e-7;
  const std::size_t most_parts = 16 * linkage.members.size();
  const double damping = world_->motion.damping;
  double left = 1;
  for (std::size_t part = 1; left > 0; ++part) {
    double share = left;
    for (Linkage::Member& member : linkage.members) {
      if (member.inverse_mass == 0) continue;
      const Particle& particle = particles_[member.particle];
      const RegionFields fields = region_fields_at(world_->regions, to_glm(member.position));
      member.acceleration = particle.acceleration + particle.charge_to_mass * plain({fields.electric, 0});
      member.gyration = gyration_of(particle, applied_) + Double3{0, 0, particle.charge_to_mass * fields.bz};
      if (part >= most_parts) continue;
      const double own = share_in_present_fields(member, left * step.length(), damping, *edges_, walls_);
      share = std::min(share, std::max(left * own, kLeastShare));
    }
    if (left - share < kLeastShare) share = left;
    step_within_walls(linkage, {share * step.length(), damping});
    left -= share;
    if (left > 0) linkage.project_velocities();
  }
}

void MovingCharges::step_within_walls(Linkage& linkage, const BorisStep& step) const {
  if (!world_->motion.walls) return linkage.step(step);
  step_between_walls(linkage, walls_, step.length(), world_->motion.damping,
                     std::min(shortest_hop_, std::abs(step.length())));
}

/// Ends the particle's step in this state, unless it lands on a conductor on the way.
void MovingCharges::move_to(std::size_t index, Double3 position, Double3 velocity, const BorisStep& step) {
  Particle& particle = particles_[index];
  const auto share =
      world_->bodies.empty() ? std::nullopt : landing_share(*world_, particle.position, position);
  if (!share) {
    particle.position = position, particle.velocity = velocity;
    return;
  }
  const Double3 place = particle.position + *share * (position - particle.position);
  landings_.push_back({particle.charge, time_ + *share * step.length(), to_glm(place),
                       to_glm(particle.velocity + *share * (velocity - particle.velocity))});
  particle = {.position = place, .strength = particle.strength, .charge = particle.charge};
  states_[index] = State::landed;
}

void MovingCharges::set_accelerations(std::span<const Double3> accelerations, const BorisStep& step) {
  for (std::size_t i = 0; i < particles_.size(); ++i) {
    if (has_landed(i)) continue;
    Particle& particle = particles_[i];
    particle.velocity = particle.velocity + step.kick_time() * (accelerations[i] - particle.acceleration);
    particle.acceleration = accelerations[i];
  }
  project_velocities();
}

void MovingCharges::project_velocities() {
  for (Linkage& linkage : linkages_) {
    for (Linkage::Member& member : linkage.members) {
      if (member.inverse_mass == 0) continue;
      member.velocity = particles_[member.particle].velocity;
      member.acceleration = particles_[member.particle].acceleration;
    }
    linkage.project_velocities();
    for (const Linkage::Member& member : linkage.members) {
      if (member.inverse_mass > 0) particles_[member.particle].velocity = member.velocity;
    }
  }
}

MovingCharges MovingCharges::after(double delay) const {
  MovingCharges later = *this;
  if (delay == 0) return later;
  later.advance({delay, world_->motion.damping});
  later.project_velocities();
  return later;
}

void MovingCharges::move_pinned(std::size_t index, Double3 position) {
  for (Linkage& linkage : linkages_) {
    const auto member = std::ranges::find(linkage.members, index, &Linkage::Member::particle);
    if (member == linkage.members.end()) continue;
    member->position = position;
    linkage.reset_lengths();
  }
}

}  // namespace efield
