// Steps, annotations and questions in a scene and in its file.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "platform/errors.hpp"
#include "scene/examples.hpp"
#include "scene/lesson/anchors.hpp"
#include "scene/units/quantity.hpp"
#include "tests/support/scene_text.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Scene lesson_scene(const std::string& text) {
  LoadedScene loaded = parse_scene(text, "lesson");
  EXPECT_THAT(loaded.warnings, testing::IsEmpty());
  return loaded.scene;
}

constexpr const char* kLesson = R"({
  "view": {"x": 0, "y": 0, "height": 4}, "display": {"own_field": false},
  "charges": [{"x": 1, "y": 2, "q": "1 nC", "label": "q_1", "show": "both"}, {"x": 0, "y": 1, "pivot": true}],
  "conductors": [{"shape": "circle", "x": -2, "y": 0, "r": 0.5}],
  "instruments": [{"type": "probe", "x": 0, "y": -1, "label": "P"}, {"type": "free_body", "on": "charges[0]"},
    {"type": "gauss_outline", "points": [[0, 0], [1, 0], [0, 1]], "depth": 2, "z": 1},
    {"type": "line_plot", "x1": 0, "y1": 0, "x2": 1, "y2": 0, "v_min": -1, "e_max": "2 kV/m", "log_x": true, "cursor": 0.25}],
  "annotations": [{"type": "text", "on": {"thing": "instruments[0]", "dy": 0.5}, "text": "\"a\" <b>", "size": 30},
    {"type": "dimension", "on1": "charges[0]", "on2": {"thing": "conductors[0]", "point": 1}, "offset": -5, "value": false},
    {"type": "angle", "x1": 0, "y1": 0, "x2": 1, "y2": 0, "x3": 0, "y3": 1, "z3": 1}],
  "masked": ["charges[0]"], "locked": ["conductors[0]", "uniform"], "question": {"text": "q?", "answer": "1 nC"},
  "steps": [{"caption": "one", "layers": ["grid"], "hidden": ["field", "annotations[1]"]},
    {"masked": [], "play": "2 ms", "quantity": "D", "camera": {"azimuth": 10}}, {"play": true, "view": {"height": 8}}]})";

TEST(LessonFile, EveryPartIsReadAndComesBackFromSaving) {
  const Scene scene = lesson_scene(kLesson);
  const std::vector<LessonStep>& steps = scene.lesson.steps;
  EXPECT_EQ(scene.instruments.at(4).a, glm::dvec2(0, -0.5));
  EXPECT_EQ(scene.instruments.at(5).b, glm::dvec2(-1.5, 0));
  EXPECT_TRUE(steps.at(0).concealed.hidden.has(Thing::instrument(5)));
  EXPECT_TRUE(steps[0].concealed.masked.has(Thing::charge(scene.world.charges[0].id)))
      << "as in the overview";
  EXPECT_TRUE(steps.at(1).concealed.masked.empty());
  EXPECT_EQ(steps[1].layers, scene.display.layers);
  EXPECT_EQ(steps[1].view.camera.mode, ViewMode::space);
  EXPECT_EQ(steps[1].time, 2e-3);
  EXPECT_EQ(steps.at(2).view.height, 8);
  EXPECT_EQ(lesson_scene(text_of(scene)), scene);
}

TEST(LessonFile, OnlyWhatIsNewNeedsVersion2) {
  const std::string charge = R"({"charges": [{"x": 0, "y": 0, "q": 1, "label": "q_1")";
  EXPECT_THAT(text_of(lesson_scene(charge + "}]}")), HasSubstr(R"("version": 1)"));
  for (const char* more : {R"(, "show": "name"}]})", R"(}], "steps": [{}]})", R"(}], "locked": ["uniform"]})",
                           R"(}], "annotations": [{"type": "text", "x": 0, "y": 2, "text": "q_1"}]})",
                           R"(}], "instruments": [{"type": "probe", "x": 0, "y": 2, "label": "P"}]})"})
    EXPECT_THAT(text_of(lesson_scene(charge + more)), HasSubstr(R"("version": 2)")) << more;
}

