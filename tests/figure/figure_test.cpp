#include "figure/figure.hpp"

#include <gtest/gtest.h>

#include "kernels/backend.hpp"
#include "scene/examples.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

glm::dvec3 linear(Colour colour) {
  const auto decode = [](double value) {
    return value < 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return {decode(colour.r / 255.0), decode(colour.g / 255.0), decode(colour.b / 255.0)};
}

double luminance(Colour colour) { return glm::dot(linear(colour), {0.2126, 0.7152, 0.0722}); }

double contrast(Colour a, Colour b) {
  return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

DisplayList list_of(const Scene& scene, int width = 1280, int height = 720) {
  const Font font;
  const auto evaluator = make_backend(BackendKind::cpu)->make_field_evaluator({});
  return Figure(font).draw(figure_of(scene, width, height, *evaluator), *evaluator).list;
}

TEST(Themes, StrengthMapsChangeSteadilyInLightness) {
  for (const ThemeKind kind : {ThemeKind::dark, ThemeKind::light, ThemeKind::print}) {
    for (const ColourMap& map : {theme_of(kind).strength, theme_of(kind).red_strength}) {
      const double direction = kind == ThemeKind::dark ? 1 : -1;
      for (std::size_t i = 16; i < map.size(); i += 8)
        EXPECT_GT(direction * (luminance(map[i]) - luminance(map[i - 16])), 0) << i;
    }
  }
}

// Red-green colour blindness keeps the contrast of blue against the other two channels.
TEST(Themes, SignsCanBeReadWithoutRedOrGreenOrAnyColour) {
  for (const ThemeKind kind : {ThemeKind::dark, ThemeKind::light, ThemeKind::print}) {
    const Theme& theme = theme_of(kind);
    EXPECT_GT(contrast(theme.positive, theme.positive_ink), 4);
    EXPECT_GT(contrast(theme.negative, theme.negative_ink), 4);
    EXPECT_GT(contrast(theme.ink, theme.backdrop), 10);
    if (kind == ThemeKind::print) {
      EXPECT_GT(contrast(theme.potential[230], theme.potential[25]), 2);
      continue;
    }
    for (const std::size_t reach : {60, 120}) {
      const glm::dvec3 above = linear(theme.potential[128 + reach]),
                       below = linear(theme.potential[127 - reach]);
      EXPECT_LT(above.b, 0.5 * (above.r + above.g));
      EXPECT_GT(below.b, std::max(below.r, below.g));
    }
  }
}

TEST(Figure, CancelledChargesLeaveNoFieldArrowsOrLines) {
  Scene scene{.world = world_of({at(0, 0, 1e-9), at(0, 0, -1e-9), at(1, 1, 1e-9), at(1, 1, -1e-9),
                                 at(-1, 0, 1e-9), at(-1, 0, -1e-9)})};
  scene.display.layers = {Layer::strength, Layer::texture, Layer::lines, Layer::contours, Layer::arrows};
  const DisplayList list = list_of(scene);
  EXPECT_FALSE(list.needs_field());
  EXPECT_TRUE(list.items.empty());
}

TEST(Figure, NoTwoTextsOverlapInAnyBuiltInScene) {
  const Font font;
  for (const std::string_view name : example_names()) {
    if (name.ends_with("-1m")) continue;  // its texts are those of its smaller twin
    Scene scene = open_scene(std::string(name)).scene;
    for (const Layer layer : {Layer::contours, Layer::grid}) scene.display.layers.set(layer, true);
    std::vector<std::pair<Rect, std::string>> texts;
    for (const Item& item : list_of(scene).items) {
      const auto* text = std::get_if<Text>(&item);
      if (text == nullptr) continue;
      const Rect box{text->origin - Point(0, Font::kCapHeight * text->size),
                     text->origin + Point(font.width(text->text, text->size, text->weight), 0)};
      EXPECT_TRUE(box.low.x >= 0 && box.high.x <= 1280 && box.low.y >= 0 && box.high.y <= 720)
          << name << ": " << text->text;
      for (const auto& [other, words] : texts)
        EXPECT_FALSE(box.overlaps(other)) << name << ": " << text->text << " on " << words;
      texts.emplace_back(box, text->text);
    }
    EXPECT_GT(texts.size(), 5U) << name;
  }
}

TEST(Figure, EveryLayerStaysNearThePictureAtAnyZoom) {
  Scene scene{.world = world_of({at(0, 0, 1e-9), at(1, 0, -2e-9), at(0, 1, 1e-9)})};
  scene.display.layers = {Layer::potential, Layer::lines,   Layer::contours, Layer::arrows,
                          Layer::grid,      Layer::charges, Layer::forces,   Layer::legend};
  for (std::size_t kind = 0; kind < kInstrumentNames.size(); ++kind)
    scene.instruments.push_back({static_cast<InstrumentKind>(kind), {0, 0}, {1, 1}, 1});
  for (const double height : {1e-17, 1e-14, 1e-6, 0.02, 4.0, 1e4, 1e9}) {
    for (const double x : {0.0, 1.0}) {
      scene.view = {{x, 0, 0}, height};
      const DisplayList list = list_of(scene, 640, 480);
      EXPECT_LT(list.items.size(), 20'000U);
      for (const Item& item : list.items) {
        const auto* stroke = std::get_if<Stroke>(&item);
        for (const Point point : stroke != nullptr ? stroke->points : std::vector<Point>())
          ASSERT_LT(glm::length(point), 1000) << height;
      }
    }
  }
}

TEST(Scales, AreRoundAndBracketTheField) {
  const Scales scales = fit_scales(solve_snapshot(world_of({at(0, 0, 1e-9)})), {},
                                   *make_backend(BackendKind::cpu)->make_field_evaluator({}));
  EXPECT_EQ(scales.potential, 50);
  EXPECT_LT(scales.field_low, 8.99 / (3.56 * 3.56 + 4));
  EXPECT_GT(scales.field_high, 8.99 / (0.3 * 0.3));
  for (const double level : scales.contour_levels()) EXPECT_EQ(level, std::round(level));
}

}  // namespace
}  // namespace efield::test
