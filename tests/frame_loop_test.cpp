// The frame loop when things go wrong: CUDA, the window's size, the disk.
#include <gmock/gmock.h>

#include <numbers>

#include "app/cpu_fallback.hpp"
#include "tests/support/failing_backend.hpp"
#include "tests/support/scripted_window.hpp"
#include "tests/support/worlds.hpp"
#include "ui/actions.hpp"
#include "ui/file_commands.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> notices_of(Workbench& bench) {
  std::vector<std::string> texts;
  for (const Notices::Notice& notice : bench.notices.current()) texts.push_back(notice.text);
  return texts;
}

void act(Workbench& bench, const char* id) { bench.defer(action_named(id).run); }
bool on_cpu(Workbench& bench) { return bench.lab.simulation().engine().backend->kind() == BackendKind::cpu; }

class Loop : public testing::Test {
 protected:
  void wait_for_more_motion() {
    window.then([this](Workbench& bench) { mark = bench.lab.snapshot()->time; });
    window.wait_until([this](Workbench& bench) { return bench.lab.snapshot()->time > mark + 0.1; });
  }

  Sandbox sandbox;
  ScriptedWindow window{sandbox};
  std::shared_ptr<FailingBackend> card = std::make_shared<FailingBackend>();
  Scene orbit{.world = circular_orbit(), .display = {.playback_speed = 1}};
  double mark = 0;
};

class CudaFailure : public Loop, public testing::WithParamInterface<KernelCall> {};

TEST_P(CudaFailure, TheRunGoesOnWithOneMessage) {
  orbit.display.layers.set(Layer::arrows, true);
  window.then([](Workbench& bench) {
    bench.lab.annotate("Title", [](Annotations& notes) { notes.title = "Edited"; });
    act(bench, "play");
  });
  if (GetParam() != KernelCall::make_stepper) wait_for_more_motion();
  window.then([&](Workbench& bench) {
    card->fail_at(GetParam());
    if (GetParam() == KernelCall::make_stepper) bench.lab.simulation().set_engine({card});
    if (GetParam() == KernelCall::make_evaluator) act(bench, "gallery");
  });
  window.wait_until(on_cpu);
  wait_for_more_motion();
  window.then([&](Workbench& bench) {
    EXPECT_TRUE(card->has_failed());
    EXPECT_THAT(notices_of(bench), ElementsAre("CUDA failed (out of memory). The CPU has taken over."));
    EXPECT_EQ(bench.lab.document().scene().world, orbit.world);
    const SnapshotPtr now = bench.lab.snapshot();
    const double angle = 2 * std::numbers::pi * now->time / kOrbitPeriod;
    EXPECT_LT(glm::distance(now->world.charges[1].position, {std::cos(angle), std::sin(angle), 0}), 1e-3);
    EXPECT_TRUE(bench.lab.document().edited());
    bench.lab.undo();
    EXPECT_FALSE(bench.lab.document().edited());
  });
  window.run({card}, orbit);
}

INSTANTIATE_TEST_SUITE_P(Calls, CudaFailure,
                         testing::Values(KernelCall::make_evaluator, KernelCall::pixels, KernelCall::points,
                                         KernelCall::make_stepper, KernelCall::advance, KernelCall::movers));

TEST_F(Loop, CudaFailingBehindACrowdLeavesAWholePicture) {
  const Scene crowd{.world = random_world(6000, {2, 2, 0}, 0.01)};
  window.wait_frames(1);
  window.then([&](Workbench& bench) { card->fail_at(KernelCall::points), bench.lab.view().height *= 2; });
  window.wait_until(on_cpu);
  window.wait_until(
      [](Workbench& bench) { return bench.stage.field().is_final() && !bench.stage.working(); });
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(HasSubstr("CUDA failed")));
    EXPECT_EQ(bench.lab.snapshot()->world, crowd.world);
  });
  window.run({card}, crowd);
}

