// Typesetting, and what a picture shows or holds back.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "figure/draw/typesetting.hpp"
#include "figure/figure.hpp"
#include "kernels/backend.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

using testing::HasSubstr;
using testing::Not;

std::vector<std::string> runs_of(std::string_view text) {
  std::vector<std::string> runs;
  for (const Formula::Run& run : typeset(text, Font()).runs) runs.push_back(run.text);
  return runs;
}

TEST(Typesetting, RaisesLowersAndAccents) {
  const Font font;
  const Formula both = typeset("q_1^2", font);
  ASSERT_EQ(both.runs.size(), 3U);
  EXPECT_GT(both.runs[1].at.y, 0);
  EXPECT_LT(both.runs[2].at.y, 0);
  EXPECT_EQ(both.runs[1].at.x, both.runs[2].at.x);
  EXPECT_LT(both.runs[1].size, 1);
  const Formula vector = typeset("\\vec E", font);
  EXPECT_EQ(vector.runs.at(0).text, "E");
  EXPECT_LT(vector.rules.at(0)[0].y, -Font::kCapHeight);
  EXPECT_THAT(runs_of("\\theta is \\Delta V"), ElementsAre("θ is ΔV"));
  EXPECT_THAT(runs_of("$10^-12$ F_{net}"), ElementsAre("10", "−12", " F", "net"));
  EXPECT_THAT(runs_of("\\frac{kq}{r^2}"), ElementsAre("kq", "r", "2"));
}

TEST(Typesetting, OtherTextStaysAsItWasTyped) {
  for (const char* text : {"C:\\data {a} 100% ^ _", "$5 or $6", "\\unknown", "שלום עולם", "}{"})
    EXPECT_THAT(runs_of(text), ElementsAre(text));
  EXPECT_THAT(runs_of("my\\_file"), ElementsAre("my_file"));
  std::string nested;
  for (int i = 0; i < 600; ++i) nested += "x^{";
  EXPECT_GT(typeset(nested, Font()).width, 0);
}

TEST(Typesetting, AParagraphKeepsItsWidthAndAllItsWords) {
  const Font font;
  std::string words;
  const std::vector<Formula> lines = typeset_paragraph("one two three four five six\\\\seven", 6, font);
  for (const Formula& line : lines) {
    EXPECT_LE(line.width, 6);
    words += line.runs.at(0).text + "|";
  }
  EXPECT_EQ(words, "one two|three four|five six|seven|");
}

class LessonFigure : public testing::Test {
 protected:
  const Drawing& draw(const std::string& members) {
    const Scene scene =
        parse_scene(R"({"view": {"x": 0, "y": 0, "height": 4}, )" + members + "}", "test").scene;
    return figure_.draw(figure_of(scene, 1000, 720, *evaluator_), *evaluator_);
  }

  std::vector<std::string> texts(const std::string& members) {
    std::vector<std::string> found;
    for (const Item& item : draw(members).list.items) {
      if (const auto* text = std::get_if<Text>(&item)) found.push_back(text->text);
    }
    return found;
  }

  std::size_t marker_count(const std::string& members) {
    std::size_t count = 0;
    for (const Item& item : draw(members).list.items) {
      if (const auto* markers = std::get_if<Markers>(&item)) count += markers->markers.size();
    }
    return count;
  }

 private:
  Font font_;
  Figure figure_{font_};
  std::unique_ptr<FieldEvaluator> evaluator_ = make_backend(BackendKind::cpu)->make_field_evaluator({});
};

TEST_F(LessonFigure, ALabelIsTypesetOnlyAsAName) {
  const std::string charge = R"("charges": [{"x": 0, "y": 0, "q": "2 nC", "label": "q_1")";
  EXPECT_THAT(texts(charge + "}]"), Contains("q_1"));
  EXPECT_THAT(texts(charge + R"(, "show": "both"}])"), testing::IsSupersetOf({"q", "1", " = +2 nC"}));
  EXPECT_THAT(texts(charge + R"(, "show": "name"}])"), Not(Contains(HasSubstr("nC"))));
  EXPECT_THAT(texts(charge + R"(, "show": "value"}])"), Contains("+2 nC"));
}

