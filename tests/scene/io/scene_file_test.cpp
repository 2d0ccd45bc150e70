#include "scene/io/json/scene_file.hpp"

#include <gmock/gmock.h>

#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "scene/defaults.hpp"
#include "scene/examples.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scene_text.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Scene parse(const std::string& text) { return parse_scene(text, "f.json").scene; }

// Every later release must read this as it stands.
constexpr const char* kVersion1 = R"({
  "version": 1, "title": "T \"q\" <é>", "notes": "N\nn", "law": "point",
  "constants": {"k": 9e9, "permittivity": 2, "radius": "1 mm"},
  "view": {"x": 1, "y": 2, "z": 3, "height": "5 km"},
  "uniform": {"ex": 0, "ey": 0, "bz": 0, "gravity": 0}, "segments": [], "rings": [], "conductors": [],
  "motion": {"damping": 0.5, "time_step": "1 ms", "walls": {"x1": 4, "y1": -1, "x2": -4, "y2": 1}},
  "display": {"layers": ["strength", "trails"], "theme": "print", "palette": "red", "snap": true, "potential_range": "1 kV",
              "field_range": 20, "contour_step": 5, "line_count": 7, "playback_speed": "2 ns"},
  "instruments": [
    {"type": "probe", "x": 1, "y": 2}, {"type": "gauss_sphere", "x": 0, "y": 0, "r": 0.1},
    {"type": "line_plot", "x1": 1, "y1": 2, "x2": 3, "y2": 4, "card_x": 0.25, "card_y": 0},
    {"type": "energy_plot", "electronvolts": true}, {"type": "field_line", "x": 1, "y": 1},
    {"type": "equipotential", "x": 1, "y": 1}, {"type": "ruler", "x1": 1, "y1": 2, "x2": 3, "y2": 4},
    {"type": "gate", "x1": 1, "y1": 2, "x2": 3, "y2": 4}, {"type": "voltmeter", "x1": 1, "y1": 2, "x2": 3, "y2": 4},
    {"type": "gauss_box", "x1": 1, "y1": 2, "x2": 3, "y2": 4}],
  "charges": [{"x": 0.1, "y": 0.2, "z": 0.3, "q": "-1 µC", "mass": "4 ug", "vx": 1, "vy": 2, "vz": 3, "fixed": true, "test": true, "label": "=1+1"}],
  "generators": [{"pattern": "cloud", "count": 2, "x": 1, "y": 1, "size": 2, "q": 1, "mass": 2, "alternate": true, "fixed": true, "seed": 5489}]
})";

TEST(SceneFile, ReadsEveryKeyOfVersion1) {
  const LoadedScene loaded = parse_scene(kVersion1, "");
  const Scene& scene = loaded.scene;
  EXPECT_TRUE(loaded.warnings.empty());
  EXPECT_EQ(scene.title, "T \"q\" <é>");
  EXPECT_EQ(scene.world.constants, (Constants{9e9, 2, 1e-3}));
  EXPECT_EQ(scene.view, (View{{1, 2, 3}, 5000}));
  EXPECT_EQ(scene.world.motion, (Motion{0.5, Walls{{-4, -1}, {4, 1}}, 1e-3}));
  EXPECT_EQ(
      scene.display,
      (Display{
          {Layer::strength, Layer::trails}, ThemeKind::print, Palette::red, true, 1000, 20, 5, 7, 2e-9}));
  ASSERT_EQ(scene.instruments.size(), 10U);
  EXPECT_EQ(scene.instruments[2], (Instrument{InstrumentKind::line_plot, {1, 2}, {3, 4}, 0, {0.25, 0}}));
  ASSERT_EQ(scene.world.charges.size(), 3U);
  EXPECT_EQ(scene.world.charges[0],
            (Charge{1, true, true, false, {}, {0.1, 0.2, 0.3}, {1, 2, 3}, -1e-6, 4e-9, "=1+1"}));
  // The Mersenne Twister's first output for its standard seed.
  EXPECT_NEAR(scene.world.charges[1].position.x, 2 * 14514284786278117030.0 / 0x1p64, 1e-15);
  EXPECT_EQ(scene.world.charges[2].q, -1);
}

