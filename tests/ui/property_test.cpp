// What must hold for any scene, tried on scenes drawn from a range of seeds.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "physics/measure/probe.hpp"
#include "scene/io/formats.hpp"
#include "tests/support/worlds.hpp"
#include "ui/editor/edit_commands.hpp"

namespace efield::test {
namespace {

constexpr unsigned kSeeds = 40;

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool flip() { return below(2) == 0; }
  /// From -1 to 1.
  double unit() { return static_cast<double>(random_() >> 11) * 0x1p-52 - 1; }
  /// From nuclei to planets.
  double size() { return std::pow(10.0, -4 + 11 * unit()); }
  glm::dvec3 point(double scale) { return scale * glm::dvec3{unit(), unit(), flip() ? unit() : 0}; }
  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  std::string text() {
    std::string all;
    for (int i = below(5); i > 0; --i)
      all += one_of({"q", "=", "+", "'", "\"", ",", ";", "\t", "\n", "\r", " ", "\\", "//", "/*", "µ", "電",
                     "1,5", "# "});
    return all;
  }

  World world(double scale) {
    World made;
    made.constants = {size(), 1 + size(), scale * 0.02, flip() ? ForceLaw::point : ForceLaw::line};
    const double q = size();
    for (int i = 2 + below(30); i > 0; --i)
      made.add(
          {0, flip(), below(8) == 0, false, {}, point(scale), point(size()), q * unit(), size(), text()});
    return made;
  }