TEST(LessonFile, AFaultNamesItsKey) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {R"({"locked": ["charges[0]"]})", "locked: \"charges[0]\" names nothing"},
           {R"({"steps": [{"hidden": [3]}]})", "steps[0].hidden: 3 names nothing"},
           {R"({"steps": [{"play": -1}]})", "steps[0].play: must not be negative"},
           {R"({"question": {"answer": "3 apples"}})", "question.answer"},
           {R"({"question": {"answer": 3, "tolerance": 5}})", "0.02 for 2%"},
           {R"({"annotations": [{"type": "probe"}]})", "text, arrow, dimension, angle"},
           {R"({"annotations": [{"type": "text", "on": "uniform"}]})", "no such point"},
           {R"({"steps": [{"caption": ")" + std::string(2001, 'x') + R"("}]})", "longer than 2000"}})
    EXPECT_THAT([&text = text] { lesson_scene(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(Anchors, FollowAThingAndOutliveIt) {
  Scene scene = lesson_scene(kLesson);
  scene.world.charges.edit(0).position = {3, 3, 1};
  scene.world.bodies.edit(0).shape.as<Ball>()->radius = 1;
  EXPECT_THAT(following_anchors(scene.instruments, scene.world, 0)[5].points(0),
              testing::ElementsAre(glm::dvec3(3, 3, 1), glm::dvec3(-1, 0, 0)));
  scene.world.remove_charges(std::array{scene.world.charges[0].id});
  remove_instrument(0, scene.instruments, scene.lesson);
  const Scene saved = lesson_scene(text_of(scene));
  EXPECT_FALSE(saved.instruments.at(3).is_anchored());
  EXPECT_EQ(saved.instruments[3].a, glm::dvec2(0, -0.5));
  EXPECT_TRUE(saved.lesson.concealed.masked.empty());
  EXPECT_TRUE(saved.lesson.steps[0].concealed.hidden.has(Thing::instrument(4))) << "still the dimension line";
}

TEST(Question, TakesAnyUnitOfItsKindWithinTheTolerance) {
  const Question question{"", "-7.5 nC", 0.02};
  for (const char* right : {"-7.5 nC", "−7.65 nC", "-7.4e-9 C", "-0.0075 µC", "-7.5×10⁻⁹ C"})
    EXPECT_TRUE(check_answer(question, right).is_right) << right;
  for (const auto& [wrong, advice] : {std::pair{"-7.7 nC", "Try again"},
                                      {"7.5 nC", "sign"},
                                      {"-7.5 µC", "power of ten"},
                                      {"-7.5e-9", "needs a unit"},
                                      {"-7.5 V", "wrong kind"},
                                      {"", "not a number"}}) {
    EXPECT_FALSE(check_answer(question, wrong).is_right) << wrong;
    EXPECT_THAT(check_answer(question, wrong).text, HasSubstr(advice));
  }
  EXPECT_TRUE(check_answer({"", "113 N·m²/C"}, "113 V m").is_right);
  EXPECT_TRUE(check_answer({"", "1 keV"}, "1.602e-16 J").is_right);
  EXPECT_TRUE(check_answer({"", "20 µN m"}, "2e-5 Nm").is_right);
  EXPECT_TRUE(check_answer({"", "30°"}, "0.5236 rad").is_right);
  EXPECT_TRUE(check_answer({"", "4"}, "4.05").is_right);
}

TEST(Course, EachChapterHasScenesWhoseFirstStepAsks) {
  std::vector<std::size_t> chapters;
  for (const std::string_view name : example_names()) {
    const Lesson lesson = example_preview(name).lesson;
    ASSERT_FALSE(lesson.steps.empty()) << name;
    EXPECT_TRUE(lesson.question || lesson.steps[0].caption.find('?') != std::string::npos) << name;
    EXPECT_EQ(lesson.steps[0].time, 0) << name;
    chapters.push_back(chapter_of(name));
  }
  EXPECT_GE(chapters.size(), 50U);
  EXPECT_TRUE(std::ranges::is_sorted(chapters));
  EXPECT_EQ(std::set(chapters.begin(), chapters.end()).size(), kChapters.size());
}

}  // namespace
}  // namespace efield::test
