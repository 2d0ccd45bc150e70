// The commands that print or write numbers, run as a script would run them.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/backends.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kK = 8.987551786e9;
constexpr const char* kOrbit = R"({"title": "Orbit", "view": {"x": 0, "y": 0, "height": 4}, "charges": [
  {"x": 0, "y": 0, "q": "1 µC", "fixed": true}, {"x": 1, "y": 0, "q": "-1 µC", "vy": 2.99792}]})";

class Commands : public testing::Test {
 protected:
  Commands() { sandbox.write("orbit.json", kOrbit); }

  json result_of(const Arguments& arguments) {
    const Process::Result result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 0) << result.output;
    return json::parse(result.output);
  }

  Sandbox sandbox;
};

TEST_F(Commands, ProbeTakesUnitsAndNegativeValues) {
  const json readings =
      result_of({"probe", "orbit.json", "--at", "-50cm,0", "--at", "-.5,0,1", "--at", "1,0"});
  ASSERT_EQ(readings.size(), 3U);
  EXPECT_EQ(readings[0]["x"], -0.5);
  EXPECT_NEAR(readings[0]["potential"].get<double>(), kK * 1e-6 * (2 - 1 / 1.5), 1e-10);
  EXPECT_NEAR(readings[0]["ex"].get<double>(), kK * 1e-6 * (1 / 2.25 - 4), 1e-10);
  EXPECT_EQ(readings[0]["inside"], false);
  EXPECT_GT(readings[1]["ez"].get<double>(), 0);
  EXPECT_EQ(readings[2]["inside"], true);
}

TEST_F(Commands, InfoGivesEnergiesAndForces) {
  const json info = result_of({"info", "orbit.json", "--forces"});
  EXPECT_EQ(info["charges"], 2);
  EXPECT_EQ(info["net_charge"], 0);
  EXPECT_DOUBLE_EQ(info["potential_energy"].get<double>(), -kK * 1e-12);
  EXPECT_DOUBLE_EQ(info["kinetic_energy"].get<double>(), 0.5e-3 * 2.99792 * 2.99792);
  EXPECT_EQ(info["conductors"], json::array());
  EXPECT_DOUBLE_EQ(info["forces"][1][0].get<double>(), -kK * 1e-12);
  EXPECT_FALSE(result_of({"info", "dipole"}).contains("forces"));
}

TEST_F(Commands, LinesContoursAndFlux) {
  const json lines = result_of({"lines", "dipole", "--count", "10"});
  ASSERT_EQ(lines.size(), 10U);
  EXPECT_EQ(lines[3]["from"], 0);
  EXPECT_EQ(lines[3]["to"], 1);
  EXPECT_TRUE(result_of({"lines", "single"})[0]["to"].is_null());

  const json contours =
      result_of({"contours", "dipole", "--level", "-20V", "--level", "0", "--size", "800x800"});
  ASSERT_EQ(contours.size(), 2U);
  EXPECT_EQ(contours[0]["level"], -20);
  EXPECT_EQ(contours[0]["closed"], true);
  EXPECT_EQ(contours[1]["closed"], false);

  const json flux = result_of({"flux", "orbit.json", "--circle", "-10cm,0,0.5"});
  EXPECT_NEAR(flux["flux"].get<double>(), 1e-6 / 8.8541878188e-12, 1e-3);
  EXPECT_EQ(flux["enclosed_charge"], 1e-6);
}

TEST_F(Commands, ExamplesListsNamesFirst) {
  EXPECT_THAT(sandbox.efield({"examples"}).output, HasSubstr("\ndipole "));
}