TEST(SceneFile, ComesBackExactly) {
  std::vector<Scene> scenes{parse(kVersion1), {.world = random_world(1500, {1e-14, 1, 1e9}, 1e-17)}, {}};
  for (const std::string_view name : example_names()) {
    if (!name.ends_with("-1m")) scenes.push_back(open_scene(std::string(name)).scene);
  }
  for (const Scene& scene : scenes) EXPECT_EQ(parse(text_of(scene)), scene) << scene.title;
}

TEST(SceneFile, BuiltInScenesAreCleanAndExplained) {
  EXPECT_GE(example_names().size(), 16U);
  for (const std::string_view name : example_names()) {
    const LoadedScene loaded = open_scene(std::string(name));
    EXPECT_TRUE(loaded.warnings.empty()) << name;
    EXPECT_GT(loaded.scene.notes.size(), 100U) << name;
  }
}

TEST(SceneFile, SettlesWhatIsLeftOut) {
  const Scene empty = parse("{}");
  EXPECT_EQ(empty.view.height, 4);
  EXPECT_EQ(empty.world.constants.radius, 0.01);
  const Scene deep = parse(
      R"({"charges": [{"x": 0, "y": 0, "q": 1}, {"x": 0, "y": 0, "q": 1}, {"x": 0.004, "y": 0, "q": 1}, {"x": 1, "y": 2, "z": 8, "q": 1}]})");
  EXPECT_EQ(deep.view, (View{{0.5, 1, 2}, 12}));
  EXPECT_DOUBLE_EQ(deep.world.constants.radius, 0.001);
  EXPECT_EQ(deep.world.charges[0].mass, 1e-3);
}

TEST(SceneFile, DefaultRadiusAgreesWithABruteForceSearch) {
  for (const glm::dvec3 shape : {glm::dvec3(1, 1, 1), {1, 1, 0}, {0, 1, 0}}) {
    const World world = random_world(2000, shape, 1);
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < 2000; ++i) {
      for (std::size_t j = 0; j < i; ++j)
        least = std::min(least, glm::distance(world.charges[i].position, world.charges[j].position));
    }
    EXPECT_DOUBLE_EQ(default_radius(world, {{}, 1000}), least / 4);
  }
}

TEST(SceneFile, GeneratorsMakeTheirPatterns) {
  const World world =
      parse(
          R"({"generators": [{"pattern": "row", "count": 3, "size": 4, "q": 1}, {"pattern": "ring", "count": 4, "size": 2, "q": 1},
                                               {"pattern": "lattice", "count": 2, "size": 2, "q": 1, "alternate": true}]})")
          .world;
  ASSERT_EQ(world.charges.size(), 11U);
  EXPECT_EQ(world.charges[0].position, glm::dvec3(-2, 0, 0));
  EXPECT_NEAR(world.charges[4].position.y, 1, 1e-15);
  EXPECT_THAT((std::array{world.charges[7].q, world.charges[8].q, world.charges[9].q, world.charges[10].q}),
              ElementsAre(1, -1, -1, 1));
  const Scene large = parse(R"({"generators": [{"pattern": "lattice", "count": 21, "size": 2, "q": 1}]})");
  EXPECT_EQ(large.world.constants.radius, 0.05);
}

