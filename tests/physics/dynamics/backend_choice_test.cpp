// Which processor takes a run's steps.
#include <gtest/gtest.h>

#include "tests/support/backends.hpp"
#include "tests/support/failing_backend.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

TEST(ChoiceOfStepper, LeavesTheGpuAloneOnlyForATinySceneAndAnAutomaticChoice) {
  const auto gpu = std::make_shared<FailingBackend>();
  gpu->fail_at(KernelCall::make_stepper);
  const Engine automatic = Engine{gpu, {}, true}.with_tuning({.nbody_block = 64});
  EXPECT_NO_THROW(Integrator(circular_orbit(), automatic));
  EXPECT_THROW(Integrator(random_world(100, {2, 2, 0}, 0.03), automatic), BackendError);
  EXPECT_THROW(Integrator(circular_orbit(), {gpu}), BackendError);
}

using StepsOfATinyScene = OnEachBackend;

TEST_P(StepsOfATinyScene, UseTheKernelOnlyIfCudaIsChosen) {
  const auto uses_kernel = [](BackendKind kind) {
    Integrator integrator(circular_orbit(), Engine::of_kind(kind));
    integrator.advance_to(0.1, HUGE_VAL);
    return integrator.cost_per_step().registers > 0;
  };
  EXPECT_EQ(uses_kernel(GetParam()), on_cuda());
  EXPECT_FALSE(uses_kernel(BackendKind::automatic));
}

EFIELD_ON_EACH_BACKEND(StepsOfATinyScene);

}  // namespace
}  // namespace efield::test
