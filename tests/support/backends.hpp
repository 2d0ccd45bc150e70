#pragma once

#include <gtest/gtest.h>

#include "physics/dynamics/integrator.hpp"
#include "platform/errors.hpp"

namespace efield::test {

/// A fixture that runs on both back ends, and reports itself skipped where CUDA cannot run.
class OnEachBackend : public testing::TestWithParam<BackendKind> {
 protected:
  void SetUp() override {
    try {
      engine.backend = make_backend(GetParam());
    } catch (const BackendError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  [[nodiscard]] static bool on_cuda() { return GetParam() == BackendKind::cuda; }

  Engine engine;
};

inline std::string backend_name(const testing::TestParamInfo<BackendKind>& info) {
  return info.param == BackendKind::cuda ? "cuda" : "cpu";
}

}  // namespace efield::test

#define EFIELD_ON_EACH_BACKEND(suite)                                                             \
  INSTANTIATE_TEST_SUITE_P(Backends, suite, testing::Values(BackendKind::cpu, BackendKind::cuda), \
                           efield::test::backend_name)
