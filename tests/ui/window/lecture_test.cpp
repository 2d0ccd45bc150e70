// Making steps and lectures, presenting them, and homework.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scene/defaults.hpp"
#include "scene/examples.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Teaching : public InWindow {
 protected:
  const Document& document() { return window.app().editor.document(); }
  void record(const std::string& caption) {
    window.keys({"Shift+R"});
    window.type(caption);
    window.keys({"Enter"});
  }

  /// Opens a lecture of the scenes A, B and C. B has two steps.
  void open_lecture() {
    std::filesystem::create_directory(sandbox / "talk");
    sandbox.write("talk/1-a.json", R"({"title": "A"} // a comment)");
    sandbox.write("talk/2-b.json", R"({"title": "B", "steps": [{"caption": "one"}, {"caption": "two"}]})");
    sandbox.write("talk/3-c.json", R"({"title": "C"})");
    window.launch(engine, "talk");
  }
};

TEST_P(Teaching, StepsAreRecordedFromThePictureAndWalkedThrough) {
  open(kPair);
  window.click(kPositive);
  pick("Teach", "Masked");
  window.keys({"4"});
  record("Guess");
  window.click(kPositive);
  window.click("Masked");
  window.keys({"4", "Z"});
  record("See");
  window.keys({"Page Up"});
  EXPECT_THAT(window.picture_texts(),
              testing::AllOf(Contains("Guess"), Contains("?"), Not(Contains("+2 nC"))));
  EXPECT_TRUE(document().view.is_flat());
  EXPECT_FALSE(document().display.layers.has(Layer::lines));
  window.keys({"Page Down"});
  EXPECT_THAT(window.picture_texts(), testing::IsSupersetOf({"See", "+2 nC"}));
  const Scene scene = saved();
  EXPECT_TRUE(scene.view.is_flat()) << "the overview is saved, and not the step that is shown";
  EXPECT_EQ(scene.lesson.steps.at(1).view.camera.mode, ViewMode::space);
  window.keys({"Ctrl+Z", "Ctrl+Z"});
  EXPECT_THAT(window.picture_texts(), Contains("Guess"));
}

TEST_P(Teaching, AStepPlaysToItsTimeAndTheOneBeforeRewinds) {
  open(
      R"({"display": {"playback_speed": 50}, "charges": [{"x": 0, "y": 0, "q": 0, "vx": 1}], "steps": [{}, {"play": 2}, {"play": 2}]})");
  window.keys({"Page Down"});
  window.wait_until([&] { return !window.app().editor.simulation().playing(); });
  window.keys({"Page Down"});
  EXPECT_NEAR(window.app().editor.snapshot()->world.charges[0].position.x, 2, 1e-12);
  window.keys({"Page Up", "Page Up"});
  EXPECT_EQ(window.app().editor.snapshot()->time, 0);
}

TEST_P(Teaching, ALookAtTheGalleryKeepsThePlaceInALecture) {
  open_lecture();
  window.keys({"Page Down", "Page Down"});
  window.act("gallery");
  window.type("quadrupole");
  window.keys({"Enter"});
  EXPECT_EQ(document().markup.title, "Quadrupole");
  window.keys({"Shift+Page Down"});
  EXPECT_THAT(window.picture_texts(), testing::IsSupersetOf({"B", "two"}));
  window.keys({"Page Down", "Page Down"});
  EXPECT_EQ(document().markup.title, "C");
}

TEST_P(Teaching, ALectureIsRearrangedSavedAndPrinted) {
  open_lecture();
  pick("Teach", "Lecture…");
  for (const char* button : {"Lower 1", "Remove 3", "Add a built-in one…", "Coulomb's law", "Save lecture"})
    window.click(button);
  EXPECT_THAT(sandbox.list("talk"), ElementsAre("01-b.json", "02-a.json", "03-coulomb.json", "removed"));
  EXPECT_THAT(sandbox.list("talk/removed"), ElementsAre("3-c.json"));
  EXPECT_THAT(sandbox.read("talk/02-a.json"), HasSubstr("// a comment"));
  window.click("Export as PDF…");
  window.click("Export…");
  answer_file_dialog("talk.pdf");
  EXPECT_THAT(pdf_pages(sandbox / "talk/talk.pdf"),
              ElementsAre(HasSubstr("one"), HasSubstr("two"), HasSubstr("A"), HasSubstr("Which of them"),
                          HasSubstr("Neither")));
  window.keys({"Ctrl+Q"});
  EXPECT_FALSE(window.running()) << "nothing is left unsaved";
}

TEST_P(Teaching, SavingALectureKeepsWhatItWouldDrop) {
  open_lecture();
  window.move({300, 300});
  window.keys({"+", "Page Down", "Shift+Page Down"});
  sandbox.write("talk/2-b.json", R"({"title": "Changed elsewhere"})");
  window.act("lecture_save");
  EXPECT_THAT(sandbox.read("talk/01-a.json"), HasSubstr("charges"));
  EXPECT_THAT(sandbox.read("talk/removed/1-a.json"), HasSubstr("// a comment"));
  EXPECT_THAT(sandbox.read("talk/02-b.json"), HasSubstr("Changed elsewhere"));
}

TEST_P(Teaching, LocksLeaveOtherEditsAlone) {
  open(R"({"view": {"x": 0, "y": 0, "height": 4}, "uniform": {"ex": 100}, "locked": ["uniform"]})");
  window.move({300, 300});
  window.keys({"I", "T"});
  EXPECT_EQ(saved().world.charges.size(), 1);
}

