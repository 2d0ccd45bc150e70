// Other formats through the commands, and the limits on what is read.
#include <nlohmann/json.hpp>

#include "tests/support/imports.hpp"
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTable = "x (cm);y (cm);Q [nC]\r\n1,5;0;2\r\n-48,5;0;-1,5\r\n";

TEST(Convert, ATableGoesThroughJsonAndCsvUnchangedAndUnremarked) {
  const Sandbox sandbox;
  sandbox.write("a.csv", kTable);
  for (const auto& [from, to] : {std::pair{"a.csv", "b.json"}, {"b.json", "c.csv"}}) {
    const Process::Result result = sandbox.efield({"convert", from, "-o", to});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.output, "");
  }
  EXPECT_EQ(sandbox.read("c.csv"),
            "x,y,z,q,mass,vx,vy,vz,fixed,test,label\n0.015,0,0,2e-09,0.001,0,0,0,false,false,\n"
            "-0.485,0,0,-1.5e-09,0.001,0,0,0,false,false,\n");
  EXPECT_NEAR(
      nlohmann::json::parse(sandbox.efield({"info", "a.csv"}).output)["potential_energy"].get<double>(),
      8.987551786e9 * -3e-18 / 0.5, 1e-20);
}

TEST(Convert, WarnsOfWhatACsvCannotHold) {
  const Sandbox sandbox;
  sandbox.write("a.json", R"(// mine
    {"title": "T", "law": "line", "constants": {"permittivity": 2}, "motion": {"damping": 1},
     "instruments": [{"type": "probe", "x": 0, "y": 0}], "charges": [{"x": 0, "y": 0, "q": 1}]})");
  const Process::Result result = sandbox.efield({"convert", "a.json", "-o", "a.csv"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("left out: constants.permittivity, instruments, motion, title\n"));
  EXPECT_THAT(result.output, HasSubstr("comments"));
  EXPECT_EQ(open_scene((sandbox / "a.csv").string()).scene.world.constants.law, ForceLaw::line);
}

TEST(Convert, BadInputHasStatus2AndWritesNothing) {
  const Sandbox sandbox;
  sandbox.write("bad.csv", "x,y,q\n1,2,three\n");
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<Arguments, const char*>>{
           {{"convert", "bad.csv", "-o", "a.json"}, "bad.csv: line 2: column \"q\""},
           {{"convert", "dipole", "-o", "a.pqr"}, "must end in .json or .csv"},
           {{"record", "orbit", "--time", "1e12", "-o", "a.gif"}, "steps, and the limit is 1e+11"}}) {
    const Process::Result result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.output, HasSubstr(cause));
  }
  EXPECT_THAT(sandbox.list(), testing::ElementsAre("bad.csv"));
}

TEST(Locale, ChangesNoResult) {
  const Sandbox sandbox;
  sandbox.write("übung 1/a.csv", kTable);
  sandbox.write("übung 1/a.json", R"({"charges": [{"x": 0.25, "y": "1.5 cm", "q": "2.5 µC"}]})");
  const std::string locales = "LOCPATH=" + (sandbox / "").string();
  Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", (sandbox / "de_DE").string()}).finish();
  ASSERT_EQ(Process({"env", locales, "LC_ALL=de_DE", "locale", "decimal_point"}).finish().output, ",\n");

  const auto results = [&](const std::string& locale) {
    std::string all;
    for (const char* scene : {"übung 1/a.csv", "übung 1/a.json"}) {
      all += sandbox.efield({"probe", scene, "--at", "0.5,1.25cm"}, {locales, locale}).output;
      for (const char* output : {"b.csv", "b.json"}) {
        EXPECT_EQ(sandbox.efield({"convert", scene, "-o", output}, {locales, locale}).status, 0);
        all += sandbox.read(output);
      }
    }
    EXPECT_EQ(
        sandbox.efield({"render", "übung 1/a.csv", "--size", "300x200", "-o", "b.svg"}, {locales, locale})
            .status,
        0);
    return all + sandbox.read("b.svg");
  };
  const std::string plain = results("LC_ALL=C");
  EXPECT_THAT(plain, HasSubstr("\"y\": 0.0125"));
  EXPECT_EQ(results("LC_ALL=de_DE"), plain);
  EXPECT_EQ(results("LC_ALL=no_SUCH.locale"), plain);
}

// Four million charges take 416 MB, so these must be refused before they are built.
TEST(Limits, TooMuchIsRefusedInLittleMemory) {
  const Sandbox sandbox;
  sandbox.write("a.csv", "x,y,q\n" + repeated("1,2,3\n", kMaxCharges + 1));
  sandbox.write("a.pqr", repeated("ATOM 1 N X 1 1 2 3 4 5\n", kMaxCharges + 1));
  sandbox.write("a.json",
                "{\"charges\": [\n" + repeated("{\"x\":1,\"y\":2,\"q\":3},\n", kMaxCharges + 1) + "]}");
  sandbox.write("generated.json", R"({"generators": [{"pattern": "lattice", "count": 2001, "q": 1}]})");
  sandbox.write("large.csv", "");
  std::filesystem::resize_file(sandbox / "large.csv", (1 << 30) + 1);
  for (const auto& [file, cause] : {std::pair{"a.csv", "line 4000002: a scene holds at most 4000000"},
                                    {"a.pqr", "line 4000001: a scene holds at most 4000000"},
                                    {"a.json", "line 4000002: a list passes the limit of 4000000"},
                                    {"generated.json", "limit of 4000000"},
                                    {"large.csv", "larger than 1 GiB"}}) {
    Arguments command = sandbox.efield_command({"convert", file, "-o", "out.json"});
    command.insert(command.begin(), {"prlimit", "--data=200000000"});
    const Process::Result result = Process(command).finish();
    EXPECT_EQ(result.status, 2) << file;
    EXPECT_THAT(result.output, HasSubstr(cause));
  }
}

TEST(Limits, TheLargestAllowedIsRead) {
  const std::string nested = R"({"extra": )" + repeated("[", 31) + repeated("]", 31) + "}";
  EXPECT_EQ(parse_file(nested, "f.json").warnings.size(), 1U);
  expect_refusals("f.json", {{R"({"extra": )" + repeated("[", 32) + repeated("]", 32) + "}", "32 levels"}});
  EXPECT_EQ(parse_file("x,y,q\n" + repeated("1,2,3\r\n", kMaxCharges), "f.csv").scene.world.charges.size(),
            kMaxCharges);
}

}  // namespace
}  // namespace efield::test
