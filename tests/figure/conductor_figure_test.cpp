// What a picture shows of conductors, and how its colours suit the view.
#include <gmock/gmock.h>

#include "figure/figure.hpp"
#include "kernels/backend.hpp"
#include "tests/support/bodies.hpp"

namespace efield::test {
namespace {

struct LaptopPicture {
  Viewport viewport;
  DisplayList list;

  explicit LaptopPicture(const World& world, double height = 4) : viewport{{{}, height}, 1366, 768} {
    const Font font;
    const auto evaluator = make_backend(BackendKind::cpu)->make_field_evaluator({});
    const FigureSpec spec =
        figure_of({.world = world, .view = viewport.view}, viewport.width, viewport.height, *evaluator);
    list = Figure(font).draw(spec, *evaluator).list;
  }

  /// Where the signs of one kind are, within a circle of the world.
  [[nodiscard]] std::vector<glm::dvec2> signs(float sign, const Circle& within) const {
    std::vector<glm::dvec2> found;
    for (const Item& item : list.items) {
      const auto* markers = std::get_if<Markers>(&item);
      for (const Marker& marker : markers != nullptr ? markers->markers : std::vector<Marker>()) {
        const glm::dvec2 at = viewport.to_world(marker.centre);
        if (marker.sign == sign && glm::distance(at, within.centre) < within.radius) found.push_back(at);
      }
    }
    return found;
  }

  [[nodiscard]] bool says(std::string_view words) const {
    return std::ranges::any_of(list.items, [&](const Item& item) {
      const auto* text = std::get_if<Text>(&item);
      return text != nullptr && text->text.find(words) != std::string::npos;
    });
  }
};

TEST(ConductorPictures, ASmallNeutralBallShowsBothSignsOnTheRightSides) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    for (const double radius : {0.08, 0.25, 0.6}) {
      World world = with(world_of({}), {ball({-1.5, 0}, 0.5, 3e-9), ball({1, 0}, radius)});
      world.constants.law = law;
      const LaptopPicture picture(world);
      for (const float sign : {1.0F, -1.0F}) {
        const std::vector<glm::dvec2> signs = picture.signs(sign, {{1, 0}, radius + 0.1});
        EXPECT_FALSE(signs.empty()) << radius;
        for (const glm::dvec2 at : signs) EXPECT_GT(sign * (at.x - 1), -0.35 * radius) << radius;
      }
    }
  }
}

TEST(ConductorPictures, EachLineThatLandsHasASign) {
  const World world = with(world_of({at(1.8, 0.3, 1e-9)}), {held(ball({0, 0}, 1), 0)});
  const LaptopPicture picture(world);
  const std::vector<glm::dvec2> signs = picture.signs(-1, {{0, 0}, 1.2});
  std::size_t landed = 0;
  for (const FieldLine& line : trace_field_lines(solve_world(world), picture.viewport, {}).lines) {
    if (line.end != LineEnd::body) continue;
    ++landed;
    EXPECT_TRUE(std::ranges::any_of(
        signs, [&](glm::dvec2 at) { return glm::distance(at, line.points.back()) < 0.08; }));
  }
  EXPECT_EQ(landed, 13);  // 24 lines, times the image's share of 1 / 1.825
  EXPECT_EQ(signs.size(), landed);
}

TEST(ConductorPictures, SayWhereTheFieldIsInaccurate) {
  const Body sphere = held(ball({0, 0}, 1), 0);
  EXPECT_TRUE(
      LaptopPicture(with(world_of({at(1.001, 0, 1e-9)}), {sphere})).says("The field here may be off by"));
  EXPECT_FALSE(LaptopPicture(with(world_of({at(1.011, 0, 1e-9)}), {sphere})).says("may be off"));
  const LaptopPicture two(
      with(world_of({at(1.001, 0, 1e-9), at(0, 9.001, 1e-9)}), {sphere, held(ball({0, 8}, 1), 0)}));
  EXPECT_TRUE(two.says("The field here may be off by"));
  EXPECT_TRUE(two.says("Out of view, the field may be off by"));
}

TEST(Colours, ShowTheFallOfVBesideALongSheet) {
  for (const double sign : {1, -1}) {
    const World world = as_rods(with(world_of({}), {segment({-100, 0}, {100, 0}, sign * 2e-7)}));
    const FieldImage field = LaptopPicture(world).list.field;
    const auto hue = [&](double y) {
      return sign * (field.share(read(solve_world(world), {0, y, 0}).potential) - 0.5);
    };
    EXPECT_GT(hue(0), 0.25);
    EXPECT_LT(hue(0), 0.5);
    EXPECT_NEAR(hue(2), 0, 0.06);
  }
  EXPECT_EQ(LaptopPicture(world_of({at(0, 0, 1e-9)})).list.field.centre, 0);
}

}  // namespace
}  // namespace efield::test