TEST_F(Commands, BadInputHasStatus2AndACause) {
  sandbox.write("bad.json", "{\n  \"charges\": [oops]\n}");
  sandbox.write("future.json", R"({"version": 3})");
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<Arguments, const char*>>{
           {{"info", "bad.json"}, "bad.json: line 2"},
           {{"bad.json"}, "bad.json: line 2"},
           {{"info", "gone.json"}, "gone.json: cannot read: No such file"},
           {{"info", "."}, "Is a directory"},
           {{"info", "dipol"}, "efield examples"},
           {{"info"}, "SCENE is required"},
           {{"info", "dipole", "--backend", "gpu"}, "--backend"},
           {{"info", "dipole", "--colour"}, "--colour"},
           {{"probe", "dipole", "--at", "1"}, "--at: expected X,Y[,Z]"},
           {{"probe", "dipole", "--at", "1,nan"}, "--at: \"nan\" is not a number"},
           {{"lines", "dipole", "--count", "0"}, "--count"},
           {{"flux", "dipole", "--circle", "0,0,-1"}, "radius: must be above zero"},
           {{"render", "dipole", "-o", "a.jpg"}, "must end in .png"},
           {{"render", "dipole", "-o", "no/a.png"}, "no/a.png: cannot write"},
           {{"render", "dipole", "-o", "a.png", "--size", "16385x1"}, "--size"},
           {{"render", "dipole", "-o", "a.png", "--layers", "lines,fog"}, "\"fog\" is not one of"},
           {{"simulate", "dipole", "--time", "1 m", "-o", "a.json"},
            "--time: \"1 m\" has the wrong kind of unit"},
           {{"simulate", "dipole", "--time", "1", "--dt", "0", "-o", "a.json"}, "--dt: must be above zero"},
           {{"simulate", "dipole", "--time", "1", "--dt", "1 fs", "-o", "a.json"}, "1e+15 steps"},
           {{"simulate", "future.json", "--time", "1", "-o", "future.json"}, "version 3"}}) {
    const Process::Result result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.output, HasSubstr(cause));
  }
  EXPECT_THAT(sandbox.list(), ElementsAre("bad.json", "future.json", "orbit.json"));
  EXPECT_EQ(sandbox.read("future.json"), R"({"version": 3})");
}

TEST_F(Commands, CudaFailsWithAPlainReasonWhereItCannotRun) {
  const Process::Result result =
      sandbox.efield({"info", "dipole", "--backend", "cuda"}, {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("NVIDIA GPU"));
  EXPECT_EQ(
      sandbox.efield({"render", "dipole", "-o", "a.npy", "--size", "8x8"}, {"CUDA_VISIBLE_DEVICES="}).status,
      0);
}

TEST_F(Commands, WithoutADisplayTheWindowSaysSo) {
  EXPECT_THAT(sandbox.efield({}).output, HasSubstr("no display"));
  const Process::Result result =
      sandbox.efield({"--or-render", "p.png", "orbit.json", "--size", "64x48", "--no-panel"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("p.png"));
  EXPECT_EQ(read_png(sandbox / "p.png").width, 64);
}

TEST_F(Commands, CtrlCLeavesNoFileBehind) {
  std::filesystem::create_directory(sandbox / "out");
  Process process(sandbox.efield_command(
      {"simulate", "orbit.json", "--time", "1e6", "-o", "out/end.json", "--backend", "cpu"}));
  ASSERT_TRUE(eventually([&] { return size_of_open_file(process, sandbox / "out").has_value(); }));
  ::kill(process.id(), SIGINT);
  EXPECT_NE(process.finish().status, 0);
  EXPECT_THAT(sandbox.list("out"), ElementsAre());
}

TEST_F(Commands, LongOnesShowProgressOnATerminalAndStopOnCtrlC) {
  sandbox.write("huge.json", R"({"generators": [{"pattern": "cloud", "count": 1000000, "q": 1e-9}]})");
  for (Arguments arguments : {Arguments{"info", "huge.json", "--method", "direct"},
                              {"contours", "huge.json", "--level", "1e7"},
                              {"simulate", "huge.json", "--time", "1", "-o", "end.json"},
                              {"render", "huge.json", "--method", "direct", "-o", "field.npy"}}) {
    arguments.insert(arguments.end(), {"--backend", "cpu"});
    std::string command = "exec";
    for (const std::string& word : sandbox.efield_command(arguments)) command += " '" + word + "'";
    Process terminal({"script", "--quiet", "--return", "--flush", "--command", command, "/dev/null"});
    EXPECT_TRUE(eventually([&] { return terminal.output().find("% after") != std::string::npos; }))
        << arguments[0];
    ASSERT_TRUE(terminal.write("\x03"));
    ASSERT_TRUE(eventually([&] { return terminal.try_finish(); })) << arguments[0];
    EXPECT_EQ(terminal.finish().status, 128 + SIGINT) << arguments[0];
    EXPECT_THAT(sandbox.list(), ElementsAre("huge.json", "orbit.json"));
  }
}

TEST_F(Commands, TheLineLawReachesEveryNumber) {
  sandbox.write("rods.json", R"({"law": "line", "charges": [{"x": 0, "y": 0, "q": "1 µC/m", "fixed": true},
    {"x": 2, "y": 0, "q": "-1 µC/m", "vy": 4.239705600}], "view": {"x": 0, "y": 0, "height": 6}})");
  EXPECT_NEAR(result_of({"probe", "rods.json", "--at", "-2,0,7"})[0]["potential"].get<double>(),
              2 * kK * 1e-6 * std::log(2), 1e-9);
  const json info = result_of({"info", "rods.json", "--forces"});
  EXPECT_NEAR(info["potential_energy"].get<double>(), 2 * kK * 1e-12 * std::log(2), 1e-15);
  EXPECT_NEAR(info["forces"][1][0].get<double>(), -kK * 1e-12, 1e-15);
  EXPECT_NEAR(result_of({"flux", "rods.json", "--circle", "0.3,0,1"})["flux"].get<double>(), 112940.9067,
              1e-3);
  EXPECT_EQ(result_of({"lines", "rods.json", "--count", "8"}).size(), 8U);
  for (const json& point : result_of({"contours", "rods.json", "--level", "0"}).at(0).value("points", json()))
    EXPECT_NEAR(point[0].get<double>(), 1, 1e-9);
  // Half a turn: π × 2 m at the speed √(2kq²/m).
  ASSERT_EQ(sandbox.efield({"simulate", "rods.json", "--time", "1.481986227", "-o", "end.json"}).status, 0);
  const json end = json::parse(sandbox.read("end.json"));
  EXPECT_EQ(end["law"], "line");
  EXPECT_NEAR(end["charges"][1]["x"].get<double>(), -2, 1e-5);
  EXPECT_NEAR(end["charges"][1]["y"].get<double>(), 0, 1e-5);
}

