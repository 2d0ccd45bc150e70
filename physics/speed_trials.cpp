#include "physics/speed_trials.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "physics/solved_world.hpp"
#include "scene/generators.hpp"

namespace efield {
namespace {

World cloud_of(std::size_t count) {
  const Generator cloud{
      .pattern = Pattern::cloud, .count = static_cast<int>(count), .size = 4, .alternate = true};
  World world;
  generate(cloud, world);
  world.constants.radius = std::min(0.002, 0.5 * cloud.spacing());
  return world;
}

/// The best of several timings. The first includes loading the kernel, and others may have waited for
/// drawing.
template <class Timed>
double least_seconds(const Timed& timed) {
  double least = HUGE_VAL;
  for (int repeat = 0; repeat < 4; ++repeat) least = std::min(least, timed());
  return least;
}

double field_seconds(const Engine& engine, const Sources& sources, std::vector<float>& planes) {
  const PixelGrid grid = pixel_grid({});
  planes.resize(grid.pixels() * FieldPlanes::kCount);
  const auto evaluator = engine.make_field_evaluator();
  return least_seconds([&] { return evaluator->evaluate(sources, grid, {planes.data()}).seconds; });
}

double step_seconds(const Engine& engine, const World& world) {
  const auto stepper = engine.backend->make_stepper(
      gather_particles(world, ForcePrecision::single_fixed).system, engine.tuning);
  const auto steps = std::clamp<std::int64_t>(
      (1 << 27) / static_cast<std::int64_t>(world.charges.size() * world.charges.size()), 1, 100);
  const StepRequest request{plan_steps(world).fixed_step, 0, steps};
  return least_seconds([&] { return stepper->advance(request, {}).report.seconds; }) /
         static_cast<double>(steps);
}

/// Keeps the block sizes that are powers of two or half way between two of them.
std::vector<int> worth_timing(std::vector<int> blocks) {
  std::erase_if(blocks,
                [](unsigned block) { return !std::has_single_bit(block % 3 == 0 ? block / 3 : block); });
  return blocks;
}

std::pair<int, double> peak_of(const BlockCurve& curve) {
  return std::ranges::max(curve.rates, {}, &std::pair<int, double>::second);
}

}  // namespace

BlockTrial time_block_sizes(const Engine& engine, std::size_t movers, const Progress& progress) {
  BlockTrial trial{.charges = 1024,
                   .particles = movers < 1024 ? 16'384 : std::min<std::size_t>(movers, 65'536),
                   .best = engine.tuning};
  const TuningChoices choices = engine.backend->choices(1);
  if (choices.nbody_block.empty()) return trial;
  const Sources sources = solve_world(cloud_of(trial.charges)).field;
  const auto curves = static_cast<double>(choices.pixels_per_thread.size() + 1);
  std::vector<float> planes;
  for (const int pixels : choices.pixels_per_thread) {
    BlockCurve curve{pixels};
    for (const int block : worth_timing(engine.backend->choices(pixels).field_block)) {
      progress(static_cast<double>(trial.field.size()) / curves);
      const Tuning tuning{.field_block = block, .pixels_per_thread = pixels, .method = SumMethod::direct};
      curve.rates.emplace_back(block, static_cast<double>(trial.charges * pixel_grid({}).pixels()) /
                                          field_seconds({engine.backend, tuning}, sources, planes));
    }
    trial.field.push_back(std::move(curve));
  }
  const World world = cloud_of(trial.particles);
  for (const int block : worth_timing(choices.nbody_block)) {
    progress(1 - 1 / curves);
    trial.nbody.rates.emplace_back(block, static_cast<double>(trial.particles * trial.particles) /
                                              step_seconds({engine.backend, {.nbody_block = block}}, world));
  }

  const BlockCurve& fastest = *std::ranges::max_element(
      trial.field, {}, [](const BlockCurve& curve) { return peak_of(curve).second; });
  trial.best = {peak_of(fastest).first, fastest.pixels_per_thread, peak_of(trial.nbody).first,
                engine.tuning.method};
  return trial;
}

ScalingTrial time_step_methods(const Engine& engine, const Progress& progress) {
  constexpr std::array<std::size_t, 7> kCounts{1000, 3000, 10'000, 30'000, 100'000, 300'000, 1'000'000};
  constexpr double kLongEnough = 0.08;
  ScalingTrial trial;
  for (std::size_t i = 0; i < kCounts.size(); ++i) {
    const World world = cloud_of(kCounts[i]);
    for (const SumMethod method : {SumMethod::direct, SumMethod::fast}) {
      progress(static_cast<double>(i) / kCounts.size());
      ScalingTrial::Curve& curve = method == SumMethod::fast ? trial.fast : trial.direct;
      Engine timed = engine;
      timed.tuning.method = method;
      if (curve.empty() || curve.back().second < kLongEnough)
        curve.emplace_back(kCounts[i], step_seconds(timed, world));
    }
  }
  return trial;
}

std::vector<Comparison> compare_processors(const Engine& cpu, const std::optional<Engine>& gpu,
                                           const Progress& progress) {
  std::vector<float> planes;
  const auto field = [&](std::size_t charges, SumMethod method) {
    return [&planes, sources = solve_world(cloud_of(charges)).field, method](Engine engine) {
      engine.tuning.method = method;
      return field_seconds(engine, sources, planes);
    };
  };
  const std::array<std::pair<const char*, std::function<double(const Engine&)>>, 3> jobs{{
      {"Direct field, 500 charges", field(500, SumMethod::direct)},
      {"Fast field, 50,000 charges", field(50'000, SumMethod::fast)},
      {"Step of all pairs, 16,384 charges",
       [](Engine engine) {
         engine.tuning.method = SumMethod::direct;
         return step_seconds(engine, cloud_of(16'384));
       }},
  }};
  std::vector<Comparison> comparisons;
  for (const auto& [name, seconds] : jobs) {
    progress(static_cast<double>(comparisons.size()) / static_cast<double>(jobs.size()));
    comparisons.push_back({name, seconds(cpu), gpu ? std::optional(seconds(*gpu)) : std::nullopt});
  }
  return comparisons;
}

}  // namespace efield
