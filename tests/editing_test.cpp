// The editing model, without a window.
#include <gtest/gtest.h>

#include <random>

#include "tests/support/worlds.hpp"
#include "ui/actions.hpp"
#include "ui/edit_commands.hpp"
#include "ui/input_queue.hpp"
#include "ui/picking.hpp"

namespace efield::test {
namespace {

Engine cpu() { return {make_backend(BackendKind::cpu)}; }

Document document_of(const World& world) { return Document::from({{.world = world}}); }

FigureSpec spec_of(Lab& lab) {
  return {lab.snapshot(), {lab.view(), 1200, 800}, {}, {}, "", lab.display(), lab.instruments()};
}

TEST(Lab, LinksAreCopiedWithBothEndsAndGoWithEither) {
  Lab lab(cpu(), document_of(world_of({pinned(at(0, 0, 0)), at(0, -1, 1e-9), at(2, 2, 1e-9)})));
  lab.select({{1, 2}});
  toggle_link(lab);
  const World world = lab.snapshot()->world;
  EXPECT_LT(glm::distance(swung(world, world.charges[1], {3, -4, 0}), {0.6, -0.8, 0}), 1e-15);
  EXPECT_EQ(swung(world, world.charges[2], {3, -4, 0}), glm::dvec3(3, -4, 0));
  paste(lab, spec_of(lab), copy_selection(lab), {});
  EXPECT_EQ(lab.snapshot()->world.links, (std::vector<Link>{{1, 2}, {4, 5}}));
  lab.select({{2}});
  delete_selection(lab);
  EXPECT_EQ(lab.snapshot()->world.links, (std::vector<Link>{{4, 5}}));
  lab.undo();
  EXPECT_EQ(lab.snapshot()->world.links.size(), 2);
}

TEST(Lab, FixturesAreEditedInAnyOrderAndUndone) {
  Lab lab(cpu(), document_of(as_rods(world_of({at(0, 0, 1e-9)}))));
  std::mt19937 random(5);
  std::vector<Scene> states{lab.document().scene()};
  for (int i = 0; i < 120; ++i) {
    const Point at(random() % 1200, random() % 800);
    lab.end_gesture();
    select_next(lab, random() % 2 == 0 ? 1 : -1);
    const auto action = random() % 6;
    if (action < 2) place(lab, spec_of(lab), static_cast<Piece>(random() % 6), at);
    if (action == 2 || action == 3) delete_selection(lab);
    if (action == 4 && lab.selection().fixture) nudge(lab, spec_of(lab), {1, -2});
    if (action == 5 && lab.selection().fixture) paste(lab, spec_of(lab), copy_selection(lab), at);
    const Scene now = lab.document().scene();
    if (now != states.back()) states.push_back(now);
    const auto lists = [](const Fixture& fixture) {
      return fixture.conducting ? 2 : (fixture.is_circle() ? 1 : 0);
    };
    ASSERT_TRUE(std::ranges::is_sorted(now.world.fixtures, {}, lists));
  }
  ASSERT_GT(states.size(), 60);
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    lab.undo();
    ASSERT_EQ(lab.document().scene(), states[i]);
  }
}

TEST(Lab, AnySequenceOfEditsIsUndoneAndRedone) {
  Lab lab(cpu(), document_of(random_world(600, {1, 1, 0}, 0.01)));
  std::mt19937 random(3);
  std::vector<Scene> states{lab.document().scene()};
  for (int i = 0; i < 200; ++i) {
    const Point at(random() % 1200, random() % 800);
    lab.end_gesture();
    select_next(lab, random() % 2 == 0 ? 1 : -1);
    switch (random() % 6) {
      case 0:
        place(lab, spec_of(lab), static_cast<Particle>(random() % 6), at);
        break;
      case 1:
        place(lab, spec_of(lab), static_cast<InstrumentKind>(random() % 10), at);
        break;
      case 2:
        delete_selection(lab);
        break;
      case 3:
        nudge(lab, spec_of(lab), {1, -2});
        break;
      case 4:
        paste(lab, spec_of(lab), copy_selection(lab), at);
        break;
      default:
        lab.edit("Set k", [](World& world) { world.constants.k *= 2; });
    }
    if (lab.document().scene() != states.back()) states.push_back(lab.document().scene());
  }
  ASSERT_GT(states.size(), 150U);
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    lab.undo();
    ASSERT_EQ(lab.document().scene(), states[i]);
  }
  EXPECT_FALSE(lab.document().edited());
  for (std::size_t i = 1; i < states.size(); ++i) {
    lab.redo();
    ASSERT_EQ(lab.document().scene(), states[i]);
  }
}

