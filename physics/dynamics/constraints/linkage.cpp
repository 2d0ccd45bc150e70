#include "physics/dynamics/constraints/linkage.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "physics/conversions.hpp"
#include "platform/errors.hpp"

namespace efield {
namespace {

bool is_held(const Linkage::Member& member) { return member.contact.x != 0 || member.contact.y != 0; }

/// The magnetic force on a particle that slides along a wall is normal to the wall, which takes it up.
Double3 turning_of(const Linkage::Member& member) { return is_held(member) ? Double3{} : member.gyration; }

void absorb_into_walls(Linkage::Member& member) {
  if (member.contact.x != 0) member.absorbed.x += std::exchange(member.velocity.x, 0);
  if (member.contact.y != 0) member.absorbed.y += std::exchange(member.velocity.y, 0);
}

/// The links as bars between particles, grouped by linkage. Links between pinned charges are left out.
std::map<std::size_t, std::vector<Bar>> group_links(const World& world, const WorldParticles& particles) {
  const ParticleSystem& system = particles.system;
  std::vector<std::size_t> particle_of(system.particles.size()), parent(system.movers);
  for (std::size_t i = 0; i < particle_of.size(); ++i) particle_of[particles.charge_index[i]] = i;
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](std::size_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  std::vector<Bar> bars;
  for (const Link link : world.links) {
    const auto [a, b] = std::minmax(particle_of[world.index_of(link.from).value()],
                                    particle_of[world.index_of(link.to).value()]);
    const Double3 span =
        project_for_law(system.law, system.particles[a].position - system.particles[b].position);
    if (dot(span, span) == 0) throw InputError("two linked charges are on one point; move them apart");
    if (a < system.movers) bars.push_back({a, b});
    if (b < system.movers) parent[root_of(a)] = root_of(b);
  }
  std::map<std::size_t, std::vector<Bar>> groups;
  for (const Bar& bar : bars) groups[root_of(bar.a)].push_back(bar);
  return groups;
}

}  // namespace

Linkage::Linkage(std::vector<Member> all_members, std::vector<Bar> bars, ForceLaw law)
    : members(std::move(all_members)), law_(law), bars_(std::move(bars)), impulses_(bars_.size()) {
  if (!bars_.empty()) matrix_ = std::make_shared<LinkMatrix>(bars_, members.size());
  reset_lengths();
}

void Linkage::reset_lengths() {
  for (Bar& bar : bars_) {
    bar.span = project_for_law(law_, members[bar.a].position - members[bar.b].position);
    bar.length2 = dot(bar.span, bar.span);
  }
}

void Linkage::factorise() {
  for (Bar& bar : bars_) bar.span = project_for_law(law_, members[bar.a].position - members[bar.b].position);
  mobilities_.resize(members.size());
  std::ranges::transform(members, mobilities_.begin(), [](const Member& member) {
    return member.inverse_mass * Double3{1 - std::abs(member.contact.x), 1 - std::abs(member.contact.y), 1};
  });
  matrix_->factorise(bars_, mobilities_);
}

/// Applies impulses along the bars until the error is at rounding level or stops falling, and returns it.
/// `residual(bar)` gives the bar's unwanted rate and its relative error. `respond(member, change)` gives what
/// becomes of a change in a member's velocity.
template <class Residual, class Respond>
double Linkage::relax(const Residual& residual, const Respond& respond) {
  if (bars_.empty()) return 0;
  factorise();
  constexpr int kMostIterations = 200;
  double error = HUGE_VAL;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    const double before = std::exchange(error, 0);
    for (std::size_t i = 0; i < bars_.size(); ++i) {
      const auto [rate, relative] = bars_[i].length2 > 0 ? residual(bars_[i]) : std::pair(0.0, 0.0);
      if (!std::isfinite(rate)) return HUGE_VAL;
      impulses_[i] = rate;
      error = std::max(error, relative);
    }
    if (error <= 1e-14 || (error < 1e-6 && error > 0.9 * before)) break;
    matrix_->solve(impulses_);
    for (std::size_t i = 0; i < bars_.size(); ++i) {
      Member &a = members[bars_[i].a], &b = members[bars_[i].b];
      a.velocity = a.velocity - respond(a, a.inverse_mass * impulses_[i] * bars_[i].span);
      b.velocity = b.velocity + respond(b, b.inverse_mass * impulses_[i] * bars_[i].span);
    }
    for (Member& member : members) absorb_into_walls(member);
  }
  return error;
}

void Linkage::step(const BorisStep& step) {
  for (Member& member : members) {
    const Double3 on_wall = is_held(member) ? cross(member.velocity, member.gyration) : Double3{};
    member.absorbed = {};
    member.velocity = step.first_kick(member.velocity, member.acceleration + on_wall, turning_of(member));
    absorb_into_walls(member);
  }
  const double error = relax(
      [&](const Bar& bar) {
        const Double3 next = bar.span + step.length() * relative_velocity(bar);
        const double excess = dot(next, next) - bar.length2;
        return std::pair(excess / (2 * step.length()), std::abs(excess) / bar.length2);
      },
      [&](const Member& member, Double3 change) { return step.magnetic_kick(change, turning_of(member)); });
  if (error > 1e-5) throw InputError("the links cannot keep their lengths; use a shorter time step");
  for (Member& member : members) {
    member.position = member.position + step.length() * member.velocity;
    member.velocity = step.second_kick(member.velocity, member.acceleration, turning_of(member));
  }
}

void Linkage::project_velocities() {
  double speed2 = 0;
  for (Member& member : members) {
    absorb_into_walls(member);
    speed2 = std::max(speed2, dot(member.velocity, member.velocity));
  }
  if (speed2 == 0) return;
  relax(
      [&](const Bar& bar) {
        const double rate = dot(bar.span, relative_velocity(bar));
        return std::pair(rate, std::abs(rate) / std::sqrt(bar.length2 * speed2));
      },
      [](const Member& /*member*/, Double3 change) { return change; });
}

std::vector<Linkage> linkages_of(const World& world, const WorldParticles& particles) {
  if (world.links.empty()) return {};
  const AppliedFields applied = applied_fields(world.uniform);
  std::vector<Linkage> linkages;
  for (auto& [root, bars] : group_links(world, particles)) {
    std::vector<Linkage::Member> members;
    std::map<std::size_t, std::size_t> member_of;
    const auto enrol = [&](std::size_t i) {
      const Particle& particle = particles.system.particles[i];
      const Charge& charge = world.charges[particle.charge];
      if (member_of.emplace(i, members.size()).second)
        members.push_back(member_for(i, particle, charge.fixed ? 0 : 1 / charge.mass, applied));
      return member_of[i];
    };
    for (Bar& bar : bars) bar = {enrol(bar.a), enrol(bar.b)};
    linkages.emplace_back(std::move(members), std::move(bars), world.constants.law);
  }
  return linkages;
}

}  // namespace efield
