#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "platform/errors.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/scene_text.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;

Body labelled(Body body, const char* label) {
  body.label = label;
  return body;
}

TEST(Version1File, OpensWholeAndComesBackExactly) {
  const LoadedScene loaded = open_scene(EFIELD_TEST_DATA "/version-1.json");
  const Scene& scene = loaded.scene;
  const World& world = scene.world;
  EXPECT_THAT(loaded.warnings, testing::IsEmpty());
  EXPECT_EQ(scene.title + scene.notes, "Every keyTwo lines,\n\"quoted\" and with é.");
  EXPECT_EQ(world.constants, (Constants{9e9, 2, 1e-3, ForceLaw::line}));
  EXPECT_EQ(scene.view, (View{{1, 2, 3}, 50}));
  EXPECT_EQ(world.uniform, (Uniform{{1000, -2}, 3e-3, 9.81}));
  EXPECT_EQ(world.motion, (Motion{0.5, Walls{{-40, -10}, {40, 10}}, 1e-3}));
  using enum Layer;
  EXPECT_EQ(scene.display,
            (Display{{strength, texture, lines, contours, arrows, grid, charges, forces, trails, legend},
                     ThemeKind::print,
                     Palette::red,
                     true,
                     1000,
                     20,
                     5,
                     7,
                     2e-9,
                     0.3}));
  ASSERT_EQ(scene.instruments.size(), 10);
  constexpr std::array kKeys{"probe",     "voltmeter",   "ruler", "gauss_sphere", "gauss_box",
                             "line_plot", "energy_plot", "gate",  "field_line",   "equipotential"};
  for (std::size_t i = 0; i < kKeys.size(); ++i) EXPECT_EQ(type_of(scene.instruments[i].kind).key, kKeys[i]);
  EXPECT_EQ(scene.instruments[3].radius, 0.1);
  EXPECT_EQ(scene.instruments[5], (Instrument{InstrumentKind::line_plot, {1, 2}, {3, 4}, 0, {0.25, 0}}));
  EXPECT_TRUE(scene.instruments[6].electronvolts);
  EXPECT_THAT(std::vector(world.bodies.begin(), world.bodies.end()),
              ElementsAre(labelled(segment({-1, -5}, {1, -6}, 1e-9), "plate"),
                          labelled(ring({-5, 1}, 0.5, -2e-9), "tube"),
                          labelled(held(ball({5, 1}, 1, 0, 0.5), -3), "pipe"),
                          polygon({{10, 0}, {11, 0}, {11, 1}}, 4e-9), metal(segment({0, 8}, {1, 9}, 0))));
  EXPECT_THAT(world.links, ElementsAre(Link{1, 3}));
  EXPECT_THAT(std::vector(world.charges.begin(), world.charges.end()),
              ElementsAre(Charge{1, true, true, false, {}, {0.1, 0.2, 0.3}, {1, 2, 3}, -1e-6, 4e-9, "=1+1"},
                          Charge{2, true, false, false, {}, {0, -1, 0}, {}, 1e-9, 2},
                          Charge{3, true, false, false, {}, {2, -1, 0}, {}, -1e-9, 2}));
  EXPECT_EQ(parse_scene(text_of(scene), "").scene, scene);
  EXPECT_THAT(text_of(scene), testing::HasSubstr(R"("version": 1,)"));
}

