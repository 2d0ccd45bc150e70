// The frame loop when things go wrong: the window's size, the disk.
#include <gmock/gmock.h>

#include "tests/support/test_window.hpp"
#include "tests/support/worlds.hpp"
#include "ui/files/file_commands.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Loop : public testing::Test {
 protected:
  Sandbox sandbox;
  TestWindow window{sandbox};
  Engine cpu{make_backend(BackendKind::cpu)};
  Scene orbit{.world = circular_orbit(), .display = {.playback_speed = 1}};
};

TEST_F(Loop, EveryLayerAndDialogSurvivesEverySize) {
  orbit.display.layers = {Layer::strength, Layer::texture, Layer::lines,  Layer::contours, Layer::arrows,
                          Layer::grid,     Layer::charges, Layer::forces, Layer::trails,   Layer::legend};
  for (std::size_t kind = 0; kind < kInstrumentNames.size(); ++kind)
    orbit.instruments.push_back({static_cast<InstrumentKind>(kind), {0.5, 0.5}, {1.5, 1.5}, 0.25});
  window.launch(cpu, orbit);
  Application& app = window.app();

  for (const char* action :
       {"select_all", "fit", "open", "export", "generate", "help", "gallery", "present"}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {0, 0}, {700, 1}, {1, 500}, {40, 30}}) {
      window.size = size;
      window.act(action);
      window.tick();
    }
  }
  for (const Notices::Notice& notice : app.notices.current())
    EXPECT_EQ(notice.level, Notices::Level::info) << notice.text;
  EXPECT_FALSE(app.editor.document().edited());
  EXPECT_NO_THROW(write_scene(app.editor.document().scene(), [](std::string_view /*text*/) {}));
  EXPECT_GT(app.editor.view().height, 1);
}

TEST_F(Loop, AFailedSaveKeepsTheEditsAndDoesNotQuit) {
  window.launch(cpu, orbit);
  Application& app = window.app();
  app.editor.mark_saved(sandbox / "gone" / "a.json");
  app.editor.edit("Set k", [](World& world) { world.constants.k = 1; });
  app.commands.defer([&] { save(app, [&] { quit(app); }); });
  window.settle();
  EXPECT_THAT(window.notices(), ElementsAre(HasSubstr("a.json: cannot write: No such file")));
  EXPECT_TRUE(app.editor.document().edited());

  EXPECT_TRUE(window.running());
}

TEST_F(Loop, WhatIsTypedAheadOfADialogReachesIt) {
  using Type = Event::Type;
  window.launch(cpu, orbit);
  Application& app = window.app();
  app.editor.mark_saved(sandbox / "old.json");
  window.tick(
      {{.type = Type::key, .modifiers = {.ctrl = true, .shift = true}, .key = key_of('S'), .down = true},
       {.type = Type::key, .key = key_of('A'), .down = true},
       {.type = Type::text, .character = 'a'},
       {.type = Type::key, .key = key_of(' '), .down = true},
       {.type = Type::text, .character = ' '},
       {.type = Type::key, .key = key_of(' ')},
       {.type = Type::text, .character = 'b'},
       {.type = Type::key, .key = Key::enter, .down = true},
       {.type = Type::key, .key = Key::enter}});
  for (int frame = 0; frame < 20; ++frame) window.tick();
  EXPECT_THAT(sandbox.list(), testing::Contains("a b.json"));
}

TEST_F(Loop, AsksForTicksOnlyWhileSomethingChanges) {
  window.launch(cpu, orbit);
  const auto sleeps = [&] {
    window.tick({});
    return window.loop().seconds_until_tick() > 60;
  };
  EXPECT_TRUE(eventually(sleeps));
  window.keys({"Space"});
  window.tick({});
  EXPECT_LE(window.loop().seconds_until_tick(), 1.0 / 60);
  window.keys({"Space"});
  EXPECT_TRUE(eventually(sleeps));
}

TEST_F(Loop, AFailedAutosaveIsReported) {
  sandbox.write(".local/state", "a file in the folder's place");
  window.launch(cpu, orbit);
  Application& app = window.app();
  app.editor.edit("Set k", [](World& world) { world.constants.k = 1; });
  window.wait_until([&] { return !app.notices.current().empty(); });
  EXPECT_THAT(window.notices(), ElementsAre(HasSubstr("Autosave failed")));
}

}  // namespace
}  // namespace efield::test
