// The editing model, without a window.
#include <gtest/gtest.h>

#include <random>

#include "tests/support/worlds.hpp"
#include "ui/actions.hpp"
#include "ui/editor/edit_commands.hpp"
#include "ui/editor/view_fitting.hpp"
#include "ui/input/input_queue.hpp"
#include "ui/input/picking.hpp"

namespace efield::test {
namespace {

Engine cpu() { return {make_backend(BackendKind::cpu)}; }

Document document_of(const World& world) { return Document::from({{.world = world}}); }

FigureSpec spec_of(Editor& editor) {
  return {editor.snapshot(), {editor.view(), 1200, 800}, {}, {}, "", editor.display(), editor.instruments()};
}

TEST(Editor, LinksAreCopiedWithBothEndsAndGoWithEither) {
  Editor editor(cpu(), document_of(world_of({pinned(at(0, 0, 0)), at(0, -1, 1e-9), at(2, 2, 1e-9)})));
  editor.select({{1, 2}});
  toggle_link(editor);
  const World world = editor.snapshot()->world;
  EXPECT_LT(glm::distance(constrained_by_link(world, world.charges[1], {3, -4, 0}), {0.6, -0.8, 0}), 1e-15);
  EXPECT_EQ(constrained_by_link(world, world.charges[2], {3, -4, 0}), glm::dvec3(3, -4, 0));
  paste(editor, spec_of(editor), copy_selection(editor), {});
  EXPECT_EQ(editor.snapshot()->world.links, (std::vector<Link>{{1, 2}, {4, 5}}));
  editor.select({{2}});
  delete_selection(editor);
  EXPECT_EQ(editor.snapshot()->world.links, (std::vector<Link>{{4, 5}}));
  editor.undo();
  EXPECT_EQ(editor.snapshot()->world.links.size(), 2);
}

TEST(Editor, BodiesAreEditedInAnyOrderAndUndone) {
  Editor editor(cpu(), document_of(as_rods(world_of({at(0, 0, 1e-9)}))));
  std::mt19937 random(5);
  std::vector<Scene> states{editor.document().scene()};
  for (int i = 0; i < 120; ++i) {
    const Point at(random() % 1200, random() % 800);
    editor.end_gesture();
    select_next(editor, random() % 2 == 0 ? 1 : -1);
    const auto action = random() % 6;
    const BodyPreset& preset = body_presets()[random() % body_presets().size()];
    if (action < 2 && suits(preset, editor.snapshot()->world.constants.law))
      place(editor, spec_of(editor), &preset, spec_of(editor).viewport.to_world(at));
    if (action == 2 || action == 3) delete_selection(editor);
    if (action == 4 && editor.selection().body()) nudge(editor, spec_of(editor), {1, -2});
    if (action == 5 && editor.selection().body()) paste(editor, spec_of(editor), copy_selection(editor), at);
    const Scene now = editor.document().scene();
    if (now != states.back()) states.push_back(now);
    const auto lists = [](const Body& body) {
      return std::ranges::find(kBodyLists, body.list_name()) - kBodyLists.begin();
    };
    ASSERT_TRUE(std::ranges::is_sorted(now.world.bodies, {}, lists));
  }
  ASSERT_GT(states.size(), 60);
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    editor.undo();
    ASSERT_EQ(editor.document().scene(), states[i]);
  }
}

TEST(Editor, AnySequenceOfEditsIsUndoneAndRedone) {
  Editor editor(cpu(), document_of(random_world(600, {1, 1, 0}, 0.01)));
  std::mt19937 random(3);
  std::vector<Scene> states{editor.document().scene()};
  for (int i = 0; i < 200; ++i) {
    const Point at(random() % 1200, random() % 800);
    editor.end_gesture();
    select_next(editor, random() % 2 == 0 ? 1 : -1);
    switch (random() % 6) {
      case 0:
        place(editor, spec_of(editor), static_cast<ChargePreset>(random() % 6),
              spec_of(editor).viewport.to_world(at));
        break;
      case 1:
        place(editor, spec_of(editor), static_cast<InstrumentKind>(random() % 10),
              spec_of(editor).viewport.to_world(at));
        break;
      case 2:
        delete_selection(editor);
        break;
      case 3:
        nudge(editor, spec_of(editor), {1, -2});
        break;
      case 4:
        paste(editor, spec_of(editor), copy_selection(editor), at);
        break;
      default:
        editor.edit("Set k", [](World& world) { world.constants.k *= 2; });
    }
    if (editor.document().scene() != states.back()) states.push_back(editor.document().scene());
  }
  ASSERT_GT(states.size(), 150U);
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    editor.undo();
    ASSERT_EQ(editor.document().scene(), states[i]);
  }
  EXPECT_FALSE(editor.document().edited());
  for (std::size_t i = 1; i < states.size(); ++i) {
    editor.redo();
    ASSERT_EQ(editor.document().scene(), states[i]);
  }
}