TEST_F(LessonFigure, AnnotationsMeasureInSpace) {
  const auto found = texts(
      R"("annotations": [{"type": "dimension", "x1": 0, "y1": 0, "x2": 0.3, "y2": 0.4, "z2": 1.2, "text": "r"},
      {"type": "angle", "x1": 0, "y1": 0, "x2": 1, "y2": 0, "x3": 1, "y3": 0, "z3": 1, "text": "\\theta"}], "camera": {})");
  EXPECT_THAT(found, testing::IsSupersetOf({"r = 1.3 m", "θ = 45.0°"}));
}

TEST_F(LessonFigure, WhatIsMaskedOrHiddenGivesNoValueInAnyView) {
  const std::string things = R"("display": {"layers": ["charges", "legend"]}, "uniform": {"bz": "7 mT"},
      "charges": [{"x": 1, "y": 0, "q": "7 nC"}], "conductors": [{"shape": "circle", "x": -1, "y": 0, "r": 0.5, "q": "7 nC"}],
      "instruments": [{"type": "gauss_sphere", "x": 1, "y": 0, "r": 0.4}])";
  const std::string all = R"(["charges[0]", "conductors[0]", "instruments[0]", "uniform"])";
  for (const std::string view : {"", R"(, "camera": {})"}) {
    const std::string masked = fmt::format(R"({}{}, "masked": {})", things, view, all),
                      hidden = fmt::format(R"({}{}, "hidden": {})", things, view, all);
    EXPECT_THAT(texts(things + view), Contains(HasSubstr("7 nC")).Times(3));
    EXPECT_THAT(texts(masked), Not(Contains(HasSubstr("7"))));
    EXPECT_EQ(marker_count(masked), 1U) << "no signs";
    EXPECT_THAT(texts(hidden), Not(Contains(HasSubstr("?"))));
    EXPECT_EQ(marker_count(hidden), 0U);
  }
}

TEST_F(LessonFigure, TheFieldCanLeaveOutThatOfTheFreeCharges) {
  const auto found = texts(R"("display": {"own_field": false},
      "charges": [{"x": -1, "y": 0, "q": "1 nC", "fixed": true}, {"x": 1, "y": 0, "q": "5 nC"}],
      "instruments": [{"type": "probe", "x": 0, "y": 0}, {"type": "free_body", "on": "charges[0]"}])");
  EXPECT_THAT(found, testing::IsSupersetOf(
                         {"8.988 V", "11.23 nN at 180.0°", "without the field of the free charges"}));
}

TEST_F(LessonFigure, APlotHasARangeALogScaleAndACursor) {
  const std::string plot =
      R"("charges": [{"x": 0, "y": 0, "q": "1 nC"}], "instruments": [{"type": "line_plot", "x1": 0, "y1": 0, "x2": 2, "y2": 0, )";
  EXPECT_THAT(texts(plot + R"("cursor": 0.25}])"), testing::IsSupersetOf({"V 17.98 V", "|E| 35.95 V/m"}));
  EXPECT_THAT(texts(plot + R"("e_min": 3, "e_max": 7}])"),
              testing::IsSupersetOf({"3 V/m", "5 V/m", "7 V/m"}));
  EXPECT_THAT(texts(plot + R"("log_x": true, "log_y": true}])"),
              testing::IsSupersetOf({"10 cm", "1 m", "1 V/m", "100 V/m"}));
}

TEST_F(LessonFigure, AnExportHasNoHandles) {
  EXPECT_EQ(
      marker_count(
          R"("instruments": [{"type": "ruler", "x1": 0, "y1": 0, "x2": 1, "y2": 0}, {"type": "gauss_sphere", "x": 0, "y": 0, "r": 1}])"),
      0U);
}

TEST_F(LessonFigure, AReadingLeavesALabelItsPlace) {
  const std::string charge = R"("charges": [{"x": 0, "y": 0, "q": "1 nC"}])";
  const auto place_of_label = [&](const std::string& members) {
    for (const Item& item : draw(members).list.items) {
      if (const auto* text = std::get_if<Text>(&item); text != nullptr && text->text == "+1 nC")
        return text->origin;
    }
    return Point(0);
  };
  const Point alone = place_of_label(charge);
  EXPECT_EQ(place_of_label(charge + R"(, "instruments": [{"type": "probe", "x": 0.3, "y": 0}])"), alone);
  const Drawing& drawing = draw(charge + R"(, "instruments": [{"type": "probe", "x": 0.3, "y": 0}])");
  for (const Grip& grip : drawing.grips) EXPECT_FALSE(grip.area.contains(alone));
}

}  // namespace
}  // namespace efield::test
