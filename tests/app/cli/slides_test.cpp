// Steps and lectures on the command line.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SlideCommands : public testing::Test {
 protected:
  SlideCommands() {
    std::filesystem::create_directory(sandbox / "talk");
    sandbox.write("talk/2.json", R"({"title": "Gate", "view": {"x": 0, "y": 0, "height": 4},
      "charges": [{"x": -1, "y": 0.5, "q": 0, "vx": 2}], "instruments": [{"type": "gate", "x1": 1, "y1": -1, "x2": 1, "y2": 1}],
      "steps": [{"caption": "Ask"}, {"caption": "Half", "play": 0.5}, {"caption": "Tell", "play": true}, {"caption": "Stay", "play": true}]})");
    sandbox.write("talk/10.json", R"({"title": "Plain", "charges": [{"x": 0, "y": 0, "q": "1 nC"}]})");
  }

  std::vector<std::string> pages_of(Arguments arguments) {
    arguments.insert(arguments.end(), {"--size", "800x600", "-o", "out.pdf"});
    EXPECT_EQ(sandbox.efield(arguments).status, 0);
    return pdf_pages(sandbox / "out.pdf");
  }

  Sandbox sandbox;
};

TEST_F(SlideCommands, AFolderGivesAPageForEachStepInOrder) {
  const std::vector<std::string> pages = pages_of({"render", "talk"});
  ASSERT_EQ(pages.size(), 5U);
  EXPECT_THAT(pages[0], testing::AllOf(HasSubstr("Ask"), Not(HasSubstr("t ="))));
  EXPECT_THAT(pages[1], HasSubstr("t = 500 ms"));
  for (const std::size_t page : {2, 3})
    EXPECT_THAT(pages[page], testing::AllOf(testing::ContainsRegex("t ?= ?1 ?s"), HasSubstr("1 m, 50 cm"),
                                            HasSubstr("1.5 m")))
        << "at the gate";
  EXPECT_THAT(pages[4], HasSubstr("Plain"));
}

TEST_F(SlideCommands, StepChoosesOnePicture) {
  EXPECT_EQ(pages_of({"render", "talk/2.json"}).size(), 4U);
  EXPECT_THAT(pages_of({"render", "talk/2.json", "--step", "2"}), testing::ElementsAre(HasSubstr("Half")));
  EXPECT_THAT(pages_of({"render", "talk/2.json", "--step", "0"}),
              testing::ElementsAre(Not(HasSubstr("Ask"))));
  EXPECT_EQ(sandbox.efield({"render", "talk/2.json", "--step", "3", "-o", "out.svg"}).status, 0);
  EXPECT_THAT(sandbox.read("out.svg"), HasSubstr(">Tell<"));
}

TEST_F(SlideCommands, BadUsageNamesItsCauseAndWritesNothing) {
  const auto refusal = [&](const Arguments& arguments) {
    const auto result = sandbox.efield(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(sandbox.list(), Not(testing::Contains(HasSubstr("out"))));
    return result.output;
  };
  EXPECT_THAT(refusal({"render", "talk/2.json", "--step", "5", "-o", "out.png"}), HasSubstr("has 4 steps"));
  EXPECT_THAT(refusal({"render", "talk", "-o", "out.png"}), HasSubstr("to a .pdf"));
  sandbox.write("talk/11.json", "{");
  EXPECT_THAT(refusal({"render", "talk", "--size", "200x200", "-o", "out.pdf"}), HasSubstr("11.json"));
}

}  // namespace
}  // namespace efield::test
