#include "physics/dynamics/run.hpp"

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"

namespace efield {

Run::Run(const SnapshotPtr& from, Engine engine)
    : from_(on_host(from)),
      engine_(std::move(engine)),
      world_(from_->world),
      last_(*from_),
      time_(from_->time),
      crossing_(from_->crossing) {}

void Run::begin(World world, double time) {
  integrator_.reset();
  world_ = std::move(world);
  time_ = time;
}

Integrator& Run::integrator(const Request& request) {
  if (!integrator_) {
    for (const Charge& held : request.held)
      world_.charges.edit(world_.index_of(held.id).value()).fixed = true;
    integrator_.emplace(world_, engine_, last_.problem);
    origin_ = time_;
  }
  return *integrator_;
}

Run::Outcome Run::advance(const Request& request, const std::stop_token& stop) {
  if (request.until == time_) return {.snapshot = {.time = time_}, .cost_per_step = time_trial_steps(stop)};
  at_gate_ = false;
  for (const Charge& held : request.held)
    integrator(request).move_pinned(world_.index_of(held.id).value(), held.position);
  const bool on_time =
      request.gates.empty() ? advance_freely(request, stop) : advance_watching_gates(request, stop);
  if (stop.stop_requested()) return {};

  Outcome outcome{solve_snapshot(world_, time_, last_), on_time, at_gate_};
  last_ = outcome.snapshot;
  if (integrator_) {
    extremes_.include(integrator_->extremes());
    outcome.cost_per_step = integrator_->cost_per_step();
    if (is_large_scene(world_))
      attach_device_charges(outcome.snapshot, integrator_->charges_on_device(time_ - origin_));
  }
  Snapshot& snapshot = outcome.snapshot;
  const double radius = world_.constants.radius;
  if (snapshot.overlapping) extremes_.closest2 = 0;
  extremes_.fastest2 = std::max(extremes_.fastest2, snapshot.top_speed * snapshot.top_speed);
  snapshot.overlapping = from_->overlapping || extremes_.closest2 < radius * radius;
  snapshot.top_speed = std::max(from_->top_speed, std::sqrt(extremes_.fastest2));
  snapshot.crossing = crossing_;
  if (request.measure_energy && request.measure_start) outcome.start_energies = measure(*from_, stop);
  if (request.measure_energy) outcome.energies = measure(snapshot, stop);
  return outcome;
}

std::optional<Energies> Run::measure(const SolvedWorld& solved, const std::stop_token& stop) {
  if (!is_large_scene(world_)) return measure_energies(solved);
  // Measuring costs as much as several steps, so it is limited to a fifth of the time.
  if (world_.charges.size() > kMostChargesForEnergy || since_measuring_.seconds() < 5 * seconds_to_measure_)
    return std::nullopt;
  if (!forces_) forces_ = engine_.make_force_solver();
  since_measuring_.restart();
  const Energies energies = measure_energies(solved, forces_.get(), [&](double /*share*/) {
    if (stop.stop_requested()) throw Stopped();
  });
  seconds_to_measure_ = since_measuring_.seconds();
  return energies;
}

// The first step is not counted, because it includes loading the kernel and would mislead anyone tuning it.
KernelReport Run::time_trial_steps(const std::stop_token& stop) const {
  constexpr double kEndless = 1e100, kSeconds = 0.03;
  Integrator trial(world_, engine_, last_.problem);
  trial.advance_to(kEndless, 0, stop);
  trial.advance_to(kEndless, kSeconds, stop);
  return trial.cost_per_step();
}

bool Run::advance_freely(const Request& request, const std::stop_token& stop) {
  Integrator& stepper = integrator(request);
  const bool on_time = stepper.advance_to(request.until - origin_, request.budget, stop);
  if (stop.stop_requested()) return false;
  time_ = on_time ? request.until : std::max(time_, origin_ + stepper.time());
  world_ = stepper.world_at(time_ - origin_);
  return on_time;
}

bool Run::advance_watching_gates(const Request& request, const std::stop_token& stop) {
  Integrator& stepper = integrator(request);
  // Gates are checked every few steps, over which a path is nearly straight at any playback speed.
  const double steps_per_look = stepper.plan().fixed_step > 0 ? 1 : 32;
  const Stopwatch watch;
  for (;;) {
    const bool on_time = stepper.advance_batch(request.until - origin_, steps_per_look, stop);
    if (stop.stop_requested()) return false;
    const double time = on_time ? request.until : std::max(time_, origin_ + stepper.time());
    World world = stepper.world_at(time - origin_);
    if (const auto estimate = first_crossing(request.gates, world_, world)) {
      extremes_.include(stepper.extremes());
      land_on_gate(*estimate, time - time_, stop);
      return true;
    }
    world_ = std::move(world);
    time_ = time;
    if (on_time || watch.seconds() > request.budget) return on_time;
  }
}

// Finds the crossing time by root finding, with short trial runs from the last state before the gate. The run
// ends just past the gate.
void Run::land_on_gate(const CrossingEstimate& estimate, double interval, const std::stop_token& stop) {
  const auto side = [&](const World& world) {
    return estimate.gate.side(world.charges[estimate.charge_index].position);
  };
  const double start_side = side(world_);
  const auto world_after = [&](double delay) {
    Integrator trial(world_, engine_, last_.problem);
    trial.advance_to(delay, HUGE_VAL, stop);
    return trial.world_at(delay);
  };
  // A trial run differs from the original by rounding, so it may reach the gate slightly later.
  double low = 0, high = interval * (1 + 1e-3);
  World beyond = world_after(high);
  double low_side = start_side, high_side = side(beyond);
  constexpr int kMostTrials = 24;
  constexpr double kCloseEnough = 1e-10;
  const double travel = std::abs(high_side - low_side);
  for (int trial = 0; trial < kMostTrials && high_side * start_side < 0 &&
                      std::abs(high_side) > kCloseEnough * travel && !stop.stop_requested();
       ++trial) {
    // Regula falsi, nudged to alternate sides so that both ends of the bracket converge.
    const double secant = low_side / (low_side - high_side);
    const double delay = low + (high - low) * std::clamp(secant + (trial % 2 == 0 ? -1e-3 : 1e-3) *
                                                                      std::min(secant, 1 - secant),
                                                         1e-12, 1 - 1e-12);
    World world = world_after(delay);
    if (side(world) * start_side > 0) {
      low = delay, low_side = side(world);
    } else {
      high = delay, high_side = side(world), beyond = std::move(world);
    }
  }
  crossing_ = {estimate.gate, beyond.charges[estimate.charge_index], time_ + high};
  at_gate_ = true;
  begin(std::move(beyond), time_ + high);
}

}  // namespace efield
