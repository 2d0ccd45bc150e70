#include <fmt/core.h>

#include <cmath>

#include "app/cli/command_watch.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/cpu_fallback.hpp"
#include "app/cli/motion_warnings.hpp"
#include "physics/dynamics/integrator.hpp"
#include "physics/measure/energy.hpp"
#include "platform/errors.hpp"
#include "platform/standard_streams.hpp"
#include "platform/stopwatch.hpp"
#include "scene/io/csv_writer.hpp"

namespace efield {
namespace {

constexpr int kTraceRows = 1000;
constexpr std::size_t kMostTracedCharges = 100;
constexpr double kMostSteps = 1e11;

/// The CSV file of --trace: the energies, if the scene is small enough, and the states of the first charges.
class TraceFile {
 public:
  TraceFile(const std::string& path, const SolvedWorld& start, MotionWarnings& warnings)
      : csv_(path, header_for(start.world)), solved_(start), warnings_(warnings) {
    add(0, start.world);
  }

  void add(double time, const World& world) {
    if (last_time_ == time) return;
    last_time_ = time;
    std::vector<double> row{time};
    if (world.charges.size() <= kMostChargesWithEnergy) {
      const Energies energies = measure_energies(solved_ = solve_world(world, solved_));
      row.insert(row.end(), {energies.kinetic, energies.potential, energies.kinetic + energies.potential});
      warnings_.observe(energies);
    }
    for (std::size_t i = 0; i < std::min(world.charges.size(), kMostTracedCharges); ++i) {
      const Charge& charge = world.charges[i];
      row.insert(row.end(), {charge.position.x, charge.position.y, charge.position.z, charge.velocity.x,
                             charge.velocity.y, charge.velocity.z});
    }
    csv_.add_row(row);
  }

  void commit() { csv_.commit(); }

 private:
  static std::vector<std::string> header_for(const World& world) {
    std::vector<std::string> header{"time"};
    if (world.charges.size() <= kMostChargesWithEnergy)
      header.insert(header.end(), {"kinetic_energy", "potential_energy", "total_energy"});
    for (std::size_t i = 0; i < std::min(world.charges.size(), kMostTracedCharges); ++i) {
      for (const char* name : {"x", "y", "z", "vx", "vy", "vz"})
        header.push_back(fmt::format("{}{}", name, i));
    }
    return header;
  }

  CsvWriter csv_;
  SolvedWorld solved_;
  MotionWarnings& warnings_;
  std::optional<double> last_time_;
};

/// The start of the run of steps over which the mean adaptive step is measured.
struct Stretch {
  std::int64_t first_step = 0;
  double start = 0;
};

void refuse_endless_run(const Integrator& integrator, double time, Stretch& stretch) {
  constexpr std::int64_t kEnoughToTell = 1'000'000;
  double step = integrator.plan().fixed_step;
  if (const std::int64_t steps = integrator.steps() - stretch.first_step;
      step == 0 && steps > kEnoughToTell) {
    step = std::max(std::abs(integrator.time() - stretch.start) / static_cast<double>(steps), 1e-200);
    stretch = {integrator.steps(), integrator.time()};
  }
  if (step > 0 && std::abs(time) / step > kMostSteps) {
    throw InputError(fmt::format("--time: this would take about {:.0e} steps of {}, and the limit is {:.0e}",
                                 std::abs(time) / step, format_quantity(step, Dimension::time), kMostSteps));
  }
}

/// Spares the time to start CUDA for a scene that no GPU would step.
BackendKind backend_for(const SolvedWorld& solved, BackendKind asked) {
  const bool few = solved.charges.totals.movers * solved.world.charges.size() <= kPairsQuickerOnCpu;
  return asked == BackendKind::automatic && few ? BackendKind::cpu : asked;
}

/// Advances for a moment of computing, and keeps a checkpoint. Returns whether it reached `time` or,
/// unless `exactly`, the last whole step before it.
bool advance_a_while(Integrator& integrator, double time, bool exactly, const CommandWatch& watch) {
  // Long enough that the checkpoint takes a small share of the time.
  const double seconds = std::max(0.1, 1e-6 * static_cast<double>(integrator.checkpoint().charges.size()));
  // Adaptive steps are summed into the time batch by batch, so batches of a set size give the same digits in
  // every run.
  constexpr double kAdaptiveBatch = 256;
  const std::stop_token stop = watch.stop_token();
  const Stopwatch elapsed;
  bool arrived = false;
  while (!arrived && !stop.stop_requested() && elapsed.seconds() < seconds) {
    arrived = integrator.plan().fixed_step > 0 ? integrator.advance_to(time, seconds, stop)
                                               : integrator.advance_batch(time, kAdaptiveBatch, stop);
  }
  if (arrived && exactly) integrator.land_on(time, stop);
  watch.check();
  integrator.keep_checkpoint();
  return arrived;
}

}  // namespace

void simulate_command(const Options& options) {
  CommandWatch watch(CommandWatch::OnInterrupt::request_stop);
  const double time = quantity_option("--time", options.time, {Dimension::time});
  require_extension("-o", options.output, {".json"});
  if (!options.trace.empty()) require_extension("--trace", options.trace, {".csv"});
  auto [scene, solved] = load_scene_with_field(options.scene);
  World start = scene.world;
  if (!options.dt.empty())
    start.motion.time_step = quantity_option("--dt", options.dt, {Dimension::time, Sign::positive});

  // Opened first, so that a bad path shows before the work and not after it.
  AtomicFile output(options.output);
  MotionWarnings warnings(solve_world(start, solved), time);
  std::optional<TraceFile> trace;
  if (!options.trace.empty()) trace.emplace(options.trace, solved, warnings);
  Integrator integrator(
      start, Engine::of_kind(backend_for(solved, options.backend), {.method = options.method}, print_warning),
      solved.problem);
  Stretch stretch;
  const int stops = trace ? kTraceRows : 1;
  for (int stop = 1; stop <= stops; ++stop) {
    const double until = stop == stops ? time : time * stop / stops;
    for (bool arrived = false; !arrived;) {
      refuse_endless_run(integrator, time, stretch);
      watch.report(integrator.time() / time);
      arrived = with_cpu_fallback(options, integrator,
                                  [&] { return advance_a_while(integrator, until, stop == stops, watch); });
      warnings.observe(integrator);
    }
    if (trace) trace->add(integrator.time(), integrator.checkpoint());
  }

  scene.world.charges = integrator.checkpoint().charges;
  write_scene(scene, [&](std::string_view text) { output.write(text); });
  watch.finish();
  const SolvedWorld end = solve_world(scene.world, solved);
  warnings.finish(integrator, end);
  if (solved.inaccuracies.empty()) warn_if_inaccurate(options.output, end);
  watch.check();
  if (trace) trace->commit();
  output.commit();
}

}  // namespace efield
