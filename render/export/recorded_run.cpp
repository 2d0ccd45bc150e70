#include "render/export/recorded_run.hpp"

#include "platform/host.hpp"

namespace efield {

RecordedRun::RecordedRun(SnapshotPtr start, const Engine& engine, std::vector<Gate> gates, bool wants_energy)
    : snapshot_(std::move(start)),
      run_(std::make_shared<Run>(snapshot_, engine)),
      gates_(std::move(gates)),
      wants_energy_(wants_energy) {}

bool RecordedRun::advance_to(double time) {
  if (snapshot_->crossing && snapshot_->crossing->ends_game()) return true;
  if (!pending_.valid()) {
    const Run::Request request{time, slice_seconds(), {}, gates_, wants_energy_, recording_.empty()};
    pending_ = worker_.submit_in_steps([run = run_, request, stop = stop_.get_token()] {
      Run::Outcome outcome = run->advance(request, stop);
      return outcome.on_time ? std::optional(std::move(outcome)) : std::nullopt;
    });
  }
  if (!worker_.wait_for(pending_, 0.02)) return false;
  Run::Outcome outcome = pending_.get();
  is_at_gate_ = outcome.stopped_by_gate;
  if (recording_.empty()) recording_.add(snapshot_, outcome.start_energies);
  // The interval may be below the clock's precision.
  if (outcome.snapshot.time == snapshot_->time) return true;
  snapshot_ = std::make_shared<const Snapshot>(std::move(outcome.snapshot));
  recording_.add(snapshot_, outcome.energies);
  return true;
}

void RecordedRun::continue_on(const Engine& engine) {
  std::exchange(stop_, {}).request_stop();
  pending_ = {};
  snapshot_ = on_host(snapshot_);
  run_ = std::make_shared<Run>(snapshot_, engine);
}

}  // namespace efield
