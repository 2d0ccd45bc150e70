#include "physics/recording.hpp"

#include <algorithm>
#include <cmath>

#include "physics/energy.hpp"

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

std::size_t bytes_of(const Snapshot& snapshot) {
  constexpr std::size_t kBytesPerSource = sizeof(double) * 5 * 2;  // vectors may hold twice their size
  return sizeof(Snapshot) + snapshot.world.charges.size() * (sizeof(Charge) + kBytesPerSource);
}

}  // namespace

std::optional<Energies> measure_energies(const World& world) {
  if (world.charges.size() > kMostChargesForEnergy) return std::nullopt;
  return Energies{kinetic_energy(world), potential_energy(world, all_interactions(world))};
}

void Recording::add(const SnapshotPtr& snapshot, std::optional<Energies> energies) {
  const double time = snapshot->time;

  latest_ = snapshot;

  if (checkpoints_.empty() || time >= checkpoints_.back()->time + checkpoint_spacing_)
    checkpoints_.push_back(snapshot);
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
  if (trails_.empty()) {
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

std::size_t Recording::checkpoint_bytes() const {
  return checkpoints_.empty() ? 0 : checkpoints_.size() * bytes_of(*checkpoints_[0]);
}

}  // namespace efield
