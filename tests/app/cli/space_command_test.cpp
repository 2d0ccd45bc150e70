// The commands and options that work in three dimensions.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>
#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class SpaceCommands : public testing::Test {
 protected:
  SpaceCommands() {
    sandbox.write(
        "s.json",
        R"({"view": {"x": 0, "y": 0, "z": 0, "height": 4}, "charges": [{"x": 0.5, "y": 0, "z": 0.25, "q": "-1 nC"}]})");
  }

  Sandbox sandbox;
};

TEST_F(SpaceCommands, LinesHaveThreeCoordinates) {
  const json lines = json::parse(sandbox.efield({"lines", "s.json", "--3d", "--count", "30"}).output);
  ASSERT_EQ(lines.size(), 30U);
  for (const json& line : lines) {
    EXPECT_TRUE(line["from"].is_null());
    EXPECT_EQ(line["to"], 0);
    EXPECT_NEAR(line["points"].back().at(2).get<double>(), 0.25, 0.05);
  }
}

TEST_F(SpaceCommands, AnStlIsASolidOfTheRightVolume) {
  const auto result = sandbox.efield({"surfaces", "s.json", "--level", "-8.98755", "-o", "s.stl"});
  EXPECT_EQ(result.output, "");
  const std::string bytes = sandbox.read("s.stl");
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[80], 4);
  ASSERT_EQ(bytes.size(), 84 + 50 * count);
  double volume = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::array<glm::vec3, 4> facet{};
    std::memcpy(facet.data(), &bytes[84 + 50 * i], 48);
    volume += glm::dot(facet[1], glm::cross(facet[2], facet[3])) / 6;
    ASSERT_GT(glm::dot(facet[0], facet[1] - glm::vec3(0.5, 0, 0.25)), 0.9);
  }
  // A sphere of one metre, whose facets may lie 4 mm inside it.
  EXPECT_NEAR(volume, 4 * std::numbers::pi / 3, 4 * std::numbers::pi * 0.004);
}

