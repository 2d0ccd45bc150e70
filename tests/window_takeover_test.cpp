// When CUDA fails, the window carries on with the CPU.
#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/faulty_card.hpp"
#include "tests/support/scripted_window.hpp"
#include "tests/support/worlds.hpp"
#include "ui/file_commands.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

bool on_cpu(Workbench& bench) { return bench.lab.simulation().engine().backend->kind() == BackendKind::cpu; }
bool has_exported(Workbench& bench) { return !bench.exports.busy(); }

auto is_the_takeover() {
  return AllOf(StartsWith("CUDA failed ("), testing::EndsWith("). The CPU has taken over."));
}

class Takeover : public OnAFaultyCard {
 protected:
  void wait_for_motion(double time) {
    window.then([this](Workbench& bench) { mark_ = bench.lab.snapshot()->time; });
    window.wait_until([this, time](Workbench& bench) { return bench.lab.snapshot()->time > mark_ + time; });
  }

  Sandbox sandbox;
  ScriptedWindow window{sandbox};
  Scene orbit{.world = circular_orbit(), .display = {.playback_speed = 1}};

 private:
  double mark_ = 0;
};

class TakeoverOfARun : public Takeover {};

TEST_P(TakeoverOfARun, KeepsTheOrbitAndTheEdits) {
  orbit.display.layers.set(Layer::arrows, true);
  window.then([](Workbench& bench) {
    bench.lab.annotate("Title", [](Annotations& notes) { notes.title = "Edited"; });
    act(bench, "play");
  });
  if (GetParam().call != KernelCall::make_stepper) wait_for_motion(0.1);
  window.then([&](Workbench& bench) {
    fail();
    if (GetParam().call == KernelCall::make_stepper) bench.lab.simulation().set_engine(card);
    if (GetParam().call == KernelCall::make_evaluator) act(bench, "gallery");
  });
  window.wait_until(on_cpu);
  wait_for_motion(0.1);
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(is_the_takeover()));
    EXPECT_EQ(bench.lab.document().scene().world, orbit.world);
    const SnapshotPtr now = bench.lab.snapshot();
    const double angle = 2 * std::numbers::pi * now->time / kOrbitPeriod;
    EXPECT_LT(glm::distance(now->world.charges[1].position, {std::cos(angle), std::sin(angle), 0}), 1e-3);
    EXPECT_TRUE(bench.lab.document().edited());
    bench.lab.undo();
    EXPECT_FALSE(bench.lab.document().edited());
  });
  window.run(card, orbit);
}

EFIELD_WITH_FAULTS(TakeoverOfARun, kInMakingAnEvaluator, kInPixels, kInPoints, kInMakingAStepper, kInAStep,
                   kInFetchingMovers, kRealLaunch);

class TakeoverOfACrowd : public Takeover {};

TEST_P(TakeoverOfACrowd, KeepsItMovingAndLeavesAWholePicture) {
  const Scene crowd{.world = random_world(6000, {2, 2, 0}, 0.03)};
  window.then([](Workbench& bench) { act(bench, "play"); });
  wait_for_motion(0);
  window.then([&](Workbench& bench) {
    fail();
    bench.lab.view().height *= 2;
    if (GetParam().out_of_memory) act(bench, "gallery");  // which asks for more
  });
  window.wait_until(on_cpu);
  wait_for_motion(0);
  window.then([](Workbench& bench) { bench.lab.simulation().set_playing(false); });
  window.wait_until(
      [](Workbench& bench) { return bench.stage.field().is_final() && !bench.stage.working(); });
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(is_the_takeover()));
    EXPECT_EQ(bench.lab.document().scene().world, crowd.world);
  });
  window.run(card, crowd);
}

EFIELD_WITH_FAULTS(TakeoverOfACrowd, kInPoints, kInAStep, kRealLaunch, kRealMemory);

class TakeoverOfAScreenshot : public Takeover {};

TEST_P(TakeoverOfAScreenshot, WritesItAllTheSame) {
  orbit.display.layers.set(Layer::arrows, true);
  window.wait_frames(2);
  window.then([&](Workbench& bench) {
    bench.screenshot_folder = sandbox / "after";
    // The pixels are computed once the job has started, and the rest as it starts.
    if (GetParam().call == KernelCall::pixels) take_screenshot(bench);
    fail();
    if (GetParam().call != KernelCall::pixels) bench.defer(take_screenshot);
  });
  window.wait_until(on_cpu);
  window.wait_until(has_exported);
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(is_the_takeover(), StartsWith("Saved ")));
    bench.screenshot_folder = sandbox / "undisturbed";
    take_screenshot(bench);
  });
  window.run(card, orbit);
  const auto only_picture = [&](const char* folder) {
    EXPECT_EQ(sandbox.list(folder).size(), 1U);
    return read_png(sandbox / folder / sandbox.list(folder).at(0));
  };
  EXPECT_EQ(share_different(only_picture("after"), only_picture("undisturbed"), 0), 0);
}

EFIELD_WITH_FAULTS(TakeoverOfAScreenshot, kInMakingAnEvaluator, kInPoints, kInPixels, kRealLaunch);

}  // namespace
}  // namespace efield::test
