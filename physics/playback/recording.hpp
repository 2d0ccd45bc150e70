// The history of a run, kept in bounded memory.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "physics/measure/energy.hpp"
#include "physics/snapshot.hpp"

namespace efield {

struct EnergySample {
  double time = 0;
  Energies energies;
};

struct Trail {
  struct Point {
    double time;
    glm::dvec3 position;
  };
  std::size_t charge_index = 0;
  std::deque<Point> points;
};

/// Checkpoints for the timeline, energies for the plot, and trails. When the checkpoints or the energies
/// reach their limit, every other entry is dropped, so they always span the whole run. Trails drop their
/// oldest points.
class Recording {
 public:
  explicit Recording(std::size_t byte_budget = std::size_t{256} << 20) : byte_budget_(byte_budget) {}

  /// Appends a snapshot that is later than all before it.
  void add(const SnapshotPtr& snapshot, std::optional<Energies> energies);
  void forget_after(double time);
  void clear();
  [[nodiscard]] bool empty() const { return latest_ == nullptr; }

  /// The checkpoint nearest in time, or null if there is none.
  [[nodiscard]] SnapshotPtr nearest(double time) const;
  [[nodiscard]] double end_time() const { return latest_ ? latest_->time : 0; }
  [[nodiscard]] std::size_t checkpoint_bytes() const { return checkpoints_.size() * bytes_each_; }
  [[nodiscard]] const std::vector<EnergySample>& energies() const { return energies_; }
  [[nodiscard]] const std::vector<Trail>& trails() const { return trails_; }

 private:
  void extend_trails(const Snapshot& snapshot);

  std::size_t byte_budget_;
  std::vector<SnapshotPtr> checkpoints_;
  std::size_t bytes_each_ = 0;
  SnapshotPtr latest_;
  double checkpoint_spacing_ = 0;
  std::vector<EnergySample> energies_;
  double energy_spacing_ = 0;
  std::vector<Trail> trails_;
};

}  // namespace efield