TEST(Version2File, OpensWholeAndComesBackExactly) {
  const LoadedScene loaded = open_scene(EFIELD_TEST_DATA "/version-2.json");
  const World& world = loaded.scene.world;
  EXPECT_THAT(loaded.warnings, testing::IsEmpty());
  EXPECT_EQ(loaded.scene.display.layers, (LayerSet{Layer::energy, Layer::charges, Layer::images}));
  EXPECT_EQ(loaded.scene.display.quantity, FieldQuantity::displacement);
  EXPECT_EQ(world.wire_ends(), (WireEnds{{12, 10}}));
  EXPECT_THAT(
      std::vector(world.bodies.begin(), world.bodies.end()),
      ElementsAre(segment({-9, 0}, {-8, 0}, 1e-9), charged(Ring{{0, 20, 1}, 1, {0, 0.6, 0.8}}, 1e-9),
                  labelled(charged(Ball{{20, 0, -1}, 2, 2}, 1e-9), "shell"),
                  charged(Segment{{30, 0}, {32, 0}, 3}, 6 * 1e-9),
                  charged(Polygon{{{40, 0}, {42, 0}, {42, 2}}, 2}, 4e-9), charged(Disc{{50, 0, 0}, 1}, -1e-9),
                  charged(Cylinder{{60, 0, 0}, 1, 4, {1, 0, 0}}, 1e-9), sheet({{0, 30, 0}}, 1e-8),
                  dielectric(Ball{{70, 0, 0}, 2, 1}, 4),
                  dielectric(Revolution{{80, 0, 0}, {{0, 0}, {0.5, 1}, {0, 2}}}, 2.5), ball({0, 0}, 1),
                  ball({3, 0}, 1), ball({6, 0}, 1), at_volts(Plane{{0, -10, 0}}, 2)));
  EXPECT_THAT(std::vector(world.regions.begin(), world.regions.end()),
              ElementsAre(labelled(region(polygon({{0, 2}, {4, 2}, {4, 4}}), {{1000, -2}, 0.1}), "magnet"),
                          region(ball({1, -5}, 2, 0, 1), {})));
  EXPECT_EQ(world.charges[0].velocity, glm::dvec3(-2, std::sqrt(0.025), 0));
  EXPECT_DOUBLE_EQ(world.charges[0].atom_radius, 2e-10);
  EXPECT_EQ(loaded.scene.view.camera, (Camera{ViewMode::space, {-40, 15}, true, true, false}));
  EXPECT_EQ(loaded.scene.view.slice, (Orientation{80, 5, 10}));
  EXPECT_EQ(loaded.scene.view.slice_offset, 0.5);
  EXPECT_EQ(loaded.scene.instruments[0].ends(0)[0], glm::dvec3(1, 2, 3));
  EXPECT_EQ(loaded.scene.instruments[1].heights, glm::dvec2(-1, 2));
  EXPECT_EQ(parse_scene(text_of(loaded.scene), "").scene, loaded.scene);
}

TEST(Version2File, IsWrittenForEachThingThatVersion1Lacks) {
  for (const Scene& scene :
       {Scene{.world = wired(with({}, {ball({0, 0}, 1), ball({3, 0}, 1)}), 0, 1)},
        Scene{.world = with({}, {region(ball({0, 0}, 1), {})})},
        Scene{.world = with({}, {charged(Ball{.radius = 1}, 1)})},
        Scene{.world = with({}, {charged(Ring{{0, 0, 1}, 1}, 1)})},
        Scene{.world = with({}, {dielectric(Ball{.radius = 1}, 2)})},
        Scene{.world = with({}, {at_volts(Plane{}, 0)})},
        Scene{.world = with({}, {at_volts(box({0, 0}, {1, 1}, 1), 0)})},
        Scene{.view = {.camera = {ViewMode::landscape}}}, Scene{.view = {.slice = kNamedPlanes[1]}},
        Scene{.instruments = {{.heights = glm::dvec2(1)}}}, Scene{.display = {.layers = {Layer::images}}},
        Scene{.display = {.quantity = FieldQuantity::polarisation}},
        Scene{.display = {.layers = {Layer::energy}}}})
    EXPECT_THAT(text_of(scene), testing::HasSubstr(R"("version": 2,)"));
}

TEST(BodyFile, SaysWhatTheLineLawLeavesOut) {
  const LoadedScene loaded =
      parse_scene(R"({"law": "line", "conductors": [{"shape": "circle", "z": 2, "r": 1}]})", "");
  EXPECT_THAT(loaded.warnings, ElementsAre(testing::HasSubstr("conductors[0]: the line law has no z")));
  EXPECT_EQ(loaded.scene.world.bodies[0], ball({0, 0}, 1));
}

TEST(BodyFile, FitsTheViewAroundBodies) {
  const View view = parse_scene(R"({"rings": [{"x": 3, "y": 1, "r": 2, "q": 1}]})", "").scene.view;
  EXPECT_EQ(view, (View{{3, 1, 0}, 6}));
}

