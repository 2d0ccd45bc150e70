#include "physics/playback/recording.hpp"

#include <algorithm>
#include <cmath>

namespace efield {
namespace {

constexpr std::size_t kMostEntries = 4096;
constexpr std::size_t kMostTrails = 200;
constexpr std::size_t kMostTrailPoints = 24'000;
constexpr std::size_t kLongestTrail = 900;

template <class T>
void keep_every_other(std::vector<T>& entries) {
  std::size_t index = 0;
  std::erase_if(entries, [&](const T& /*entry*/) { return index++ % 2 == 1; });
}

/// An estimate of the memory that `snapshot` does not share with `before`. Chunks of pinned charges are
/// shared.
std::size_t bytes_beyond(const Snapshot& snapshot, const Snapshot& before) {
  constexpr std::size_t kBytesPerSource = sizeof(double) * 5 * 2;  // vectors may hold twice their size
  const std::size_t changed = snapshot.world.charges.bytes_beyond(before.world.charges) / sizeof(Charge);
  return sizeof(Snapshot) + changed * (sizeof(Charge) + sizeof(PointSource)) +
         snapshot.charge_indices.size() * kBytesPerSource +
         snapshot.field.extended_list().size() * 2 * sizeof(ExtendedSource) +
         snapshot.charges.sources.points.blocks.size() * 2 * sizeof(ChargeTotals);
}

}  // namespace

void Recording::add(const SnapshotPtr& snapshot, std::optional<Energies> energies) {
  const double time = snapshot->time;
  if (latest_) bytes_each_ = bytes_beyond(*snapshot, *latest_);
  latest_ = on_host(snapshot);

  if (checkpoints_.empty() || time >= checkpoints_.back()->time + checkpoint_spacing_)
    checkpoints_.push_back(latest_);
  if (checkpoints_.size() > 1 && (checkpoints_.size() > kMostEntries || checkpoint_bytes() > byte_budget_)) {
    keep_every_other(checkpoints_);
    checkpoint_spacing_ = (time - checkpoints_[0]->time) / static_cast<double>(checkpoints_.size());
  }
  if (energies && (energies_.empty() || time >= energies_.back().time + energy_spacing_))
    energies_.push_back({time, *energies});
  if (energies_.size() > kMostEntries) {
    keep_every_other(energies_);
    energy_spacing_ = (time - energies_[0].time) / static_cast<double>(energies_.size());
  }
  extend_trails(*snapshot);
}

void Recording::clear() { *this = Recording(byte_budget_); }

void Recording::forget_after(double time) {
  if (time >= end_time()) return;
  std::erase_if(checkpoints_, [&](const SnapshotPtr& checkpoint) { return checkpoint->time > time; });
  latest_ = checkpoints_.empty() ? nullptr : checkpoints_.back();
  std::erase_if(energies_, [&](const EnergySample& sample) { return sample.time > time; });
  for (Trail& trail : trails_) {
    while (!trail.points.empty() && trail.points.back().time > time) trail.points.pop_back();
  }
  checkpoint_spacing_ = std::min(checkpoint_spacing_, time / static_cast<double>(checkpoints_.size() + 1));
  energy_spacing_ = std::min(energy_spacing_, time / static_cast<double>(energies_.size() + 1));
}

void Recording::extend_trails(const Snapshot& snapshot) {
  const auto& charges = snapshot.world.charges;
  if (trails_.empty() && snapshot.has_movers) {
    for (std::size_t i = 0; i < charges.size() && trails_.size() < kMostTrails; ++i) {
      if (!charges[i].fixed) trails_.push_back({i});
    }
  }
  for (Trail& trail : trails_) {
    trail.points.push_back({snapshot.time, charges[trail.charge_index].position});
    if (trail.points.size() > std::min(kLongestTrail, kMostTrailPoints / trails_.size()))
      trail.points.pop_front();
  }
}

SnapshotPtr Recording::nearest(double time) const {
  SnapshotPtr best = latest_;
  for (const SnapshotPtr& checkpoint : checkpoints_) {
    if (std::abs(checkpoint->time - time) < std::abs(best->time - time)) best = checkpoint;
  }
  return best;
}

}  // namespace efield