using Simulate = OnEachBackend;

TEST_P(Simulate, AdvancesExactlyAndBack) {
  const Sandbox sandbox;
  sandbox.write("a.json", kOrbit);
  const std::string backend = on_cuda() ? "cuda" : "cpu";
  ASSERT_EQ(sandbox
                .efield({"simulate", "a.json", "--time", "523.9625ms", "-o", "b.json", "--trace", "t.csv",
                         "--backend", backend})
                .status,
            0);
  const json quarter = json::parse(sandbox.read("b.json"));
  EXPECT_EQ(quarter["title"], "Orbit");
  EXPECT_EQ(quarter["constants"]["radius"], 0.01);
  EXPECT_NEAR(quarter["charges"][1]["x"].get<double>(), 0, 1e-5);
  EXPECT_NEAR(quarter["charges"][1]["vx"].get<double>(), -2.99792, 2e-5);
  EXPECT_THAT(sandbox.read("t.csv"),
              testing::StartsWith("time,kinetic_energy,potential_energy,total_energy,x0,"));
  EXPECT_THAT(sandbox.read("t.csv"), HasSubstr("\n0.5239625,"));

  ASSERT_EQ(sandbox
                .efield({"simulate", "a.json", "--time", "0.7", "--dt", "1ms", "-o", "b.json", "--backend",
                         backend})
                .status,
            0);
  ASSERT_EQ(sandbox
                .efield({"simulate", "b.json", "--time", "-0.7", "--dt", "1ms", "-o", "b.json", "--backend",
                         backend})
                .status,
            0);
  const json back = json::parse(sandbox.read("b.json"));
  EXPECT_NEAR(back["charges"][1]["x"].get<double>(), 1, 1e-12);
  EXPECT_NEAR(back["charges"][1]["y"].get<double>(), 0, 1e-12);
}

EFIELD_ON_EACH_BACKEND(Simulate);

}  // namespace
}  // namespace efield::test
