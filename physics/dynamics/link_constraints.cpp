#include "physics/dynamics/link_constraints.hpp"

#include <algorithm>
#include <utility>

#include "platform/errors.hpp"

namespace efield {

LinkConstraints::LinkConstraints(const World& world, const WorldParticles& particles)
    : law_(world.constants.law), inverse_masses_(particles.charge_index.size()) {
  std::vector<std::size_t> particle_of(inverse_masses_.size());
  for (std::size_t i = 0; i < particle_of.size(); ++i) {
    particle_of[particles.charge_index[i]] = i;
    if (i < particles.system.movers) inverse_masses_[i] = 1 / world.charges[particles.charge_index[i]].mass;
  }
  for (const Link link : world.links)
    bars_.push_back(
        {particle_of[world.index_of(link.from).value()], particle_of[world.index_of(link.to).value()]});
  reset_lengths(particles.system.particles);
  if (std::ranges::count(bars_, 0.0, &Bar::length2) > 0)
    throw InputError("two linked charges are on one point; move them apart");
}

void LinkConstraints::reset_lengths(std::span<const Particle> particles) {
  for (Bar& bar : bars_) {
    const Double3 span = across(bar, particles, &Particle::position);
    bar.length2 = dot(span, span);
  }
}

/// Sweeps `correct` over the bars (Gauss-Seidel) until the error is at rounding level or the sweeps run out.
/// Returns the worst relative error.
template <class Correct>
double LinkConstraints::relax(const Correct& correct) const {
  constexpr int kMostSweeps = 2000;
  double worst = HUGE_VAL;
  for (int sweep = 0; sweep < kMostSweeps && worst > 1e-14; ++sweep) {
    const double before = std::exchange(worst, 0);
    for (const Bar& bar : bars_) {
      if (bar.length2 > 0 && inverse_masses_[bar.a] + inverse_masses_[bar.b] > 0)
        worst = std::max(worst, correct(bar));
    }
    if (worst < 1e-11 && worst >= before) break;
  }
  return worst;
}

void LinkConstraints::constrain_drift(std::span<Particle> particles, const BorisStep& step,
                                      const AppliedFields& applied) const {
  const double error = relax([&](const Bar& bar) {
    Particle &a = particles[bar.a], &b = particles[bar.b];
    const Double3 now = across(bar, particles, &Particle::position);
    const Double3 next = now + step.length() * across(bar, particles, &Particle::velocity);
    const Double3 on_a = inverse_masses_[bar.a] * step.magnetic_kick(now, gyration_of(a, applied));
    const Double3 on_b = inverse_masses_[bar.b] * step.magnetic_kick(now, gyration_of(b, applied));
    const double excess = dot(next, next) - bar.length2;
    const double impulse = excess / (2 * step.length() * dot(next, on_a + on_b));
    if (!std::isfinite(impulse)) return HUGE_VAL;
    a.velocity = a.velocity - impulse * on_a;
    b.velocity = b.velocity + impulse * on_b;
    return std::abs(excess) / bar.length2;
  });
  if (error > 1e-5) throw InputError("the links cannot keep their lengths; use a shorter time step");
}

void LinkConstraints::project(std::span<Particle> particles, Double3 Particle::* member) const {
  relax([&](const Bar& bar) {
    Double3 &a = particles[bar.a].*member, &b = particles[bar.b].*member;
    const Double3 span = across(bar, particles, &Particle::position),
                  turning = across(bar, particles, &Particle::velocity);
    const double centripetal = member == &Particle::acceleration ? dot(turning, turning) : 0;
    const double excess = dot(span, a - b) + centripetal;
    const double scale = std::sqrt(bar.length2 * (dot(a, a) + dot(b, b))) + centripetal;
    const double push = excess / (dot(span, span) * (inverse_masses_[bar.a] + inverse_masses_[bar.b]));
    a = a - push * inverse_masses_[bar.a] * span;
    b = b + push * inverse_masses_[bar.b] * span;
    return scale > 0 ? std::abs(excess) / scale : 0;
  });
}

void LinkConstraints::project_velocities(std::span<Particle> particles) const {
  project(particles, &Particle::velocity);
}

void LinkConstraints::project_accelerations(std::span<Particle> particles) const {
  project(particles, &Particle::acceleration);
}

}  // namespace efield
