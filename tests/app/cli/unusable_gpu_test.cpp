// An NVIDIA GPU that cannot be used gets its reason, once. A machine without one hears nothing of it.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/program.hpp"

namespace efield::test {
namespace {

class OldDriver : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder_)) GTEST_SKIP() << "this build has no CUDA back end";
  }

  /// The environment of a machine that has the old driver, and these GPUs.
  [[nodiscard]] Arguments with_gpus(const std::string& devices) const {
    const char* path = std::getenv("LD_LIBRARY_PATH");
    return {"LD_LIBRARY_PATH=" + folder_.string() + (path != nullptr ? std::string(":") + path : ""),
            "CUDA_VISIBLE_DEVICES=" + devices};
  }

  static auto is_the_reason_alone() {
    return testing::MatchesRegex(
        "efield: warning: CUDA cannot be used: the NVIDIA GPU's driver is too old for this build, which "
        "needs "
        "CUDA 1[0-9]\\. The CPU computes instead\\.\n");
  }

  Sandbox sandbox;
  Arguments render{"render", "dipole", "-o", "a.npy", "--size", "8x8"};

 private:
  std::filesystem::path folder_ = std::filesystem::canonical("/proc/self/exe").replace_filename("old_driver");
};

TEST_F(OldDriver, IsNamedOnceByACommand) {
  sandbox.write("cloud.json", R"({"generators": [{"pattern": "cloud", "count": 100, "size": 9, "q": "1 pC"}],
    "constants": {"radius": 1e-3}})");
  for (const Arguments& command : {render, {"simulate", "cloud.json", "--time", "0", "-o", "a.json"}}) {
    const Process::Result result = sandbox.efield(command, with_gpus("0"));
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, is_the_reason_alone());
  }
}

TEST_F(OldDriver, IsNotMentionedWithoutAGpuOrIfTheCpuIsChosen) {
  EXPECT_EQ(sandbox.efield(render, with_gpus("")).output, "");
  render.insert(render.end(), {"--backend", "cpu"});
  EXPECT_EQ(sandbox.efield(render, with_gpus("0")).output, "");
}

}  // namespace
}  // namespace efield::test
