// Nothing is lost in the real window: imported files, crashes, and what the desktop does to it.
#include <gmock/gmock.h>

#include <cstdlib>
#include <random>
#include <set>

#include "scene/io/json/scene_file.hpp"
#include "tests/support/window_fixture.hpp"

namespace efield::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kState = ".local/state/efield";
constexpr Spot kRecover{435, 434}, kDiscard{505, 434}, kDiscardChanges{510, 424}, kSaveAnyway{530, 434};

class Safety : public WindowFixture {
 protected:
  /// The y of the second charge in each autosaved copy.
  [[nodiscard]] std::multiset<double> autosaved() const {
    std::multiset<double> found;
    for (const std::string& folder : sandbox_.list(kState)) {
      for (const std::string& name : sandbox_.list(kState + ("/" + folder))) {
        if (!name.ends_with(".json")) continue;
        try {
          const Scene scene = open_scene((sandbox_ / kState / folder / name).string()).scene;
          found.insert(std::round(10 * scene.world.charges[1].position.y) / 10);
        } catch (const std::exception&) {
          continue;  // it was replaced just now
        }
      }
    }
    return found;
  }

  void edit_and_crash() {
    open(kPair, {"--no-panel"});
    drag(kNegative, {800, 200});
    ASSERT_TRUE(eventually([&] { return autosaved() == std::multiset<double>{1}; }));
    program_.reset();
  }

  void empty_the_file_from_outside() {
    sandbox_.write("scene.json", "{}");
    fs::last_write_time(sandbox_ / "scene.json", fs::file_time_type::clock::now() + std::chrono::seconds(1));
  }

  void start_with_question() {
    start({"dipole", "--no-panel"});
    EXPECT_TRUE(eventually([&] { return pixel_at(pixels(), kRecover.x - 28, kRecover.y) == rgb(0x282e3c); }));
  }
};

TEST_P(Safety, SavingAnImportedFileAsksForANewName) {
  const std::string table = "x;y;q (nC)\n-1;0;2\n1;0;-1,5\n";
  sandbox_.write("lesson/1 table.csv", table);
  sandbox_.write("lesson/2 plot.csv", "time (s),total (J)\n0,1\n");
  sandbox_.write("lesson/3 ion.pqr", "ATOM 1 I ION 1 0.0 0.0 0.0 1.0 3.0\n");
  launch({"lesson"});
  keys({"Next"});
  EXPECT_TRUE(title_has("3 ion.pqr"));
  and_wait([&] { keys({"ctrl+o"}); });
  answer_file_dialog("1 table.csv");
  EXPECT_TRUE(title_has("1 table.csv"));
  and_wait([&] { keys({"ctrl+s"}); });
  keys({"Return"});
  ASSERT_TRUE(title_has("1 table.json"));
  EXPECT_EQ(sandbox_.read("lesson/1 table.csv"), table);
  EXPECT_EQ(open_scene((sandbox_ / "lesson/1 table.json").string()).scene.world.charges[1].q, -1.5e-9);
}

TEST_P(Safety, OpeningOrQuittingOverEditsAsksFirst) {
  sandbox_.write("other.json", "{}");
  open(kPair, {"--no-panel"});
  drag(kNegative, {800, 200});
  const auto open_other = [&] {
    and_wait([&] { keys({"ctrl+o"}); });
    and_wait([&] { answer_file_dialog("other.json"); });
  };
  open_other();
  and_wait([&] { keys({"Escape"}); });
  for (const char* key : {"ctrl+n", "ctrl+q"}) {
    and_wait([&] { keys({key}); });
    and_wait([&] { keys({"Escape"}); });
  }
  EXPECT_TRUE(title_has("*scene.json"));
  open_other();
  click(kDiscardChanges);
  EXPECT_TRUE(title_has("other.json"));
  EXPECT_EQ(sandbox_.read("scene.json"), kPair);
  EXPECT_TRUE(eventually([&] { return sandbox_.list(kState).empty(); }));
}

