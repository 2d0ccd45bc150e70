#pragma once

#include <gtest/gtest.h>

#include "physics/dynamics/integrator.hpp"
#include "tests/support/failing_backend.hpp"
#include "tests/support/gpu/faults.hpp"

namespace efield::test {

/// A failure injected at `call` or, if that is none, a real failure of the GPU.
struct GpuFault {
  const char* name;
  KernelCall call = KernelCall::none;
  bool out_of_memory = false;
};

inline constexpr GpuFault kInMakingAnEvaluator{"make_evaluator", KernelCall::make_evaluator},
    kInPixels{"pixels", KernelCall::pixels}, kInPoints{"points", KernelCall::points},
    kInMakingAStepper{"make_stepper", KernelCall::make_stepper}, kInAStep{"advance", KernelCall::advance},
    kInFetchingMovers{"movers", KernelCall::movers}, kRealLaunch{"real_launch"},
    kRealMemory{"real_memory", KernelCall::none, true};

/// A fixture whose `gpu` engine works until fail() is called.
class OnAFaultyGpu : public testing::TestWithParam<GpuFault> {
 protected:
  void SetUp() override {
    if (GetParam().call != KernelCall::none) return;
    if (testing::UnitTest::GetInstance()->test_to_run_count() > 1)
      GTEST_SKIP() << "a real failure needs a process of its own, as under ctest";
    try {
      gpu.backend = make_backend(BackendKind::cuda);
    } catch (const BackendError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  void fail() {
    if (GetParam().call != KernelCall::none) return fake_gpu_->fail_at(GetParam().call);
    if (!GetParam().out_of_memory) return fail_a_launch();
    all_memory_ = take_all_gpu_memory();
  }

 private:
  std::shared_ptr<FailingBackend> fake_gpu_ = std::make_shared<FailingBackend>();
  std::shared_ptr<void> all_memory_;

 protected:
  Engine gpu{fake_gpu_};
  Engine cpu{make_backend(BackendKind::cpu)};
};

}  // namespace efield::test

#define EFIELD_WITH_FAULTS(suite, ...)                                  \
  INSTANTIATE_TEST_SUITE_P(Faults, suite, testing::Values(__VA_ARGS__), \
                           [](const auto& each) { return each.param.name; })
