#include <gmock/gmock.h>

#include "app/autosave/autosave_folder.hpp"
#include "platform/errors.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

UnsavedScene unsaved(const std::string& source, double q) {
  return {source, {.world = world_of({at(0, 0, q)})}};
}

/// The source and the charge of each scene that would be offered.
std::vector<std::pair<std::string, double>> offered(const Sandbox& sandbox) {
  std::vector<std::pair<std::string, double>> found;
  for (const auto& folder : AutosaveFolder::abandoned(sandbox / "state")) {
    for (const auto& [source, file] : folder->copies())
      found.emplace_back(source, open_scene(file.string()).scene.world.charges[0].q);
  }
  std::ranges::sort(found);
  return found;
}

TEST(AutosaveFolder, TwoWindowsOnOneFileKeepTheirOwnAndOnlyTheDeadAreOffered) {
  const Sandbox sandbox;
  auto first = AutosaveFolder::create(sandbox / "state"), second = AutosaveFolder::create(sandbox / "state");
  first->store({unsaved("a.json", 1)});
  second->store({unsaved("a.json", 2), unsaved("", 3)});
  second->store({unsaved("", 3), unsaved("a.json", 4)});
  EXPECT_THAT(offered(sandbox), ElementsAre());
  first.reset();
  EXPECT_THAT(offered(sandbox), ElementsAre(Pair("a.json", 1)));
  second.reset();
  EXPECT_THAT(offered(sandbox), ElementsAre(Pair("", 3), Pair("a.json", 1), Pair("a.json", 4)));

  const auto taken = AutosaveFolder::abandoned(sandbox / "state");
  EXPECT_THAT(offered(sandbox), ElementsAre()) << "another window is asking about them";
  for (const auto& folder : taken) folder->remove();
  EXPECT_THAT(sandbox.list("state"), ElementsAre());
}

TEST(AutosaveFolder, AFailedWriteKeepsTheCopyBefore) {
  const Sandbox sandbox;
  auto folder = AutosaveFolder::create(sandbox / "state");
  folder->store({unsaved("a.json", 1)});
  EXPECT_THROW(folder->store({{"a.json", {.world = world_of({at(1e40, 0, 2)})}}}), InputError);
  folder.reset();
  EXPECT_THAT(offered(sandbox), ElementsAre(Pair("a.json", 1)));
}

}  // namespace
}  // namespace efield::test
