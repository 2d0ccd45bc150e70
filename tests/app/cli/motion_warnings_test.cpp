#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "app/cli/time_left.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;

std::string simulated(const Sandbox& sandbox, const std::string& scene, Arguments options) {
  sandbox.write("a.json", scene);
  options.insert(options.begin(), {"simulate", "a.json", "-o", "b.json", "--backend", "cpu"});
  return sandbox.efield(options).output;
}

TEST(MotionCommands, GiveTheTimeAndSpeedOfALanding) {
  const std::string output = simulated(Sandbox(), R"({"law": "line", "constants": {"radius": 0.01},
    "charges": [{"x": -1, "y": 0, "q": 1e-12, "vx": 1e6}],
    "conductors": [{"shape": "segment", "x1": 0, "y1": -1, "x2": 0, "y2": 1, "potential": 0}]})",
                                       {"--time", "1"});
  EXPECT_THAT(output, HasSubstr("efield: warning: charges[0] reached a conductor after 990 ns at 1×10⁶ m/s"));
}

TEST(MotionCommands, WarnOfATightPairInASceneTooLargeForDoublePrecision) {
  EXPECT_THAT(simulated(Sandbox(), R"({"constants": {"radius": 2.5e-8},
    "charges": [{"x": 1, "y": 0, "q": "1e", "mass": "1u"}, {"x": 1.0000001, "y": 0, "q": "-1e", "mass": 9.109e-31, "vy": 50325}],
    "generators": [{"pattern": "row", "count": 5000, "size": 0.3, "q": "1e", "mass": "1u"}]})",
                        {"--time", "1e-13"}),
              HasSubstr("efield: warning: charges[0] and charges[1] near (1"));
}

TEST(MotionCommands, BlameATinyRadiusOnlyForALongRun) {
  const std::string scene =
      R"({"constants": {"radius": 1e-6}, "generators": [{"pattern": "cloud", "count": 500, "q": 1e-9}]})";
  EXPECT_THAT(simulated(Sandbox(), scene, {"--time", "1e9"}),
              HasSubstr("efield: warning: this run is slow because the charges' radius of 1"));
  EXPECT_EQ(simulated(Sandbox(), scene, {"--time", "1e-7"}), "");
}

TEST(MotionCommands, WarnWhenTheEnergyIsNotKept) {
  const std::string scene =
      R"({"charges": [{"x": 0, "y": 0, "q": 1e-6, "fixed": true}, {"x": 1, "y": 0, "q": -1e-6, "vy": 1}]})";
  EXPECT_THAT(simulated(Sandbox(), scene, {"--time", "2", "--dt", "0.02", "--trace", "t.csv"}),
              HasSubstr("efield: warning: the total energy"));
  EXPECT_EQ(simulated(Sandbox(), scene, {"--time", "2", "--trace", "t.csv"}), "");
}

TEST(MotionCommands, GiveTheSameDigitsInEveryRun) {
  const Sandbox sandbox;
  for (const char* name : {"a.json", "b.json"})
    ASSERT_EQ(sandbox.efield({"simulate", "box", "--time", "1", "-o", name}).status, 0);
  EXPECT_EQ(sandbox.read("a.json"), sandbox.read("b.json"));
}

TEST(TimeLeft, FollowsTheRecentPace) {
  TimeLeft left;
  left.observe(1, 0);
  left.observe(2, 0.5);
  EXPECT_FALSE(left.seconds());
  for (int second = 3; second <= 10; ++second) left.observe(second, 0.5 + 0.01 * second);
  EXPECT_NEAR(left.seconds().value(), 40, 1e-9);
  left.observe(11, 0.6);
  EXPECT_NEAR(left.seconds().value(), 39, 1e-9);
  EXPECT_EQ(format_roughly(39.2), "40 s");
  EXPECT_EQ(format_roughly(1000), "17 min");
}

}  // namespace
}  // namespace efield::test
