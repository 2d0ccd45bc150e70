// Nothing is lost: bad files, imported files, files that change outside, and crashes.
#include "tests/support/autosaves.hpp"
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Safety : public InWindow {
 protected:
  void edit_and_crash() {
    open(kPair);
    window.drag(kNegative, {800, 200});
    window.wait_until([&] { return autosaved(sandbox) == std::multiset<double>{1}; });
    window.kill();
  }

  void empty_the_file_from_outside() {
    sandbox.write("scene.json", "{}");
    fs::last_write_time(sandbox / "scene.json", fs::file_time_type::clock::now() + std::chrono::seconds(1));
  }

  void start_with_question() {
    window.launch(engine, "dipole");
    EXPECT_TRUE(window.shows_control("Recover"));
  }
};

TEST_P(Safety, ABadFileLeavesTheOpenSceneAlone) {
  open(kPair);
  sandbox.write("bad.json", R"({"charges": [{"x": 0}]})");
  sandbox.write("good.json", R"({"charges": [{"x": 7, "y": 0, "q": 1}]})");
  const Scene before = saved();
  window.keys({"Esc", "Ctrl+O"});
  answer_file_dialog("bad.json");
  ASSERT_THAT(window.notices(), testing::ElementsAre(HasSubstr("bad.json: line 1")));
  EXPECT_EQ(window.app().notices.current()[0].level, Notices::Level::problem);
  EXPECT_EQ(saved(), before);
  window.keys({"Ctrl+O"});
  answer_file_dialog("good.json");
  EXPECT_THAT(window.title(), HasSubstr("good.json"));
  EXPECT_THAT(sandbox.read(".config/efield/settings.json"), HasSubstr("good.json"));
}

TEST_P(Safety, CommentsAreNotDroppedWithoutAsking) {
  const std::string text = std::string("// mine\n") + kPair;
  open(text);
  window.keys({"Ctrl+S"});
  EXPECT_TRUE(window.shows_control("Save anyway"));
  window.keys({"Esc"});
  EXPECT_EQ(sandbox.read("scene.json"), text);
  window.keys({"Ctrl+Q"});
  EXPECT_FALSE(window.running());
}

TEST_P(Safety, SavingAnImportedFileAsksForANewName) {
  const std::string table = "x;y;q (nC)\n-1;0;2\n1;0;-1,5\n";
  sandbox.write("lesson/1 table.csv", table);
  sandbox.write("lesson/2 plot.csv", "time (s),total (J)\n0,1\n");
  sandbox.write("lesson/3 ion.pqr", "ATOM 1 I ION 1 0.0 0.0 0.0 1.0 3.0\n");
  window.launch(engine, "lesson");
  window.keys({"Page Down"});
  EXPECT_THAT(window.title(), HasSubstr("3 ion.pqr"));
  window.keys({"Ctrl+O"});
  answer_file_dialog("1 table.csv");
  EXPECT_THAT(window.title(), HasSubstr("1 table.csv"));
  window.keys({"Ctrl+S"});
  window.keys({"Enter"});
  ASSERT_THAT(window.title(), HasSubstr("1 table.json"));
  EXPECT_EQ(sandbox.read("lesson/1 table.csv"), table);
  EXPECT_EQ(open_scene((sandbox / "lesson/1 table.json").string()).scene.world.charges[1].q, -1.5e-9);
}

TEST_P(Safety, OpeningOrQuittingOverEditsAsksFirst) {
  sandbox.write("other.json", "{}");
  open(kPair);
  window.keys({"Tab"});
  window.drag(kNegative, {800, 200});
  const auto open_other = [&] {
    window.keys({"Ctrl+O"});
    answer_file_dialog("other.json");
  };
  open_other();
  window.keys({"Esc"});
  for (const char* key : {"Ctrl+N", "Ctrl+Q"}) {
    window.keys({key});
    EXPECT_TRUE(window.shows_control("Save")) << key;
    window.keys({"Esc"});
  }
  EXPECT_THAT(window.title(), HasSubstr("*scene.json"));
  open_other();
  window.click("Discard changes");
  EXPECT_THAT(window.title(), HasSubstr("other.json"));
  EXPECT_EQ(sandbox.read("scene.json"), kPair);
  window.wait_until([&] { return sandbox.list(kState).empty(); });
}

TEST_P(Safety, SavingOverAFileThatHasChangedSinceAsksFirst) {
  open(kPair);
  window.keys({"Tab"});
  window.drag(kNegative, {800, 200});
  saved();
  empty_the_file_from_outside();
  window.keys({"Ctrl+S"});
  EXPECT_EQ(sandbox.read("scene.json"), "{}");
  window.click("Save anyway");
  window.wait_until([&] { return sandbox.read("scene.json") != "{}"; });
  EXPECT_NEAR(saved().world.charges[1].position.y, 1, 1e-9);
}

TEST_P(Safety, ACrashIsRecoveredIntoItsFile) {
  edit_and_crash();
  start_with_question();
  window.keys({"Esc"});
  window.keys({"Ctrl+Q"});
  EXPECT_FALSE(window.running());

  start_with_question();
  window.click("Recover");
  ASSERT_THAT(window.title(), HasSubstr("*scene.json"));
  EXPECT_EQ(sandbox.read("scene.json"), kPair);
  EXPECT_THAT(autosaved(sandbox), testing::ElementsAre(1)) << "it would survive a second crash";
  EXPECT_NEAR(saved().world.charges[1].position.y, 1, 1e-9);
  window.keys({"Ctrl+Q"});
  EXPECT_FALSE(window.running());
  EXPECT_THAT(sandbox.list(kState), testing::IsEmpty());
}

TEST_P(Safety, RecoveryLeavesAFileThatHasChangedSinceAlone) {
  edit_and_crash();
  empty_the_file_from_outside();
  start_with_question();
  window.click("Recover");
  EXPECT_THAT(window.title(), HasSubstr("*Untitled"));
}

EFIELD_ON_EACH_BACKEND(Safety);

}  // namespace

}  // namespace efield::test