TEST_F(Loop, CudaFailingInAnExportSaysSoAndTheNextOneWorks) {
  window.wait_frames(2);
  window.then([&](Workbench& bench) {
    bench.screenshot_folder = sandbox / "shots";
    take_screenshot(bench);
    card->fail_at(KernelCall::pixels);
  });
  window.wait_until(on_cpu);
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(HasSubstr("The export was not written")));
    EXPECT_THAT(sandbox.list("shots"), testing::IsEmpty());
    take_screenshot(bench);
  });
  window.run({card}, orbit);
  ASSERT_EQ(sandbox.list("shots").size(), 1U);
  EXPECT_EQ(read_png(sandbox / "shots" / sandbox.list("shots")[0]).width, 640);
}

TEST(CpuFallback, ACommandStartsAgainUnlessCudaWasAskedFor) {
  std::vector<BackendKind> runs;
  Invocation invocation{.command = [&](const Options& options) {
    runs.push_back(options.backend);
    if (options.backend != BackendKind::cpu) throw BackendError("launch failed");
  }};
  testing::internal::CaptureStderr();
  run_with_cpu_fallback(invocation);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "efield: warning: CUDA failed (launch failed). Starting again on the CPU.\n");
  invocation.options.backend = BackendKind::cuda;
  EXPECT_THROW(run_with_cpu_fallback(invocation), BackendError);
  EXPECT_THAT(runs, ElementsAre(BackendKind::automatic, BackendKind::cpu, BackendKind::cuda));
}

TEST_F(Loop, EveryLayerAndDialogSurvivesEverySize) {
  orbit.display.layers = {Layer::strength, Layer::texture, Layer::lines,  Layer::contours, Layer::arrows,
                          Layer::grid,     Layer::charges, Layer::forces, Layer::trails,   Layer::legend};
  for (std::size_t kind = 0; kind < kInstrumentNames.size(); ++kind)
    orbit.instruments.push_back({static_cast<InstrumentKind>(kind), {0.5, 0.5}, {1.5, 1.5}, 0.25});
  window.wait_frames(1);
  for (const char* action :
       {"select_all", "fit", "open", "export", "generate", "help", "gallery", "present"}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {0, 0}, {700, 1}, {1, 500}, {40, 30}}) {
      window.then([this, size](Workbench& /*bench*/) { window.size = size; });
      window.then([action](Workbench& bench) { act(bench, action); });
      window.wait_frames(1);
    }
  }
  window.then([&](Workbench& bench) {
    for (const Notices::Notice& notice : bench.notices.current())
      EXPECT_EQ(notice.level, Notices::Level::info) << notice.text;
    EXPECT_FALSE(bench.lab.document().edited());
    EXPECT_NO_THROW(write_scene(bench.lab.document().scene(), [](std::string_view /*text*/) {}));
    EXPECT_GT(bench.lab.view().height, 1);
  });
  window.run({make_backend(BackendKind::cpu)}, orbit);
}

TEST_F(Loop, AFailedSaveKeepsTheEditsAndDoesNotQuit) {
  window.then([&](Workbench& bench) {
    bench.lab.mark_saved(sandbox / "gone" / "a.json");
    bench.lab.edit("Set k", [](World& world) { world.constants.k = 1; });
    bench.defer([](Workbench& later) { save(later, quit); });
  });
  window.then([&](Workbench& bench) {
    EXPECT_THAT(notices_of(bench), ElementsAre(HasSubstr("a.json: cannot write: No such file")));
    EXPECT_TRUE(bench.lab.document().edited());
    mark = 1;
  });
  window.run({card}, orbit);
  EXPECT_EQ(mark, 1) << "it has quit early";
}

TEST_F(Loop, AFailedAutosaveIsReported) {
  sandbox.write("state", "a file in the folder's place");
  window.then([](Workbench& bench) { bench.lab.edit("Set k", [](World& world) { world.constants.k = 1; }); });
  window.wait_until([](Workbench& bench) { return !bench.notices.current().empty(); });
  window.then(
      [](Workbench& bench) { EXPECT_THAT(notices_of(bench), ElementsAre(HasSubstr("Autosave failed"))); });
  window.run({card}, orbit);
}

}  // namespace
}  // namespace efield::test
