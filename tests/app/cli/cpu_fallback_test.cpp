// When CUDA fails, a command keeps what it has done, and does the rest on the CPU.
#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>
#include <numbers>

#include "app/cli/cpu_fallback.hpp"
#include "app/window/offscreen_context.hpp"
#include "render/export/export.hpp"
#include "tests/support/faulty_gpu.hpp"
#include "tests/support/program.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

namespace fs = std::filesystem;

/// Expects `work` to give one warning, of the takeover.
void expect_one_message(const std::function<void()>& work) {
  testing::internal::CaptureStderr();
  work();
  EXPECT_THAT(
      testing::internal::GetCapturedStderr(),
      testing::MatchesRegex("efield: warning: CUDA failed \\([^\n]*\\)\\. The CPU has taken over\\.\n"));
}

TEST(TakeoverOfACommand, IsLeftOutIfCudaWasAskedFor) {
  std::vector<BackendKind> runs;
  Invocation invocation{.command = [&](const Options& options) {
    runs.push_back(options.backend);
    if (options.backend != BackendKind::cpu) throw BackendError("launch failed");
  }};
  expect_one_message([&] { run_with_cpu_fallback(invocation); });
  invocation.options.backend = BackendKind::cuda;
  EXPECT_THROW(run_with_cpu_fallback(invocation), BackendError);
  EXPECT_THAT(runs, testing::ElementsAre(BackendKind::automatic, BackendKind::cpu, BackendKind::cuda));
}

class TakeoverOfASimulation : public OnAFaultyGpu {
 protected:
  void expect_half_an_orbit(const World& world) {
    Integrator integrator(world, gpu);
    std::vector<double> starts;
    const auto advance = [&](double time) {
      with_cpu_fallback({}, integrator, [&] {
        starts.push_back(integrator.time());
        integrator.advance_to(time, HUGE_VAL);
        integrator.keep_checkpoint();
      });
    };
    advance(kOrbitPeriod / 4);
    const double quarter = integrator.time();
    fail();
    expect_one_message([&] { advance(kOrbitPeriod / 2); });
    EXPECT_THAT(starts, testing::ElementsAre(0, quarter, quarter));
    EXPECT_NEAR(integrator.time(), kOrbitPeriod / 2, 0.01);
    const double angle = 2 * std::numbers::pi * integrator.time() / kOrbitPeriod;
    EXPECT_LT(
        glm::distance(integrator.checkpoint().charges[1].position, {std::cos(angle), std::sin(angle), 0}),
        1e-4);
  }
};

TEST_P(TakeoverOfASimulation, GoesOnFromTheCheckpoint) { expect_half_an_orbit(circular_orbit()); }

TEST_P(TakeoverOfASimulation, KeepsCountOfFixedSteps) {
  World world = circular_orbit();
  world.motion.time_step = 1e-4;
  expect_half_an_orbit(world);
}

EFIELD_WITH_FAULTS(TakeoverOfASimulation, kInAStep, kInFetchingMovers, kRealLaunch);

using TakeoverOfMultipoles = OnAFaultyGpu;

