#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "scene/scene.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

std::string ring_of(int count) {
  return R"({"constants": {"radius": 1e-6}, "generators": [{"pattern": "ring", "q": 1e-12, "count": )" +
         std::to_string(count) + "}]}";
}

/// The energy of that ring, as a sum over its chords.
double energy_of_ring(int count) {
  double sum = 0;
  for (int i = 1; i < count; ++i) sum += 1 / (2 * std::sin(std::numbers::pi * i / count));
  return 0.5 * count * kCoulombConstant * 1e-24 * sum;
}

void expect_info(int count, Arguments options, bool approximates) {
  const Sandbox sandbox;
  sandbox.write("ring.json", ring_of(count));
  options.insert(options.begin(), {"info", "ring.json", "--backend", "cpu"});
  const std::string output = sandbox.efield(options).output;
  EXPECT_EQ(output.find("approximated by the multipole method") != std::string::npos, approximates) << output;
  const double energy = nlohmann::json::parse(output.substr(output.find('{')))["potential_energy"];
  EXPECT_NEAR(energy / energy_of_ring(count), 1, approximates ? 1e-4 : 1e-11);
}

TEST(MethodOption, InfoIsExactUnlessItSaysOtherwise) {
  expect_info(20'000, {}, false);
  expect_info(20'000, {"--method", "fast"}, true);
  expect_info(100'001, {}, true);
}

TEST(MethodOption, ChoosesHowSimulateSteps) {
  const Sandbox sandbox;
  sandbox.write("a.json", R"({"generators": [{"pattern": "ball", "count": 3000, "q": 1e-9, "vx": 1}]})");
  const auto first_charge = [&](const char* method) {
    const auto result = sandbox.efield(
        {"simulate", "a.json", "--time", "0.5", "-o", "b.json", "--backend", "cpu", "--method", method});
    EXPECT_EQ(result.status, 0) << result.output;
    return nlohmann::json::parse(sandbox.read("b.json"))["charges"][0];
  };
  const auto direct = first_charge("direct"), fast = first_charge("fast");
  EXPECT_EQ(first_charge("auto"), direct);
  EXPECT_NE(fast, direct);
  EXPECT_NEAR(direct["vx"].get<double>(), 1, 0.1);
  EXPECT_NEAR(fast["vy"].get<double>() / direct["vy"].get<double>(), 1, 1e-3);
}

}  // namespace
}  // namespace efield::test