TEST(Editor, UndoingAnEditInMidRunBringsBackTheMomentAndTheOldStart) {
  Editor editor(cpu(), document_of(circular_orbit()));
  editor.simulation().step_once(0.5);
  while (editor.simulation().busy()) editor.simulation().update(0, 1);
  const World midway = editor.snapshot()->world;
  editor.edit("Flip", [](World& world) { world.charges.edit(0).q *= -1; });
  EXPECT_EQ(editor.snapshot()->time, 0);
  EXPECT_EQ(editor.document().scene().world.charges[1], midway.charges[1]);
  editor.undo();
  EXPECT_EQ(editor.snapshot()->time, 0.5);
  EXPECT_EQ(editor.snapshot()->world, midway);
  editor.rewind();
  EXPECT_EQ(editor.snapshot()->world, circular_orbit());
}

TEST(Editor, PutsAnElectronInBohrsOrbit) {
  Editor editor(
      cpu(), document_of(
                 world_of({{.q = kElementaryCharge, .mass = kProtonMass},
                           {.position = {5.29177e-11, 0, 0}, .q = -kElementaryCharge, .mass = kElectronMass}},
                          1e-15)));
  editor.select({{2}});
  put_in_orbit(editor);
  const World world = editor.snapshot()->world;
  EXPECT_NEAR(world.charges[1].velocity.y / (kSpeedOfLight / 137.036), 1 / std::sqrt(1 + 1 / 1836.15), 1e-6);
  EXPECT_NEAR(world.charges[1].velocity.y / world.charges[0].velocity.y, -1836.15, 0.01);
}

TEST(Editor, FitFindsChargesFlungFarAway) {
  Editor editor(cpu(), document_of(world_of({at(0, 0, 1), at(-3e6, 4e5, 1)})));
  const Viewport fitted{view_of_everything(editor.snapshot()->world, spec_of(editor)), 1200, 800};
  for (const Charge& charge : editor.snapshot()->world.charges)
    EXPECT_TRUE(fitted.shows(fitted.to_pixel(charge.position), -100));
}

TEST(Editor, OnlyADefaultViewMakesRoomForThePanel) {
  const std::string charges = R"("charges": [{"x": -1, "y": 0, "q": 1}, {"x": 1, "y": 0, "q": 1}])";
  const auto right_charge = [](const std::string& text, double panel) {
    Editor editor(cpu(), Document::from(parse_scene(text, "")));
    settle_view(editor, {900, 600}, {.panel = Rect{{panel, 0}, {900, 600}}});
    return Viewport{editor.view(), 900, 600}.to_pixel({1, 0}).x;
  };
  EXPECT_LT(right_charge("{" + charges + "}", 576), 536);
  EXPECT_DOUBLE_EQ(right_charge("{" + charges + "}", 800), 650);
  EXPECT_DOUBLE_EQ(right_charge(R"({"view": {"height": 3}, )" + charges + "}", 576), 650);
}

TEST(Editor, SnappingGivesRoundNumbers) {
  Editor editor(cpu(), {});
  editor.display().snap = true;
  EXPECT_EQ(snapped({0.31, -0.68}, spec_of(editor)), glm::dvec2(0.3, -0.7));
  for (const double height : {0.003, 0.07, 1.1, 2.0, 8.0, 12.0, 20.0, 40.0}) {
    editor.view().height = height;
    EXPECT_EQ(snapped({2 + height / 1000, -10}, spec_of(editor)), glm::dvec2(2, -10)) << height;
  }
}

TEST(Viewport, ZoomsAboutAPointFromKilometresToNuclei) {
  Viewport viewport{{{}, 1e4}, 1200, 800};
  const Point origin = viewport.to_pixel({0, 0});
  for (int notch = 0; notch < 190; ++notch) viewport.view = viewport.zoomed(origin, 1.25);
  EXPECT_LT(viewport.view.height, 1e-14);
  EXPECT_EQ(viewport.to_pixel({0, 0}), origin);
}

TEST(InputQueue, GivesEachQuickTapItsOwnFrames) {
  InputQueue queue;
  for (int tap = 0; tap < 10; ++tap)
    queue.push({{.type = Event::Type::button, .down = true}, {.type = Event::Type::button}});
  for (int frame = 0; frame < 20; ++frame) {
    const std::vector<Event> events = queue.take_frame();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].down, frame % 2 == 0);
  }
  EXPECT_TRUE(queue.empty());
}

TEST(Actions, NoKeyHasTwoMeanings) {
  std::vector<Chord> seen;
  for (const Action& action : all_actions()) {
    EXPECT_TRUE(action.menu.empty() || !action.help.empty()) << action.label;
    for (const Chord chord : action.keys) {
      EXPECT_EQ(std::ranges::count(seen, chord), 0) << chord.name();
      seen.push_back(chord);
    }
  }
}

}  // namespace
}  // namespace efield::test
