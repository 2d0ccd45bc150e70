#include "physics/playback/run_observer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/dynamics/force_method.hpp"
#include "platform/errors.hpp"

namespace efield {

RunObserver::Observation RunObserver::observe(const Instant& instant, EnergiesWanted wanted,
                                              const std::stop_token& stop) {
  const World& world = instant.state.world;
  // Where nothing can move, the conductors need not be solved again.
  const bool is_still = !last_.has_movers && world == last_.world;
  Observation seen{is_still ? last_ : solve_snapshot(world, instant.time, last_)};
  Snapshot& snapshot = seen.snapshot;
  snapshot.time = instant.time;
  snapshot.overlapping = snapshot.overlapping || last_.overlapping ||
                         instant.extremes.closest2 < world.constants.radius * world.constants.radius;
  snapshot.top_speed = std::max({snapshot.top_speed, last_.top_speed, std::sqrt(instant.extremes.fastest2)});
  snapshot.crossing = instant.crossing;
  snapshot.landings = instant.state.landings;
  snapshot.unresolved_pair = instant.unresolved_pair;
  before_last_ = std::exchange(last_, snapshot);
  if (wanted == EnergiesWanted::present_and_start) seen.start_energies = measure(*from_, stop);
  if (wanted != EnergiesWanted::none) seen.energies = measure(snapshot, stop);
  return seen;
}

std::optional<Energies> RunObserver::measure(const SolvedWorld& solved, const std::stop_token& stop) {
  if (!is_large_scene(solved.world)) return measure_energies(solved);
  // Measuring costs as much as several steps, so it is limited to a fifth of the time.
  if (since_measuring_.seconds() < 5 * seconds_to_measure_) return std::nullopt;
  if (!forces_)
    forces_ = with_force_method(engine_, solved.world, solved.world.charges.size()).make_force_solver();
  since_measuring_.restart();
  const Energies energies = measure_energies(solved, forces_.get(), [&](double /*share*/) {
    if (stop.stop_requested()) throw Stopped();
  });
  seconds_to_measure_ = since_measuring_.seconds();
  return energies;
}

}  // namespace efield