 private:
  std::mt19937_64 random_;
};

template <class Check>
void for_each_seed(const Check& check) {
  for (unsigned seed = 0; seed < kSeeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Dice dice(seed);
    check(dice);
  }
}

TEST(Property, TheFieldOfAWholeIsTheSumOfItsParts) {
  for_each_seed([](Dice& dice) {
    const double scale = dice.size();
    const World whole = dice.world(scale);
    const glm::dvec3 point =
        dice.flip() ? dice.point(scale) : whole.charges[0].position + dice.point(0.01 * scale);
    Reading sum;
    double potential_size = 0, field_size = 0;
    for (const Charge& charge : whole.charges) {
      World part;
      part.constants = whole.constants;
      part.add(charge);
      const Reading reading = probe(solve_world(part), point);
      sum.potential += reading.potential, sum.field += reading.field;
      potential_size += std::abs(reading.potential), field_size += glm::length(reading.field);
    }
    const Reading reading = probe(solve_world(whole), point);
    ASSERT_GT(field_size, 0);
    EXPECT_NEAR(reading.potential, sum.potential, 1e-13 * potential_size);
    EXPECT_LT(glm::distance(reading.field, sum.field), 1e-13 * field_size);
  });
}

TEST(Property, ASceneComesBackFromItsFileAndItsChargesFromTheirTable) {
  for_each_seed([](Dice& dice) {
    Scene scene{dice.text(), dice.text(), dice.world(dice.size()), {dice.point(dice.size()), dice.size()}};
    scene.world.motion.damping = dice.size();
    if (dice.flip()) scene.world.motion.time_step = dice.size();
    if (dice.flip()) scene.display.playback_speed = dice.size();
    scene.display.layers.set(static_cast<Layer>(dice.below(kLayerNames.size())), dice.flip());
    scene.instruments = {{InstrumentKind::ruler, dice.point(dice.size()), dice.point(dice.size())}};
    std::string json, csv;
    write_scene(scene, [&](std::string_view part) { json += part; });
    write_charges_as_csv(scene.world, [&](std::string_view part) { csv += part; });
    EXPECT_EQ(parse_file(json, "a.json").scene, scene) << json;
    const World table = parse_file(csv, "a.csv").scene.world;
    EXPECT_EQ(table.charges, scene.world.charges) << csv;
    EXPECT_EQ(table.constants.law, scene.world.constants.law);
  });
}

TEST(Property, ATableReadsAlikeInAnyDialect) {
  for_each_seed([](Dice& dice) {
    const std::string separator = dice.one_of({",", ";", "\t"}), mark = dice.one_of({".", ","});
    const std::string quote = mark == separator || dice.flip() ? "\"" : "",
                      minus = dice.one_of({"-", "\u2212"});
    const int first = dice.below(3);
    std::string text = dice.one_of({"", "\uFEFF", "A title\n", "Lab 2; part 1, \"b\r\n\r\n"});
    const auto add_row = [&](std::array<std::string, 3> cells) {
      std::ranges::rotate(cells, cells.begin() + first);
      text += fmt::format("{0}{1}{0}{2}", quote, fmt::join(cells, quote + separator + quote),
                          dice.one_of({"\n", "\r\n", "\r", "\n\n"}));
    };
    const auto written = [&](int hundredths) {
      return fmt::format("{}{}{}{:02}", hundredths < 0 ? minus : "", std::abs(hundredths) / 100, mark,
                         std::abs(hundredths) % 100);
    };
    add_row({dice.one_of({"x (cm)", "X [cm]", "x/cm"}), dice.one_of({"y", "Y"}),
             dice.one_of({"q (nC)", "Charge [nC]"})});
    World expected;
    for (int row = 0; row < 20; ++row) {
      const int x = dice.below(400'000) - 200'000, y = dice.below(2000) - 1000, q = dice.below(2000) - 1000;
      add_row({written(x), written(y) + " mm", written(q)});
      expected.add(at(x / 1e4, y / 1e5, q / 1e11));
    }
    EXPECT_EQ(parse_file(text, "a.csv").scene.world.charges, expected.charges) << text;
  });
}

// Without walls, as a bounce is reversible only to the order of the step.
TEST(Property, FreeMotionRunsBackToItsStart) {
  const Engine engine{make_backend(BackendKind::cpu)};
  const auto advanced = [&](const World& world, double time) {
    Integrator integrator(world, engine);
    integrator.advance_to(time, HUGE_VAL);
    integrator.land_on(time);
    return integrator.world_at(time);
  };
  for_each_seed([&](Dice& dice) {
    World start;
    start.constants = {.radius = 0.1, .law = dice.flip() ? ForceLaw::point : ForceLaw::line};
    start.motion.time_step = 0x1p-10;
    for (int i = 2 + dice.below(12); i > 0; --i)
      start.add({0,
                 i > 1 && dice.below(4) == 0,
                 dice.below(8) == 0,
                 false,
                 {},
                 dice.point(1),
                 dice.point(2),
                 3e-7 * dice.unit()});
    const World middle = advanced(start, 0.25), back = advanced(middle, -0.25);
    EXPECT_NE(middle.charges, start.charges);
    for (std::size_t i = 0; i < start.charges.size(); ++i) {
      EXPECT_LT(glm::distance(back.charges[i].position, start.charges[i].position), 1e-9);
      EXPECT_LT(glm::distance(back.charges[i].velocity, start.charges[i].velocity), 1e-8);
    }
  });
}

void edit_at_random(Editor& editor, Dice& dice) {
  const FigureSpec spec{editor.snapshot(), {editor.view(), 1200, 800}, {}, {}, "",
                        editor.display(),  editor.instruments()};
  const Point at{dice.below(1200), dice.below(800)};
  editor.end_gesture();
  dice.below(6) == 0 ? select_all(editor) : select_next(editor, dice.flip() ? 1 : -1);
  const std::array<std::function<void()>, 7> edits{
      [&] { place(editor, spec, static_cast<ChargePreset>(dice.below(6)), spec.viewport.to_world(at)); },
      [&] {
        place(editor, spec, static_cast<InstrumentKind>(dice.below(kInstrumentNames.size())),
              spec.viewport.to_world(at));
      },
      [&] { delete_selection(editor); },
      [&] { editor.selection().empty() ? select_all(editor) : nudge(editor, spec, {1, -2}); },
      [&] { paste(editor, spec, R"({"charges": [{"x": 0, "y": 0, "q": 1e-9}]})", at); },
      [&] { editor.edit_selected("Flip", [](Charge& charge) { charge.q = -charge.q; }); },
      [&] { editor.edit_markup("Title", [&](Markup& notes) { notes.title = dice.text(); }); }};
  edits[dice.below(edits.size())]();
}

// The model is a list of every state and a place in it.
TEST(Property, EditsUndoAndRedoInAnyOrderFollowTheirHistory) {
  for_each_seed([](Dice& dice) {
    Editor editor({make_backend(BackendKind::cpu)},
                  Document::from({{.world = random_world(5, {1, 1, 0}, 0.01)}}));
    std::vector<Scene> states{editor.document().scene()};
    std::size_t now = 0;
    for (int step = 0; step < 150; ++step) {
      if (const int choice = dice.below(10); choice < 3) {
        editor.undo();
        now -= now > 0 ? 1 : 0;
      } else if (choice < 5) {
        editor.redo();
        now += now + 1 < states.size() ? 1 : 0;
      } else if (edit_at_random(editor, dice); editor.document().scene() != states[now]) {
        states.resize(++now);
        states.push_back(editor.document().scene());
      }
      ASSERT_EQ(editor.document().scene(), states[now]) << "step " << step;
    }
    EXPECT_GT(states.size(), 5U);
  });
}

}  // namespace
}  // namespace efield::test
