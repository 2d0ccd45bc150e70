#include "physics/playback/run.hpp"

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"

namespace efield {
namespace {

RunObserver::EnergiesWanted energies_for(const Run::Request& request) {
  using enum RunObserver::EnergiesWanted;
  return request.measure_energy ? (request.measure_start ? present_and_start : present) : none;
}

}  // namespace

Run::Run(const SnapshotPtr& from, Engine engine)
    : engine_(std::move(engine)),
      now_{from->world, from->landings},
      time_(from->time),
      crossing_(from->crossing),
      observer_(on_host(from), engine_) {}

Integrator& Run::integrator(const Request& request) {
  if (!integrator_) {
    for (const Charge& held : request.held)
      now_.world.charges.edit(now_.world.index_of(held.id).value()).fixed = true;
    integrator_.emplace(now_.world, engine_, observer_.last().problem);
    origin_ = time_;
    earlier_landings_ = now_.landings;
  }
  return *integrator_;
}

MotionState Run::state_at(double time) {
  MotionState state = integrator_->state_at(time - origin_);
  state.landings = joined(earlier_landings_, state.landings, origin_);
  return state;
}

Run::Outcome Run::advance(const Request& request, const std::stop_token& stop) {
  Outcome outcome;
  if (request.until == time_ && !lagging_) {
    outcome.snapshot.time = time_;
    outcome.cost_per_step = time_trial_steps(stop);
    return outcome;
  }
  at_gate_ = false;
  const double before = time_;
  Integrator& stepper = integrator(request);
  for (const Charge& held : request.held)
    stepper.move_pinned(now_.world.index_of(held.id).value(), held.position);
  const bool is_large = is_large_scene(now_.world);
  if (request.may_lag && request.gates.empty() && is_large && stepper.is_on_device())
    return advance_on_device(request, stop);
  if (host_copy_.valid()) outcome.start_energies = host_copy_.get().start_energies;
  if (std::exchange(lagging_, {}) && !request.gates.empty()) now_ = state_at(time_);

  outcome.on_time =
      request.gates.empty() ? advance_freely(request, stop) : advance_watching_gates(request, stop);
  if (stop.stop_requested()) return {};
  if (time_ == before && integrator_ && integrator_->unfinished_step()) {
    outcome.unfinished_step = integrator_->unfinished_step();
    return outcome;
  }
  if (integrator_) extremes_.include(integrator_->extremes());
  RunObserver::Observation seen = observe({now_, time_, extremes_, crossing_}, energies_for(request), stop);
  outcome.snapshot = std::move(seen.snapshot), outcome.energies = seen.energies;
  if (seen.start_energies) outcome.start_energies = seen.start_energies;
  outcome.stopped_by_gate = at_gate_;
  if (!integrator_) return outcome;
  outcome.cost_per_step = integrator_->cost_per_step();
  if (is_large) attach_device_charges(outcome.snapshot, integrator_->charges_on_device(time_ - origin_));
  return outcome;
}

RunObserver::Observation Run::observe(RunObserver::Instant instant, RunObserver::EnergiesWanted wanted,
                                      const std::stop_token& stop) {
  instant.unresolved_pair = observer_.last().unresolved_pair;
  if (!instant.unresolved_pair && integrator_)
    instant.unresolved_pair = integrator_->unresolved_pair(instant.state.world);
  return observer_.observe(instant, wanted, stop);
}

Run::Outcome Run::advance_on_device(const Request& request, const std::stop_token& stop) {
  Outcome outcome;
  outcome.on_time = integrator_->advance_to(request.until - origin_, request.budget, stop);
  if (stop.stop_requested()) return {};
  time_ = outcome.on_time ? request.until : std::max(time_, origin_ + integrator_->time());
  if (is_ready(host_copy_)) {
    RunObserver::Observation copied = host_copy_.get();
    lagging_ = std::move(copied.snapshot);
    outcome.start_energies = copied.start_energies, outcome.energies = copied.energies;
  }
  if (!lagging_) lagging_ = observer_.last();
  // Copying is limited to half of the time, which leaves the CPU free for drawing.
  if (!host_copy_.valid() && since_copy_began_.seconds() >= 2 * seconds_to_copy_)
    begin_host_copy(request, stop);
  outcome.snapshot = *lagging_;
  outcome.snapshot.device_time = time_;
  attach_device_charges(outcome.snapshot, integrator_->charges_on_device(time_ - origin_));
  outcome.cost_per_step = integrator_->cost_per_step();
  return outcome;
}

void Run::begin_host_copy(const Request& request, const std::stop_token& stop) {
  since_copy_began_.restart();
  host_copy_ = copier_.submit([this, world = integrator_->set_world_aside(time_ - origin_), time = time_,
                               wanted = energies_for(request), stop] {
    RunObserver::Observation seen =
        observe({{world(), now_.landings}, time, extremes_, crossing_}, wanted, stop);
    seconds_to_copy_ = since_copy_began_.seconds();
    return seen;
  });
}

// The first step is not counted, because it includes loading the kernel and would mislead anyone tuning it.
KernelReport Run::time_trial_steps(const std::stop_token& stop) const {
  constexpr double kEndless = 1e100, kSeconds = 0.03;
  Integrator trial(now_.world, engine_, observer_.last().problem);
  trial.advance_to(kEndless, 0, stop);
  trial.advance_to(kEndless, kSeconds, stop);
  return trial.cost_per_step();
}

bool Run::advance_freely(const Request& request, const std::stop_token& stop) {
  Integrator& stepper = integrator(request);
  const bool on_time = stepper.advance_to(request.until - origin_, request.budget, stop);
  if (stop.stop_requested()) return false;
  const double before = time_;
  time_ = on_time ? request.until : std::max(time_, origin_ + stepper.time());
  if (time_ != before || !stepper.unfinished_step()) now_ = state_at(time_);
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
    MotionState later = state_at(time);
    extremes_.include(stepper.extremes());
    if (stop_at_first_gate(request.gates, later, time - time_, stop)) return true;
    now_ = std::move(later);
    time_ = time;
    if (on_time || watch.seconds() > request.budget) return on_time;
  }
}

