#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/bodies.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(ConductorCommands, InfoGivesChargesAndTheCapacitanceInFarads) {
  const Sandbox sandbox;
  sandbox.write("cable.json", R"({"law": "line", "display": {"depth": "3 m"}, "conductors": [
    {"shape": "circle", "x": 0, "y": 0, "r": "1 mm", "potential": 1},
    {"shape": "circle", "x": 0, "y": 0, "r": "2 mm", "potential": 0}]})");
  const json info = json::parse(sandbox.efield({"info", "cable.json"}).output);
  const double per_metre = 1 / (2 * kK * std::log(2.0));
  EXPECT_NEAR(info["conductors"][1]["q"].get<double>() / per_metre, -1, 1e-5);
  EXPECT_EQ(info["conductors"][0]["potential"], 1);
  EXPECT_EQ(info["net_charge"], 0);
  EXPECT_NEAR(info["capacitances"][0]["farads"].get<double>() / per_metre, 3, 1e-4);
  EXPECT_NEAR(info["stored_energy"].get<double>() / per_metre, 0.5, 1e-5);
}

TEST(ConductorCommands, InfoGivesForcesAndNoCapacitanceWithinAGroup) {
  const Sandbox sandbox;
  sandbox.write("pair.json", R"({"wires": [{"from": 0, "to": 1}], "conductors": [
    {"shape": "circle", "x": 0, "y": 0, "r": 0.01, "q": 2e-6}, {"shape": "circle", "x": 0, "y": 3, "r": 0.01}]})");
  const json info = json::parse(sandbox.efield({"info", "pair.json"}).output);
  EXPECT_NEAR(info["conductors"][1]["force"][1].get<double>() / (kK * 1e-12 / 9), 1, 1e-6);
  EXPECT_EQ(info["capacitances"], json::array());
}

TEST(ConductorCommands, InfoWarnsOfTheForceAtASharpTip) {
  const Sandbox sandbox;
  sandbox.write("vee.json", R"({"law": "line", "conductors": [
    {"shape": "segment", "x1": 0, "y1": 0, "x2": 1, "y2": 0.2, "q": 1e-9},
    {"shape": "segment", "x1": 0, "y1": 0, "x2": 1, "y2": -0.2}]})");
  EXPECT_THAT(sandbox.efield({"info", "vee.json"}).output,
              HasSubstr("force on conductors[1] may be far off"));
}

TEST(RegionCommands, SayWhatLeavesOutARegionsField) {
  const Sandbox sandbox;
  EXPECT_THAT(sandbox.efield({"lines", "deflector"}).output, HasSubstr("acts on charges and probes only"));
  EXPECT_EQ(json::parse(sandbox.efield({"probe", "deflector", "--at", "0.03,0"}).output)[0]["ey"], -1e4);
  // Its work is no error in the energy.
  EXPECT_EQ(sandbox.efield({"simulate", "cyclotron-gap", "--time", "2 µs", "-o", "later.json"}).output, "");
}

TEST(ConductorCommands, WarnWhereTheFieldIsInaccurate) {
  const Sandbox sandbox;
  sandbox.write("touch.json", R"({"constants": {"radius": 0.01}, "charges": [{"x": 1.001, "y": 0, "q": 1e-9}],
    "conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1}]})");
  for (const Arguments& arguments :
       {Arguments{"info", "touch.json"}, {"probe", "touch.json", "--at", "3,0"}}) {
    const auto result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(
        result.output,
        HasSubstr("efield: warning: touch.json: conductors[0]: the field near (1, 0, 0) may be off by"));
  }
}

TEST(ConductorCommands, RefuseWhatCannotBeSolvedButConvertIt) {
  const Sandbox sandbox;
  sandbox.write("box.json", R"({"conductors": [{"shape": "polygon", "points": [[0, 0], [1, 0], [1, 1]]}]})");
  for (const Arguments& command : {Arguments{"info", "box.json"},
                                   {"render", "box.json", "-o", "box.png"},
                                   {"simulate", "box.json", "--time", "1", "-o", "later.json"}}) {
    const Process::Result result = sandbox.efield(command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.output, AllOf(HasSubstr("box.json: conductors[0]: "), HasSubstr("line law")));
  }
  EXPECT_EQ(sandbox.efield({"convert", "box.json", "-o", "copy.json"}).status, 0);
  EXPECT_THAT(sandbox.read("copy.json"), HasSubstr("[[0, 0], [1, 0], [1, 1]]"));
}

TEST(ConductorCommands, WarnOfALandingAndOfAMissingGround) {
  const Sandbox sandbox;
  EXPECT_THAT(sandbox.efield({"simulate", "cathode-ray", "--time", "20ns", "-o", "later.json"}).output,
              HasSubstr("reached a conductor"));
  sandbox.write(
      "lone.json",
      R"({"law": "line", "conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1, "potential": 5}]})");
  EXPECT_THAT(sandbox.efield({"info", "lone.json"}).output, HasSubstr("add a ground"));
}

TEST(ConductorCommands, LinesAreLabelledAsProjectionsOnlyWithChargesOffThePlane) {
  const Sandbox sandbox;
  sandbox.write("deep.json", R"({"view": {"z": 0}, "charges": [{"x": 0, "y": 0, "z": 1, "q": 1e-9}]})");
  for (const std::string scene : {"deep.json", "dipole"}) {
    ASSERT_EQ(sandbox.efield({"render", scene, "--size", "640x400", "-o", "picture.svg"}).status, 0);
    EXPECT_EQ(sandbox.read("picture.svg").find("lines are projections") != std::string::npos,
              scene != "dipole");
  }
}

}  // namespace
}  // namespace efield::test