TEST(SceneFile, ReadsFilesAsEditorsSaveThem) {
  const Scene clean = parse(R"({"title": "a//b µ", "charges": [{"x": 1, "y": 2, "q": "3 µC"}]})");
  const std::string latin =
      "{\"title\": \"a//b \xB5\", \"charges\": [{\"x\": 1, \"y\": 2, \"q\": \"3 \xB5"
      "C\"}]}";
  std::string utf16 = "\xFF\xFE";
  for (const char c : latin) utf16 += {c, '\0'};
  EXPECT_EQ(parse(latin), clean);
  EXPECT_EQ(parse(utf16), clean);
  const LoadedScene typed = parse_scene(
      "\xEF\xBB\xBF// mine\r\n{\"title\": \"a//b µ\", /* , */ \"charges\": [{\"x\": 1, \"y\": 2, \"q\": "
      "\"3uC\",},\r\n],}\r\n",
      "");
  EXPECT_EQ(typed.scene, clean);
  EXPECT_TRUE(typed.has_extras);
  EXPECT_FALSE(parse_scene(text_of(clean), "").has_extras);
}

TEST(SceneFile, WarnsOnceOfEachUnknownKey) {
  EXPECT_THAT(
      parse_scene(
          R"({"titel": "", "charges": [{"x": 0, "y": 0, "q": 1, "mas": 1}, {"x": 1, "y": 0, "q": 1, "mas": 1}]})",
          "f.json")
          .warnings,
      ElementsAre(R"(f.json: unknown key "mas" in charges[0] is ignored; did you mean "mass"?)",
                  HasSubstr(R"(did you mean "title")")));
}

TEST(SceneFile, NamesThePlaceAndCauseOfAFault) {
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "the file is empty"},
           {"[]", "expected an object"},
           {"{\n\"title\": \"a\"\n\"notes\": \"b\"}", "line 3"},
           {"{/*\n", "line 1: this comment is never closed"},
           {R"({"view": {"x": NaN}})", "line 1"},
           {R"({"view": {"x": 1e999}})", "overflow"},
           {R"({"view": {"height": 0}})", "view.height: must be above zero"},
           {R"({"constants": {"radius": "-1 cm"}})", "constants.radius: must be above zero"},
           {R"({"charges": {}})", "charges: expected a list"},
           {R"({"charges": [3]})", "charges[0]: expected an object"},
           {R"({"charges": [{"x": 0, "y": 0, "q": 1}, {"x": 0, "y": 0, "Q": 1}]})",
            R"(charges[1].q: is missing; is "Q" a slip)"},
           {R"({"charges": [{"x": 0, "y": 0, "q": "1 cm"}]})",
            "charges[0].q: \"1 cm\" has the wrong kind of unit"},
           {R"({"charges": [{"x": 0, "y": 0, "q": 1, "mass": 0}]})", "charges[0].mass: must be above zero"},
           {R"({"charges": [{"x": 0, "x": 1}]})", "charges[0]: the key \"x\" appears twice"},
           {R"({"charges": [{"new": 1}], "version": 3})", "version 3"},
           {R"({"law": "plane"})", "law: \"plane\" is not one of point, line"},
           {R"({"charges": [{"x": 0, "y": 0, "q": "1 nC/m"}]})",
            "charges[0].q: \"1 nC/m\" is per length, which needs the line law"},
           {R"({"charges": [{"x": 0, "y": 0, "q": "1 nC/s"}], "law": "line"})",
            "expected a charge per length"},
           {R"({"uniform": {"bz": "0 bananas"}})", "uniform.bz: \"0 bananas\" has the unknown unit"},
           {R"({"uniform": {"bz": "1 V"}})", "uniform.bz: \"1 V\" has the wrong kind of unit"},
           {R"({"display": {"layers": ["line"]}})", "display.layers: \"line\" is not one of"},
           {R"({"instruments": [{"type": "ruler", "x1": 0}]})", "instruments[0].y1: is missing"},
           {R"({"generators": [{"pattern": "lattice", "count": 3000, "q": 1}]})", "limit of 4000000"},
           {std::string(100'000, '['), "32 levels"}}) {
    EXPECT_THAT([bytes = text] { parse(bytes); },
                ThrowsMessage<InputError>(AllOf(testing::StartsWith("f.json: "), HasSubstr(message))))
        << text.substr(0, 80);
  }
}

TEST(AtomicFile, LeavesTheOldFileWholeUntilCommitted) {
  const Sandbox sandbox;
  sandbox.write("a.json", "old");
  {
    AtomicFile file(sandbox / "a.json");
    file.write(std::string(100'000, 'x'));
    EXPECT_EQ(sandbox.read("a.json"), "old");
  }
  Scene runaway{.world = world_of({at(1e40, 0, 1)})};
  EXPECT_THROW(save_scene(runaway, sandbox / "a.json"), InputError);
  EXPECT_EQ(sandbox.read("a.json"), "old");
  EXPECT_THAT(sandbox.list(), ElementsAre("a.json"));
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  namespace fs = std::filesystem;
  const Sandbox sandbox;
  sandbox.write("real.json", "old");
  fs::permissions(sandbox / "real.json", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.json", sandbox / "link.json");
  save_scene({}, sandbox / "link.json");
  EXPECT_TRUE(fs::is_symlink(sandbox / "link.json"));
  EXPECT_EQ(sandbox.read("real.json"), text_of({}));
  EXPECT_EQ(fs::status(sandbox / "real.json").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace efield::test