TEST(BodyFile, NamesThePlaceAndCauseOfAFault) {
  std::string many = R"({"conductors": [)";
  for (int i = 0; i <= 200; ++i) many += R"({"shape": "circle", "x": 0, "y": 0, "r": 1},)";
  for (
      const auto& [text, message] : std::initializer_list<std::pair<std::string, const char*>>{
          {R"({"segments": [{"x1": 1, "y1": 2, "x2": 1, "y2": 2, "q": 1}]})",
           "segments[0].x2: the segment has no length"},
          {R"({"rings": [{"x": 0, "y": 0, "r": 0, "q": 1}]})", "rings[0].r: must be above zero"},
          {R"({"rings": [{"x": 0, "y": 0, "r": 1}]})", "rings[0].q: is missing"},
          {R"({"conductors": [{"x": 0, "y": 0, "r": 1}]})", "conductors[0].shape: is missing"},
          {R"({"bodies": [{"shape": "disc", "r": 1, "q": 1, "density": 1}]})",
           "bodies[0].density: a body has a charge or a density, not both"},
          {R"({"bodies": [{"shape": "disc", "r": 1, "density": "1 nC/m^3"}]})", "expected a charge per area"},
          {R"({"bodies": [{"shape": "plane", "q": 1}]})",
           R"(bodies[0].q: an infinite plane has a "density")"},
          {R"({"bodies": [{"shape": "disc", "r": 1, "q": 1, "axis": [0, 0, 0]}]})",
           "bodies[0].axis: a direction cannot be"},
          {R"({"dielectrics": [{"shape": "circle", "r": 1, "permittivity": 3.5e-11}]})",
           "is relative to the vacuum, and must be from 1 to 10000"},
          {R"({"dielectrics": [{"shape": "disc", "r": 1, "permittivity": 2}]})",
           "is not one of circle, polygon, cylinder, revolution"},
          {R"({"dielectrics": [{"shape": "revolution", "profile": [[0, 0], [1, 1]], "permittivity": 2}]})",
           "a dielectric must be solid"},
          {R"({"conductors": [{"shape": "revolution", "profile": [[0, 0], [-1, 1]]}]})",
           "a radius must not be negative"},
          {R"({"conductors": [{"shape": "sphere"}]})", "is not one of segment, circle, polygon"},
          {R"({"conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1, "q": 0, "potential": 0}]})",
           "not both"},
          {R"({"conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1, "inner_r": 1}]})",
           "inner_r: must be less than r"},
          {R"({"conductors": [{"shape": "polygon", "points": [[0, 0], [1, 1]]}]})", "at least three"},
          {R"({"conductors": [{"shape": "polygon", "points": [[0, 0], [1, 1], [1]]}]})",
           "points[2]: expected [x, y]"},
          {R"({"conductors": [{"shape": "polygon", "points": [[0, 0], [1, "1 s"], [1, 0]]}]})",
           "points[1]: \"1 s\" has the wrong kind"},
          {R"({"links": [{"from": 0, "to": 1}]})", "links[0].from: there are no charges"},
          {R"({"links": [{"from": 0, "to": 1}], "charges": [{"x": 0, "y": 0, "q": 1}]})",
           "links[0].to: expected a whole number from 0 to 0"},
          {R"({"links": [{"from": 0, "to": 0}], "charges": [{"x": 0, "y": 0, "q": 1}]})", "linked to itself"},
          {R"({"wires": [{"from": 0, "to": 1}]})", "wires[0].from: there are no conductors"},
          {R"({"wires": [{"from": 0, "to": 1}], "conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1}]})",
           "wires[0].to: expected a whole number from 0 to 0"},
          {R"({"wires": [{"from": 0, "to": 0}], "conductors": [{"shape": "circle", "x": 0, "y": 0, "r": 1}]})",
           "wired to itself"},
          {R"({"regions": [{"shape": "segment"}]})", "is not one of circle, polygon"},
          {R"({"regions": [{"shape": "circle", "x": 0, "y": 0, "r": 1, "bz": "1 V"}]})", "regions[0].bz: "},
          {many + "]}", "conductors: a scene holds at most 200"}}) {
    EXPECT_THAT([bytes = text] { parse_scene(bytes, "f.json"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace efield::test