TEST_P(Teaching, ALectureIsNotSavedAmongOtherScenes) {
  open_lecture();
  sandbox.write("talk/other.json", "{}");
  window.act("lecture_save");
  EXPECT_THAT(window.notices(), Contains(HasSubstr("other.json is no part of this lecture")));
  EXPECT_THAT(sandbox.list("talk"), ElementsAre("1-a.json", "2-b.json", "3-c.json", "other.json"));
}

TEST_P(Teaching, WhilePresentingAValueCanBeTypedAtOnceAndTabBringsThePanel) {
  open(kPair);
  window.keys({"F11", "N"});
  std::vector<Event> burst;
  for (const char character : std::string("\n-30\n")) {
    const Key key = character == '\n' ? Key::enter : key_of(character);
    burst.push_back({.type = Event::Type::key, .key = key, .down = true});
    if (character != '\n')
      burst.push_back({.type = Event::Type::text, .character = static_cast<char32_t>(character)});
    burst.push_back({.type = Event::Type::key, .key = key});
  }
  window.tick(burst);
  window.wait_until([&] { return !window.loop().has_input(); });
  window.settle();
  EXPECT_FALSE(window.shows_control("Charge"));
  const Scene scene = saved();
  EXPECT_EQ(scene.world.charges.size(), 2U);
  EXPECT_EQ(scene.world.charges[0].q, -30e-9);
  EXPECT_EQ(scene.display.layers, Display().layers);
  window.keys({"Tab"});
  EXPECT_TRUE(window.shows_control("Charge"));
}

TEST_P(Teaching, ThePenTheSpotlightAndTheBlankScreenChangeOnlyThePixels) {
  open(kPair);
  window.keys({"F11", "Shift+D"});
  const Colour plain = pixel_at(window.pixels(), 400, 550);
  window.drag(kPositive, {400, 700});
  EXPECT_EQ(pixel_at(window.pixels(), 400, 550), theme_of(ThemeKind::dark).instrument);
  window.keys({"Shift+E", "Shift+H"});
  window.move({400, 560});
  EXPECT_EQ(pixel_at(window.pixels(), 400, 550), plain);
  window.move({800, 200});
  EXPECT_LT(pixel_at(window.pixels(), 400, 550).r, plain.r / 2);
  window.keys({"Esc", "B"});
  EXPECT_THAT(window.pixels().bytes, testing::Each(0));
  window.keys({"+"});
  EXPECT_EQ(pixel_at(window.pixels(), 400, 550), plain);
  EXPECT_FALSE(document().edited());
}

TEST_P(Teaching, HomeworkHoldsItsChargeAndChecksTheAnswer) {
  window.launch(engine, "unknown-charge");
  window.drag({600, 400}, {500, 300});
  EXPECT_THAT(window.notices(), Contains("That is locked."));
  window.keys({"X", "Delete", "Esc", "2"});
  EXPECT_FALSE(document().edited());
  EXPECT_FALSE(window.app().scene_view.drawing().list.needs_field());
  window.move({300, 500});
  const Image before = window.pixels();
  window.move({350, 550});
  EXPECT_EQ(share_different(before, window.pixels(), 0), 0) << "nothing shows under the pointer";
  enter("Your answer", "7.5 nC");
  EXPECT_TRUE(window.shows_control("Not yet: check the sign."));
  enter("Your answer", "-7.45e-9 C");
  EXPECT_TRUE(window.shows_control("Right, to within 2%."));
}

TEST_P(Teaching, AGameEndsAtABarrierOrInTheTarget) {
  open(
      R"({"view": {"x": 0, "y": 0, "height": 4}, "display": {"playback_speed": 100}, "locked": ["charges[0]"],
           "charges": [{"x": -2, "y": 0, "q": 0, "vx": 1, "test": true}],
           "instruments": [{"type": "barrier", "x1": 0, "y1": -1, "x2": 0, "y2": 1}, {"type": "target", "x": 1.25, "y": 0, "r": 0.25}]})");
  const auto play = [&] {
    window.keys({"Space"});
    window.wait_until([&] { return !window.app().editor.simulation().playing(); });
    window.settle();
    return window.picture_texts();
  };
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT(play(), testing::IsSupersetOf({"Hit. Rewind, and try again.", "after 2 s"}));
  window.drag({600, 300}, {600, 80});
  window.move(kEmpty);
  window.keys({"+"});
  EXPECT_THAT(play(), testing::IsSupersetOf({"Goal!", "after 3 s"}));
  const Scene scene = saved();
  EXPECT_THAT(scene.world.charges[0], IsAt(-2, 0)) << "an edit after a try does not move the start";
  EXPECT_TRUE(scene.world.charges[1].fixed);
}

TEST_P(Teaching, NoBuiltInSceneOpensWithAWarningOrWithAChargeUnderThePanel) {
  window.size = {1366, 768};
  open(kPair);
  const double edge = window.app().scene_view.spec().style.panel->low.x;
  for (const std::string_view name : example_names()) {
    const Scene scene = example_preview(name);
    if (scene.world.charges.size() > 1000) continue;
    EXPECT_FALSE(has_overlap(scene.world)) << name;
    for (const Charge& charge : scene.world.charges)
      EXPECT_LT((Viewport{scene.view, 1366, 768}.to_pixel(charge.position).x), edge - 20) << name;
  }
}

EFIELD_ON_EACH_BACKEND(Teaching);

}  // namespace
}  // namespace efield::test