TEST_F(SpaceCommands, AnObjHasAnObjectForEachLevelAndOpenOnesAreWarnedOf) {
  const auto result = sandbox.efield(
      {"surfaces", "s.json", "--level", "-20", "--level", "-4", "--level", "1 kV", "-o", "s.obj"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, testing::AllOf(HasSubstr("4 V is open"), HasSubstr("nowhere 1 kV"),
                                            testing::Not(HasSubstr("20 V"))));
  std::istringstream text(sandbox.read("s.obj"));
  std::size_t vertices = 0, highest = 0;
  double radius = 0;
  for (std::string word; text >> word;) {
    if (double level = 0; word == "o" && text >> level) radius = -8.98755 / level;
    if (glm::dvec3 at; word == "v" && text >> at.x >> at.y >> at.z) {
      ASSERT_NEAR(glm::distance(at, {0.5, 0, 0.25}), radius, 4e-3);
      ++vertices;
    }
    if (const auto slashes = word.find("//"); slashes != std::string::npos)
      highest = std::max<std::size_t>(highest, std::stoul(word));
  }
  EXPECT_GT(vertices, 100U);
  EXPECT_EQ(highest, vertices);
}

TEST_F(SpaceCommands, ANamedPlaneHoldsTheFieldAlongItsAxes) {
  for (const auto& [plane, right, up] : {std::tuple{"xz", 0, 2}, {"yz", 1, 2}, {"xy", 0, 1}}) {
    ASSERT_EQ(sandbox.efield({"render", "s.json", "--plane", plane, "--size", "2x2", "-o", "s.npy"}).status,
              0);
    std::array<float, 3> top_right{};
    std::memcpy(top_right.data(), &sandbox.read("s.npy")[128 + 12], 12);
    const glm::dvec3 offset = glm::dmat3(1)[right] + glm::dmat3(1)[up] - glm::dvec3(0.5, 0, 0.25);
    const double r = glm::length(offset);
    EXPECT_NEAR(top_right[0], -8.98755 / r, 1e-4);
    EXPECT_NEAR(top_right[1], -8.98755 * offset[right] / (r * r * r), 1e-4);
    EXPECT_NEAR(top_right[2], -8.98755 * offset[up] / (r * r * r), 1e-4);
  }
}

TEST_F(SpaceCommands, APlaneOfZeroPotentialHasNoContoursOfRoundingError) {
  for (const char* scene : {"parallel-rows", "disc-capacitor"}) {
    ASSERT_EQ(sandbox.efield({"render", scene, "--plane", "xz", "--layers", "contours,legend", "-o", "s.svg"})
                  .status,
              0);
    EXPECT_THAT(sandbox.read("s.svg"), HasSubstr("this plane is an equipotential"));
    EXPECT_LT(sandbox.read("s.svg").size(), 20'000U);
  }
}

TEST_F(SpaceCommands, TheCameraLooksFromWhereItIsPut) {
  // There are 100 pixels to the metre. From +x, z runs to the left; from above, it runs down.
  for (const auto& [camera, x, y] :
       {std::tuple{"0,0", 250, 200}, {"90,0", 175, 200}, {"0,90", 250, 225}, {"-90,0", 225, 200}}) {
    ASSERT_EQ(sandbox
                  .efield({"render", "s.json", "--camera", camera, "--layers", "charges", "--size", "400x400",
                           "-o", "s.png"})
                  .status,
              0);
    const Colour colour = pixel_at(read_png(sandbox / "s.png"), x, y - 3);
    EXPECT_GT(colour.b, colour.r + 40) << camera;
  }
}

TEST_F(SpaceCommands, AVectorPictureOfSpaceLooksLikeThePng) {
  for (const char* name : {"s.png", "s.pdf", "s.svg"})
    ASSERT_EQ(sandbox
                  .efield({"render", "dipole-3d", "--layers", "potential,lines,contours,charges,legend",
                           "--size", "960x540", "-o", name})
                  .status,
              0);
  ASSERT_EQ(Process({"pdftoppm", "-r", "192", "-png", "-singlefile", (sandbox / "s.pdf").string(),
                     (sandbox / "pdf").string()})
                .finish()
                .status,
            0);
  EXPECT_LT(share_different(read_png(sandbox / "s.png"), read_png(sandbox / "pdf.png"), 60), 0.02);
  EXPECT_EQ(Process({"xmllint", "--noout", (sandbox / "s.svg").string()}).finish().status, 0);
  EXPECT_THAT(sandbox.read("s.svg"), HasSubstr(">A dipole's surfaces</text>"));
}

TEST_F(SpaceCommands, AnOrbitShowsTheFarSideHalfway) {
  ASSERT_EQ(sandbox
                .efield({"record", "dipole-3d", "--orbit", "--camera", "0,0", "--layers", "charges", "--time",
                         "1", "--duration", "1", "--fps", "4", "--size", "400x400", "-o", "s.mp4"})
                .status,
            0);
  ASSERT_EQ(Process({"ffmpeg", "-loglevel", "error", "-i", (sandbox / "s.mp4").string(),
                     (sandbox / "%d.png").string()})
                .finish()
                .status,
            0);
  const Colour front = pixel_at(read_png(sandbox / "1.png"), 122, 197),
               back = pixel_at(read_png(sandbox / "3.png"), 122, 197);
  EXPECT_GT(front.r, front.b);
  EXPECT_GT(back.b, back.r);
}

TEST_F(SpaceCommands, BadOptionsAreNamed) {
  for (const auto& [arguments, message] : std::vector<std::pair<Arguments, std::string>>{
           {{"render", "s.json", "--camera", "30", "-o", "s.png"}, "--camera: expected AZIMUTH,ELEVATION"},
           {{"render", "s.json", "--camera", "0,100", "-o", "s.png"}, "from -90 to 90"},
           {{"render", "line-charges", "--plane", "xz", "-o", "s.png"}, "under the line law"},
           {{"surfaces", "s.json", "--level", "1", "-o", "s.png"}, "must end in .obj or .stl"}}) {
    const auto result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.output, HasSubstr(message));
  }
}

}  // namespace
}  // namespace efield::test