// Returns whether a charge reaches a gate between now and `later`.
bool Run::stop_at_first_gate(const std::vector<Gate>& gates, const MotionState& later, double interval,
                             const std::stop_token& stop) {
  const auto crossing = first_crossing(gates, now_.world, later.world);
  double earliest = crossing ? time_ + crossing->share * interval : HUGE_VAL;
  std::optional<std::pair<Gate, Landing>> arrival;
  for (const Landing& landing : later.landings) {
    const bool crosses_first = crossing && crossing->charge_index == landing.charge_index;
    if (now_.world.charges[landing.charge_index].fixed || crosses_first || landing.time >= earliest) continue;
    if (const auto gate = gate_reached_by(landing, gates, now_.world.constants.radius))
      arrival = {*gate, landing}, earliest = landing.time;
  }
  if (arrival) {
    stop_at_landing(arrival->first, arrival->second, stop);
  } else if (crossing) {
    stop_at_crossing(*crossing, interval, stop);
  }
  return arrival || crossing;
}

// The state after `delay`, by a run of its own. It differs from the original run by the error of a few steps.
MotionState Run::trial_run(double delay, const std::stop_token& stop) const {
  Integrator trial(now_.world, engine_, observer_.last().problem);
  trial.advance_to(delay, HUGE_VAL, stop);
  MotionState state = trial.state_at(delay);
  state.landings = joined(now_.landings, state.landings, time_);
  return state;
}

// The run ends just after the landing.
void Run::stop_at_landing(const Gate& gate, const Landing& landing, const std::stop_token& stop) {
  Charge charge = now_.world.charges[landing.charge_index];
  charge.position = landing.position, charge.velocity = landing.velocity;
  for (double margin = 1e-6;; margin *= 10) {
    const double delay = std::max(landing.time - time_, 0.0) * (1 + margin) + 1e-9 * margin * landing.time;
    MotionState state = trial_run(delay, stop);
    if (state.world.charges[landing.charge_index].fixed || margin > 1)
      return stop_at({gate, charge, landing.time}, std::move(state), time_ + delay);
  }
}

// Finds the crossing time by root finding, with short trial runs from the last state before the gate. The run
// ends just past the gate.
void Run::stop_at_crossing(const CrossingEstimate& estimate, double interval, const std::stop_token& stop) {
  const auto side = [&](const MotionState& state) {
    return estimate.gate.side(state.world.charges[estimate.charge_index].position);
  };
  const double start_side = side(now_);
  // A trial run differs from the original by rounding, so it may reach the gate slightly later.
  double low = 0, high = interval * (1 + 1e-3);
  MotionState beyond = trial_run(high, stop);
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
    MotionState state = trial_run(delay, stop);
    if (side(state) * start_side > 0) {
      low = delay, low_side = side(state);
    } else {
      high = delay, high_side = side(state), beyond = std::move(state);
    }
  }
  const Crossing crossing{estimate.gate, beyond.world.charges[estimate.charge_index], time_ + high};
  stop_at(crossing, std::move(beyond), crossing.time);
}

void Run::stop_at(const Crossing& crossing, MotionState state, double time) {
  crossing_ = crossing;
  at_gate_ = true;
  integrator_.reset();
  now_ = std::move(state);
  time_ = time;
}

}  // namespace efield
