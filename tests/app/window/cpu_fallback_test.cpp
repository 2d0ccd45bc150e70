// When CUDA fails, the window carries on with the CPU.
#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/faulty_gpu.hpp"
#include "tests/support/test_window.hpp"
#include "tests/support/worlds.hpp"
#include "ui/files/export_commands.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

auto is_the_takeover() {
  return AllOf(StartsWith("CUDA failed ("), testing::EndsWith("). The CPU has taken over."));
}

class Takeover : public OnAFaultyGpu {
 protected:
  Takeover() { window.size = {640, 400}; }

  void wait_for_motion(double time) {
    const double start = window.app().editor.snapshot()->time;
    window.wait_until([&] { return window.app().editor.snapshot()->time > start + time; });
  }

  void wait_for_cpu() {
    window.wait_until(
        [&] { return window.app().editor.simulation().engine().backend->kind() == BackendKind::cpu; });
  }

  Sandbox sandbox;
  TestWindow window{sandbox};
  Scene orbit{.world = circular_orbit(), .display = {.playback_speed = 1}};
};

class TakeoverOfARun : public Takeover {};

TEST_P(TakeoverOfARun, KeepsTheOrbitAndTheEdits) {
  orbit.display.layers.set(Layer::arrows, true);
  window.launch(gpu, orbit);
  Application& app = window.app();
  app.editor.edit_markup("Title", [](Markup& notes) { notes.title = "Edited"; });
  window.act("play");
  if (GetParam().call != KernelCall::make_stepper) wait_for_motion(0.1);
  fail();
  if (GetParam().call == KernelCall::make_stepper) app.editor.simulation().set_engine(gpu);
  if (GetParam().call == KernelCall::make_evaluator) window.act("gallery");
  wait_for_cpu();
  wait_for_motion(0.1);
  EXPECT_THAT(window.notices(), ElementsAre(is_the_takeover()));
  EXPECT_EQ(app.editor.document().scene().world, orbit.world);
  const SnapshotPtr now = app.editor.snapshot();
  const double angle = 2 * std::numbers::pi * now->time / kOrbitPeriod;
  EXPECT_LT(glm::distance(now->world.charges[1].position, {std::cos(angle), std::sin(angle), 0}), 1e-3);
  EXPECT_TRUE(app.editor.document().edited());
  app.editor.undo();
  EXPECT_FALSE(app.editor.document().edited());
}

EFIELD_WITH_FAULTS(TakeoverOfARun, kInMakingAnEvaluator, kInPixels, kInPoints, kInMakingAStepper, kInAStep,
                   kInFetchingMovers, kRealLaunch);

class TakeoverOfALargeScene : public Takeover {};

TEST_P(TakeoverOfALargeScene, KeepsItMovingAndLeavesAWholePicture) {
  const Scene large{.world = random_world(6000, {2, 2, 0}, 0.03)};
  window.launch(gpu, large);
  Application& app = window.app();
  window.act("play");
  wait_for_motion(0);
  fail();
  app.editor.view().height *= 2;
  if (GetParam().out_of_memory) window.act("gallery");  // which asks for more
  wait_for_cpu();
  wait_for_motion(0);
  app.editor.simulation().set_playing(false);
  window.wait_until([&] { return app.scene_view.field().is_final() && !app.scene_view.working(); });
  EXPECT_THAT(window.notices(), ElementsAre(is_the_takeover()));
  EXPECT_EQ(app.editor.document().scene().world, large.world);
}

EFIELD_WITH_FAULTS(TakeoverOfALargeScene, kInPoints, kInAStep, kRealLaunch, kRealMemory);

class TakeoverOfAScreenshot : public Takeover {};

TEST_P(TakeoverOfAScreenshot, WritesItAllTheSame) {
  orbit.display.layers.set(Layer::arrows, true);
  window.launch(gpu, orbit);
  Application& app = window.app();

  app.screenshot_folder = sandbox / "after";
  // The pixels are computed once the job has started, and the rest as it starts.
  if (GetParam().call == KernelCall::pixels) take_screenshot(app);
  fail();
  if (GetParam().call != KernelCall::pixels) app.commands.defer([&] { take_screenshot(app); });
  wait_for_cpu();
  window.settle();
  EXPECT_THAT(window.notices(), ElementsAre(is_the_takeover(), StartsWith("Saved ")));
  app.screenshot_folder = sandbox / "undisturbed";
  take_screenshot(app);
  window.settle();
  const auto only_picture = [&](const char* folder) {
    EXPECT_EQ(sandbox.list(folder).size(), 1U);
    return read_png(sandbox / folder / sandbox.list(folder).at(0));
  };
  EXPECT_EQ(share_different(only_picture("after"), only_picture("undisturbed"), 0), 0);
}

EFIELD_WITH_FAULTS(TakeoverOfAScreenshot, kInMakingAnEvaluator, kInPoints, kInPixels, kRealLaunch);

}  // namespace
}  // namespace efield::test
