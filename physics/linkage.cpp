#include "physics/linkage.hpp"

#include <algorithm>
#include <utility>

#include "platform/errors.hpp"

namespace efield {

Linkage::Linkage(const World& world, const WorldBodies& bodies)
    : law_(world.constants.law), inverse_masses_(bodies.charge_index.size()) {
  std::vector<std::size_t> body_of(inverse_masses_.size());
  for (std::size_t i = 0; i < body_of.size(); ++i) {
    body_of[bodies.charge_index[i]] = i;
    if (i < bodies.system.movers) inverse_masses_[i] = 1 / world.charges[bodies.charge_index[i]].mass;
  }
  for (const Link link : world.links)
    bars_.push_back({body_of[world.index_of(link.from).value()], body_of[world.index_of(link.to).value()]});
  measure(bodies.system.bodies);
  if (std::ranges::count(bars_, 0.0, &Bar::length2) > 0)
    throw InputError("two linked charges are on one point; move them apart");
}

void Linkage::measure(std::span<const Body> bodies) {
  for (Bar& bar : bars_) {
    const Double3 span = across(bar, bodies, &Body::position);
    bar.length2 = dot(span, span);
  }
}

/// Corrects one bar after another until the worst relative error, which it returns, is rounding.
template <class Correct>
double Linkage::relax(const Correct& correct) const {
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

void Linkage::aim(std::span<Body> bodies, const BorisStep& step, double bz) const {
  const double error = relax([&](const Bar& bar) {
    Body &a = bodies[bar.a], &b = bodies[bar.b];
    const Double3 now = across(bar, bodies, &Body::position);
    const Double3 next = now + step.length() * across(bar, bodies, &Body::velocity);
    const Double3 on_a = inverse_masses_[bar.a] * step.turned(now, bz * a.response);
    const Double3 on_b = inverse_masses_[bar.b] * step.turned(now, bz * b.response);
    const double excess = dot(next, next) - bar.length2;
    const double impulse = excess / (2 * step.length() * dot(next, on_a + on_b));
    if (!std::isfinite(impulse)) return HUGE_VAL;
    a.velocity = a.velocity - impulse * on_a;
    b.velocity = b.velocity + impulse * on_b;
    return std::abs(excess) / bar.length2;
  });
  if (error > 1e-5) throw InputError("the links cannot keep their lengths; use a shorter time step");
}

void Linkage::hold(std::span<Body> bodies, Double3 Body::* member) const {
  relax([&](const Bar& bar) {
    Double3 &a = bodies[bar.a].*member, &b = bodies[bar.b].*member;
    const Double3 span = across(bar, bodies, &Body::position), turning = across(bar, bodies, &Body::velocity);
    const double centripetal = member == &Body::acceleration ? dot(turning, turning) : 0;
    const double excess = dot(span, a - b) + centripetal;
    const double scale = std::sqrt(bar.length2 * (dot(a, a) + dot(b, b))) + centripetal;
    const double push = excess / (dot(span, span) * (inverse_masses_[bar.a] + inverse_masses_[bar.b]));
    a = a - push * inverse_masses_[bar.a] * span;
    b = b + push * inverse_masses_[bar.b] * span;
    return scale > 0 ? std::abs(excess) / scale : 0;
  });
}

void Linkage::hold_velocities(std::span<Body> bodies) const { hold(bodies, &Body::velocity); }

void Linkage::hold_accelerations(std::span<Body> bodies) const { hold(bodies, &Body::acceleration); }

}  // namespace efield
