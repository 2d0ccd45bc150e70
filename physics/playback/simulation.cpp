#include "physics/playback/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/host.hpp"

namespace efield {
namespace {

// The most real time, in seconds, that one frame may cover. After a stall the rest is dropped, to avoid a
// jump.
constexpr double kLongestFrame = 0.25;
constexpr double kShortestBudget = 1.0 / 60;
// Up to this many charges the energy is cheap enough to record always, so a plot added later shows the whole
// run.
constexpr std::size_t kChargesAlwaysMeasured = 100;

}  // namespace

Simulation::Simulation(Engine engine) : engine_(std::move(engine)), snapshot_(make_snapshot({})) {}

Simulation::~Simulation() { stop_.request_stop(); }

void Simulation::restore(const SimulationState& state) {
  abandon_run();
  held_.clear();
  start_ = state.start;
  Snapshot restored = solve_snapshot(state.now, state.time, *snapshot_, detail_);
  restored.landings = state.landings;
  snapshot_ = std::make_shared<const Snapshot>(std::move(restored));
  recording_.clear();
  cost_per_step_ = {};
}

void Simulation::seek(double time) {
  SnapshotPtr checkpoint = recording_.nearest(time);
  if (!checkpoint) return;
  abandon_run();
  held_.clear();
  snapshot_ = std::move(checkpoint);
}

void Simulation::set_engine(Engine engine) {
  abandon_run();
  engine_ = std::move(engine);
  snapshot_ = on_host(snapshot_);
  cost_per_step_ = {};
}

void Simulation::hold(std::vector<Charge> charges) {
  if (!std::ranges::equal(held_, charges, {}, &Charge::id, &Charge::id)) abandon_run();
  held_ = std::move(charges);
  snapshot_ = with_held(*snapshot_);
}

SnapshotPtr Simulation::with_held(const Snapshot& snapshot) const {
  World world = snapshot.world;
  for (const Charge& charge : held_) world.charges.edit(world.index_of(charge.id).value()) = charge;
  Snapshot held = solve_snapshot(world, snapshot.time, snapshot, detail_);
  held.landings = snapshot.landings;
  held.unresolved_pair = snapshot.unresolved_pair;
  // The GPU learns of a held charge's new place with the next step.
  held.device_time = snapshot.device_time;
  if (held.device_time) attach_device_charges(held, snapshot.charges.sources.on_device);
  return std::make_shared<const Snapshot>(std::move(held));
}

void Simulation::set_detail(Detail detail) {
  detail_ = detail;
  if (detail == Detail::full && snapshot_->is_draft) snapshot_ = with_held(*snapshot_);
}

void Simulation::set_playing(bool playing) {
  playing_ = playing && !game_is_over();
  pause_at_ = HUGE_VAL;
  unrequested_seconds_ = 0;
  keeping_up_ = 1;
}

void Simulation::play_until(double time) {
  set_playing(time > snapshot_->latest_time());
  if (playing_) pause_at_ = time;
}

void Simulation::step_once(double interval) {
  set_playing(false);
  if (game_is_over()) return;
  extra_interval_ = extra_interval_.value_or(0) + interval;
}

void Simulation::update(double real_seconds, double speed) {
  if (playing_) unrequested_seconds_ += real_seconds;
  if (is_ready(pending_)) collect(speed);
  if (pending_.valid()) return;
  if (extra_interval_) {
    request(*std::exchange(extra_interval_, std::nullopt), kLongestFrame);
  } else if (playing_ && unrequested_seconds_ > 0) {
    const double seconds = std::min(std::exchange(unrequested_seconds_, 0), kLongestFrame);
    request(seconds * speed, std::clamp(real_seconds, kShortestBudget, kLongestFrame));
  } else if (!playing_ && snapshot_->device_time) {
    request(0, kLongestFrame);
  }
}

void Simulation::request(double interval, double budget) {
  const bool measure = energy_wanted_ || snapshot_->world.charges.size() <= kChargesAlwaysMeasured;
  if (!run_) run_ = std::make_shared<Run>(snapshot_, engine_);
  const Run::Request request{.until = std::min(snapshot_->latest_time() + interval, pause_at_),
                             .budget = std::min(budget, slice_seconds()),
                             .held = held_,
                             .gates = gates_,
                             .measure_energy = measure,
                             .measure_start = recording_.empty(),
                             .may_lag = playing_};
  pending_ = worker_.submit_in_steps([run = run_, stop = stop_.get_token(), request, share = step_share_] {
    Run::Outcome outcome = stop.stop_requested() ? Run::Outcome{} : run->advance(request, stop);
    *share = outcome.unfinished_step.value_or(0);
    return outcome.unfinished_step ? std::nullopt : std::optional(std::move(outcome));
  });
}

void Simulation::collect(double speed) {
  Run::Outcome outcome;
  try {
    outcome = pending_.get();
  } catch (...) {
    abandon_run();
    playing_ = false;
    throw;
  }
  if (outcome.cost_per_step.pairs > 0) cost_per_step_ = outcome.cost_per_step;
  const double advanced = outcome.snapshot.latest_time() - snapshot_->latest_time();
  if (playing_ && unrequested_seconds_ > 0) {
    const bool timely = outcome.on_time && unrequested_seconds_ < kLongestFrame;
    const double achieved = timely ? 1 : std::min(1.0, advanced / (speed * unrequested_seconds_));
    keeping_up_ += (achieved - keeping_up_) * (1 - std::exp(-2 * unrequested_seconds_));
  }
  const bool has_later_world = outcome.snapshot.time > snapshot_->time;
  if (recording_.empty() && (has_later_world || outcome.start_energies))
    recording_.add(snapshot_, outcome.start_energies);
  if (advanced <= 0 && !snapshot_->device_time) return;
  recording_.forget_after(snapshot_->time);
  snapshot_ = held_.empty() ? std::make_shared<const Snapshot>(std::move(outcome.snapshot))
                            : with_held(outcome.snapshot);
  if (has_later_world) recording_.add(snapshot_, outcome.energies);
  if (outcome.stopped_by_gate || snapshot_->latest_time() >= pause_at_) set_playing(false);
}

void Simulation::abandon_run() {
  std::exchange(stop_, {}).request_stop();
  pending_ = {};
  extra_interval_.reset();
  if (snapshot_->device_time) snapshot_ = on_host(snapshot_);
  // Freeing device memory waits for the device, so the worker does it.
  if (run_) worker_.submit([run = std::move(run_)] {});
}

}  // namespace efield