TEST(Lab, UndoingAnEditInMidRunBringsBackTheMomentAndTheOldStart) {
  Lab lab(cpu(), document_of(circular_orbit()));
  lab.simulation().step_once(0.5);
  while (lab.simulation().busy()) lab.simulation().update(0, 1);
  const World midway = lab.snapshot()->world;
  lab.edit("Flip", [](World& world) { world.charges.edit(0).q *= -1; });
  EXPECT_EQ(lab.snapshot()->time, 0);
  EXPECT_EQ(lab.document().scene().world.charges[1], midway.charges[1]);
  lab.undo();
  EXPECT_EQ(lab.snapshot()->time, 0.5);
  EXPECT_EQ(lab.snapshot()->world, midway);
  lab.rewind();
  EXPECT_EQ(lab.snapshot()->world, circular_orbit());
}

TEST(Lab, PutsAnElectronInBohrsOrbit) {
  Lab lab(cpu(), document_of(world_of(
                     {{.q = kElementaryCharge, .mass = kProtonMass},
                      {.position = {5.29177e-11, 0, 0}, .q = -kElementaryCharge, .mass = kElectronMass}},
                     1e-15)));
  lab.select({{2}});
  put_in_orbit(lab);
  const World world = lab.snapshot()->world;
  EXPECT_NEAR(world.charges[1].velocity.y / (kSpeedOfLight / 137.036), 1 / std::sqrt(1 + 1 / 1836.15), 1e-6);
  EXPECT_NEAR(world.charges[1].velocity.y / world.charges[0].velocity.y, -1836.15, 0.01);
}

TEST(Lab, FitFindsChargesFlungFarAway) {
  Lab lab(cpu(), document_of(world_of({at(0, 0, 1), at(-3e6, 4e5, 1)})));
  const Viewport fitted{view_of_everything(lab.snapshot()->world, spec_of(lab)), 1200, 800};
  for (const Charge& charge : lab.snapshot()->world.charges)
    EXPECT_TRUE(fitted.shows(fitted.to_pixel(charge.position), -100));
}

TEST(Lab, OnlyADefaultViewMakesRoomForThePanel) {
  const std::string charges = R"("charges": [{"x": -1, "y": 0, "q": 1}, {"x": 1, "y": 0, "q": 1}])";
  const auto right_charge = [](const std::string& text, double panel) {
    Lab lab(cpu(), Document::from(parse_scene(text, "")));
    settle_default_view(lab, {900, 600}, {.panel = Rect{{panel, 0}, {900, 600}}});
    return Viewport{lab.view(), 900, 600}.to_pixel({1, 0}).x;
  };
  EXPECT_LT(right_charge("{" + charges + "}", 576), 536);
  EXPECT_DOUBLE_EQ(right_charge("{" + charges + "}", 800), 650);
  EXPECT_DOUBLE_EQ(right_charge(R"({"view": {"height": 3}, )" + charges + "}", 576), 650);
}

TEST(Lab, SnappingGivesRoundNumbers) {
  Lab lab(cpu(), {});
  lab.display().snap = true;
  EXPECT_EQ(snapped({0.31, -0.68}, spec_of(lab)), glm::dvec2(0.3, -0.7));
  for (const double height : {0.003, 0.07, 1.1, 2.0, 8.0, 12.0, 20.0, 40.0}) {
    lab.view().height = height;
    EXPECT_EQ(snapped({2 + height / 1000, -10}, spec_of(lab)), glm::dvec2(2, -10)) << height;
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