// The tree's memory is taken in the first step.
TEST_P(TakeoverOfMultipoles, GoesOnByTheSameMethod) {
  const World world = random_world(100'000, {1, 1, 0}, 0.003);
  gpu.tuning.method = cpu.tuning.method = SumMethod::fast;
  Integrator integrator(world, gpu), undisturbed(world, cpu);
  const double time = 2 * integrator.plan().fixed_step;
  fail();
  expect_one_message(
      [&] { with_cpu_fallback({}, integrator, [&] { integrator.advance_to(time, HUGE_VAL); }); });
  undisturbed.advance_to(time, HUGE_VAL);
  EXPECT_EQ(integrator.method(), SumMethod::fast);
  EXPECT_TRUE(integrator.world_at(time) == undisturbed.world_at(time));
}

EFIELD_WITH_FAULTS(TakeoverOfMultipoles, kInAStep, kRealMemory);

class TakeoverOfAnExport : public OnAFaultyGpu {
 protected:
  using Start = std::function<std::unique_ptr<ExportJob>(const Engine&, PictureRenderer&, const fs::path&)>;

  /// Writes the file with a failure part of the way through, and into `undisturbed` without one.
  void export_twice(const std::string& name, const Start& start) {
    fs::create_directory(sandbox / "undisturbed");
    PictureRenderer spare(font, cpu), renderer(font, gpu);
    for (const auto whole = start(cpu, spare, sandbox / "undisturbed" / name); !whole->step();) {
    }
    const auto job = start(gpu, renderer, sandbox / name);
    while (job->progress() < 0.3) ASSERT_FALSE(job->step());
    const double done = job->progress();
    fail();
    expect_one_message([&] {
      while (!with_cpu_fallback({}, *job, [&] { return job->step(); })) EXPECT_GE(job->progress(), done);
    });
  }

  FigureSpec figure(int width, int height) {
    return figure_of(orbit, width, height, *cpu.make_field_evaluator());
  }

  Sandbox sandbox;
  OffscreenContext context;
  Font font;
  Scene orbit{.world = circular_orbit()};
};

class TakeoverOfAPicture : public TakeoverOfAnExport {};

TEST_P(TakeoverOfAPicture, LeavesNoSeam) {
  export_twice("a.png", [&](const Engine& /*engine*/, PictureRenderer& renderer, const fs::path& path) {
    return export_picture(figure(2100, 2100), renderer, path);
  });
  EXPECT_EQ(share_different(read_png(sandbox / "a.png"), read_png(sandbox / "undisturbed/a.png"), 2), 0);
}

TEST_P(TakeoverOfAPicture, FinishesTheRawField) {
  constexpr std::size_t kSide = 2100, kHeader = 128;
  const Viewport viewport{orbit.view, kSide, kSide};
  export_twice("a.npy", [&](const Engine& engine, PictureRenderer& /*renderer*/, const fs::path& path) {
    return export_npy(*make_snapshot(world_of({at(0, 0, 1e-9)})), viewport, engine, path);
  });
  const std::string bytes = sandbox.read("a.npy");
  ASSERT_EQ(bytes.size(), kHeader + kSide * kSide * 3 * sizeof(float));
  for (std::size_t row = 0; row < kSide; ++row) {
    float potential = 0;
    std::memcpy(&potential, &bytes[kHeader + row * kSide * 3 * sizeof(float)], sizeof(float));
    const double distance = glm::length(viewport.to_world({0.5, static_cast<double>(row) + 0.5}));
    ASSERT_NEAR(potential * distance / (kCoulombConstant * 1e-9), 1, 1e-5) << "row " << row;
  }
}

EFIELD_WITH_FAULTS(TakeoverOfAPicture, kInPixels, kRealLaunch);

class TakeoverOfAVideo : public TakeoverOfAnExport {};

TEST_P(TakeoverOfAVideo, NeitherDropsNorRepeatsAFrame) {
  // In ffmpeg's place, something that keeps the frames as they are.
  sandbox.write("bin/ffmpeg", "#!/bin/sh\nfor last; do :; done\nexec cat >\"${last#file:}\"\n");
  fs::permissions(sandbox / "bin/ffmpeg", fs::perms::owner_all);
  const std::string path_before = std::getenv("PATH");
  ::setenv("PATH", ((sandbox / "bin").string() + ":" + path_before).c_str(), 1);
  constexpr int kWidth = 240, kHeight = 160, kFrames = 10;
  export_twice("a.mp4", [&](const Engine& engine, PictureRenderer& renderer, const fs::path& path) {
    return export_video(figure(kWidth, kHeight), {1, 1, kFrames}, engine, renderer, path);
  });
  ::setenv("PATH", path_before.c_str(), 1);

  const auto frame = [&](const std::string& name, int index) {
    Image image(kWidth, kHeight);
    const std::string bytes = sandbox.read(name);
    EXPECT_EQ(bytes.size(), kFrames * image.bytes.size());
    std::ranges::copy(bytes.substr(index * image.bytes.size(), image.bytes.size()), image.bytes.begin());
    return image;
  };
  for (int i = 1; i < kFrames; ++i) {
    EXPECT_LT(share_different(frame("a.mp4", i), frame("undisturbed/a.mp4", i), 8), 0.002) << i;
    EXPECT_GT(share_different(frame("a.mp4", i), frame("undisturbed/a.mp4", i - 1), 8), 0.1) << i;
  }
}

EFIELD_WITH_FAULTS(TakeoverOfAVideo, kInPixels, kInAStep, kRealLaunch);

}  // namespace
}  // namespace efield::test