TEST_P(Safety, SavingOverAFileThatHasChangedSinceAsksFirst) {
  open(kPair, {"--no-panel"});
  drag(kNegative, {800, 200});
  saved();
  empty_the_file_from_outside();
  and_wait([&] { keys({"ctrl+s"}); }, kMoreThanANotice);
  EXPECT_EQ(sandbox_.read("scene.json"), "{}");
  click(kSaveAnyway);
  EXPECT_TRUE(eventually([&] { return sandbox_.read("scene.json") != "{}"; }));
  EXPECT_NEAR(saved().world.charges[1].position.y, 1, 1e-9);
}

TEST_P(Safety, ACrashIsRecoveredIntoItsFile) {
  edit_and_crash();
  start_with_question();
  and_wait([&] { keys({"Escape"}); });
  keys({"ctrl+q"});
  EXPECT_EQ(program_->finish().status, 0);

  start_with_question();
  click(kRecover);
  ASSERT_TRUE(title_has("*scene.json"));
  EXPECT_EQ(sandbox_.read("scene.json"), kPair);
  EXPECT_THAT(autosaved(), testing::ElementsAre(1)) << "it would survive a second crash";
  EXPECT_NEAR(saved().world.charges[1].position.y, 1, 1e-9);
  keys({"ctrl+q"});
  EXPECT_EQ(program_->finish().status, 0);
  EXPECT_THAT(sandbox_.list(kState), testing::IsEmpty());
}

TEST_P(Safety, RecoveryLeavesAFileThatHasChangedSinceAlone) {
  edit_and_crash();
  empty_the_file_from_outside();
  start_with_question();
  click(kRecover);
  EXPECT_TRUE(title_has("*Untitled"));
}

TEST_P(Safety, ASecondWindowLeavesTheAutosaveOfTheFirstAlone) {
  open(kPair, {"--no-panel"});
  drag(kNegative, {800, 200});
  ASSERT_TRUE(eventually([&] { return !autosaved().empty(); }));
  const std::unique_ptr<Process> first = std::move(program_);
  xdotool({"set_window", "--name", "first", std::to_string(window_), "windowunmap", std::to_string(window_)});
  launch({"scene.json", "--no-panel"});
  drag(kNegative, {800, 600});
  EXPECT_TRUE(eventually([&] { return autosaved() == std::multiset<double>{-1, 1}; }));
  program_.reset();

  start_with_question();
  click(kDiscard);
  EXPECT_TRUE(eventually([&] { return autosaved() == std::multiset<double>{1}; }));
}

TEST_P(Safety, MinimisingAndAStormOfResizesAreSurvivedInMidRun) {
  open(kPair);
  const Scene before = saved();
  const std::string id = std::to_string(window_);
  keys({"space"});
  std::mt19937 random(1);
  for (int round = 0; round < 4; ++round) {
    display_->set_minimised(window_, round % 2 == 0);
    Arguments storm;
    for (int i = 0; i < 75; ++i) {
      const unsigned most = i % 3 == 0 ? 2 : 1000;
      storm.insert(storm.end(), {"windowsize", id, std::to_string(1 + random() % most),
                                 std::to_string(1 + random() % most), "sleep", "0.004"});
    }
    xdotool(storm);
  }
  xdotool({"windowsize", id, "1200", "800", "windowfocus", id});
  keys({"r"});
  EXPECT_TRUE(eventually([&] {
    const Image image = pixels();
    return image.width == 1200 && is_red(pixel_at(image, 360, 385)) && is_blue(pixel_at(image, 825, 385));
  }));
  EXPECT_EQ(saved(), before);
}

TEST_P(Safety, AnOldOpenGlGetsAPlainMessage) {
  if (std::getenv("EFIELD_TEST_DISPLAY") != nullptr) GTEST_SKIP() << "only Mesa can pose as an old driver";
  for (const char* version : {"2.1", "3.2"}) {
    const Process::Result result =
        sandbox_.efield({"--window", std::get<0>(GetParam())},
                        {"DISPLAY=" + display_->name(), std::string("MESA_GL_VERSION_OVERRIDE=") + version});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.output, "efield: this graphics driver does not offer OpenGL 3.3, which efield needs\n");
  }
}

EFIELD_IN_EACH_WINDOW(Safety);

}  // namespace
}  // namespace efield::test
