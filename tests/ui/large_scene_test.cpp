// What keeps large scenes quick. Work is counted, never timed.
#include <future>

#include "app/window/offscreen_context.hpp"
#include "physics/lines/neighbourhood.hpp"
#include "physics/playback/run.hpp"
#include "physics/speed_trials.hpp"
#include "render/export/vector_writers.hpp"
#include "render/picture_renderer.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/program.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"
#include "ui/scene_view.hpp"

namespace efield::test {
namespace {

std::size_t blocks_not_shared(const Snapshot& a, const Snapshot& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.field.points.blocks.size(); ++i)
    count += a.field.points.blocks[i] != b.field.points.blocks[i] ? 1 : 0;
  return count;
}

TEST(LargeScene, ADragAnEditAndAnUndoEachRedoOneBlock) {
  Editor editor({make_backend(BackendKind::cpu)},
                Document::from({{.world = random_world(100'000, {2, 2, 0}, 1e-4)}}));
  const SnapshotPtr before = editor.snapshot();
  Charge held = before->world.charges[77'777];
  held.position = {5, 5, 0};
  editor.drag({held});
  EXPECT_EQ(blocks_not_shared(*editor.snapshot(), *before), 1U);
  editor.finish_drag();
  editor.select({{held.id}});
  editor.edit_selected("Set", [](Charge& charge) { charge.q += 1; });
  EXPECT_EQ(blocks_not_shared(*editor.snapshot(), *before), 1U);
  EXPECT_NEAR(editor.snapshot()->charges.totals.net_charge() - before->charges.totals.net_charge(), 1, 1e-12);
  editor.undo();
  editor.undo();
  EXPECT_EQ(blocks_not_shared(*editor.snapshot(), *before), 1U);
  EXPECT_EQ(editor.snapshot()->world, before->world);
}

TEST(LargeScene, AFairSampleIsDrawnUntilTheViewHasRoomForAll) {
  const SnapshotPtr snapshot = make_snapshot(random_world(300'000, {1, 1, 0}, 1e-4));
  ChargesInView charges;
  charges.update(snapshot, {}, 1);
  EXPECT_EQ(charges.count(), 300'000U);
  EXPECT_EQ(charges.thinning(), 8U);
  double positive = 0;
  charges.for_each_drawn([&](const DrawnCharge& drawn) { positive += drawn.strength > 0 ? 1 : 0; });
  EXPECT_NEAR(static_cast<double>(charges.drawn_count()), 37'500, 1);
  EXPECT_NEAR(positive, 18'750, 3 * 8 * std::sqrt(300'000.0 / 64) / 2);  // three sigma of a coin for each run

  const Viewport near{{{}, 0.1}};
  charges.update(snapshot, near, 0.001);
  EXPECT_EQ(charges.thinning(), 1U);
  EXPECT_EQ(charges.drawn_count(), std::ranges::count_if(snapshot->world.charges, [&](const Charge& charge) {
              return near.shows(near.to_pixel(charge.position), 0.03);
            }));
}

TEST(LargeScene, ACloseViewGetsLinesThatFollowTheWholeField) {
  World points = random_world(20'000, {3, 3, 0}, 1e-3);
  points.add(at(2, 1, 3e-9));
  for (std::size_t i = 0; i < points.charges.size(); ++i) {
    if (points.charges[i].position.x > 1) points.charges.edit(i).q = 2e-10;  // a strong field from afar
  }
  const Viewport viewport{{{}, 0.15}};
  for (const World& world : {points, as_rods(points)}) {
    const SolvedWorld solved = solve_world(world);
    const auto around = neighbourhood_of(solved, viewport);
    ASSERT_TRUE(around);
    const FieldLines traced = trace_field_lines(solved, viewport, {});
    std::size_t in_view = 0;
    for (const FieldLine& line : traced.lines) {
      const glm::dvec2 point = line.points[line.points.size() / 2];
      if (line.points.size() < 3 || !viewport.shows(viewport.to_pixel(point))) continue;
      ++in_view;
      const Expected expected = reference_field(world, {point, 0});
      const glm::dvec2 field = glm::dvec2(probe(around->near, {point, 0}).field) + around->distant.at(point);
      EXPECT_LE(std::hypot(field.x - expected.ex, field.y - expected.ey), 1e-7 * expected.gross_e);
      const glm::dvec2 along =
          line.points[line.points.size() / 2 + 1] - line.points[line.points.size() / 2 - 1];
      EXPECT_GT(glm::dot(glm::normalize(along), glm::normalize(field)), 0.99);
      if (line.from) {
        EXPECT_LT(glm::distance(line.points[0], glm::dvec2(world.charges[*line.from].position)), 1.1e-3);
      }
    }
    EXPECT_GT(in_view, 20U);
  }
}

TEST(LargeScene, TestChargesDoNotSlowTheFieldOfAFew) {
  World world = random_world(10'000, {1, 1, 0}, 0.01);
  for (std::size_t i = 0; i < world.charges.size(); ++i) world.charges.edit(i).test = i != 9000;
  const SolvedWorld solved = solve_world(world);
  ASSERT_EQ(solved.field.points.size(), 1U);
  EXPECT_EQ(solved.charge_index(0), 9000U);
}

TEST(LargeScene, TheTimelineSharesPinnedCharges) {
  World world = random_world(200'000, {1, 1, 0}, 1e-4);
  for (std::size_t i = 1; i < world.charges.size(); ++i) world.charges.edit(i).fixed = true;
  Recording recording(32 << 20);
  SnapshotPtr snapshot = make_snapshot(world);
  for (int frame = 0; frame < 100; ++frame) {
    world.charges.edit(0).position.x = frame;
    recording.add(snapshot = make_snapshot(world, frame, *snapshot), {});
  }
  EXPECT_EQ(recording.nearest(37)->time, 37);
}

TEST(Latest, NeverWaitsAndSkipsToTheNewestKey) {
  std::promise<void> gate;
  std::vector<int> computed;
  Worker worker;
  Latest<int, int> latest;
  const auto ask = [&, opened = gate.get_future().share()](int key) {
    return latest.get(key, &worker, [&computed, opened, key](const std::stop_token& /*stop*/) {
      opened.wait();
      computed.push_back(key);
      return 10 * key;
    });
  };
  for (const int key : {1, 2, 3}) EXPECT_EQ(ask(key), std::nullopt);
  gate.set_value();
  EXPECT_TRUE(eventually([&] { return ask(4) == 40; }));
  EXPECT_EQ(computed, (std::vector{1, 4}));
}

using LargeScenes = OnEachBackend;

TEST_P(LargeScenes, HaveTheReferenceEnergyAndForces) {
  World points = random_world(4200, {1, 1, 1}, 1e-14);
  points.charges.edit(5).test = true;
  for (const World& world : {points, as_rods(points)}) {
    const auto interactions = all_interactions(solve_world(world), engine.make_force_solver().get());
    ASSERT_EQ(interactions.size(), world.charges.size());
    for (const std::size_t i : {0, 5, 511, 512, 2000, 4199}) {
      const Charge& charge = world.charges[i];
      const Expected expected = reference_field(world, charge.position, {}, i);
      EXPECT_LE(std::abs(interactions[i].potential_energy / charge.q - expected.v), 1e-14 * expected.gross_v);
      EXPECT_LE(std::abs(interactions[i].force.y / charge.q - expected.ey), 1e-14 * expected.gross_e);
    }
  }
}

TEST_P(LargeScenes, AreMeasuredAsTheyPlay) {
  const World world = random_world(4200, {1, 1, 1}, 0.05);
  const efield::Run::Outcome outcome =
      efield::Run(make_snapshot(world), engine).advance({1e-3, HUGE_VAL, {}, {}, true, true}, {});
  EXPECT_NEAR(outcome.start_energies.value_or(Energies{}).potential / reference_energy(world), 1, 1e-10);
}

TEST_P(LargeScenes, LookTheSameFromTheDeviceAsFromTheHost) {
  if (!on_cuda()) GTEST_SKIP() << "the CPU has no device";
  World world = random_world(70'000, {3, 1.8, 0}, 0.01);
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    world.charges.edit(i).fixed = i % 9 == 0;
    world.charges.edit(i).test = i % 4 == 3;
    world.charges.edit(i).velocity = {100, 0, 0};
  }
  world.motion.time_step = 2e-4;
  const SnapshotPtr moved = std::make_shared<const Snapshot>(
      efield::Run(make_snapshot(world), engine).advance({5e-4, HUGE_VAL}, {}).snapshot);
  ASSERT_TRUE(moved->field.on_device);
  const OffscreenContext context;
  const Font font;
  PictureRenderer renderer(font, engine);
  for (const double height : {4.0, 0.1}) {
    FigureSpec spec =
        figure_of({.world = world, .view = {{}, height}, .display = {{Layer::potential, Layer::charges}}},
                  1280, 720, renderer.evaluator());
    const Image at_start = renderer.paint(spec);
    spec.snapshot = moved;
    const Image from_device = renderer.paint(spec);
    const std::string svg = encode_svg(renderer.compose(spec), {}, "", font);
    spec.snapshot = on_host(moved);
    EXPECT_LT(share_different(from_device, renderer.paint(spec), 2), 1e-5);
    EXPECT_EQ(svg, encode_svg(renderer.compose(spec), {}, "", font));
    EXPECT_GT(share_different(from_device, at_start, 2), 0.1);
  }
}

TEST_P(LargeScenes, TheWindowCatchesUpWithTheExportedPicture) {
  Scene scene{.world = random_world(30'000, {3, 2, 0}, 1e-3),
              .display = {{Layer::potential, Layer::contours, Layer::arrows, Layer::charges}}};
  scene.instruments = {{InstrumentKind::probe, {0.5, 0.5}},
                       {.kind = InstrumentKind::gauss_sphere, .radius = 1}};
  const OffscreenContext context;
  const Font font;
  Editor editor(engine, Document::from({scene}));
  SceneView scene_view(font, engine);
  const auto settle = [&] {
    return eventually([&] {
      scene_view.begin_frame();
      scene_view.paint(editor, {640, 400}, {}, false);
      return !scene_view.working() && !scene_view.has_new_results();
    });
  };
  ASSERT_TRUE(settle());
  editor.view().centre.x += 0.7;
  editor.edit("Add", [](World& world) { world.add(at(0.4, 0.4, 1e-6)); });
  ASSERT_TRUE(settle());
  EXPECT_TRUE(scene_view.field().is_final());
  Figure figure(font);
  EXPECT_EQ(encode_svg(scene_view.drawing().list, {}, "", font),
            encode_svg(figure.draw(scene_view.spec(), *engine.backend->make_field_evaluator({})).list, {}, "",
                       font));
}

TEST_P(LargeScenes, BlockTrialPicksTheFastestShapeThatItTimed) {
  if (!on_cuda()) GTEST_SKIP() << "the CPU has no blocks";
  const BlockTrial trial = time_block_sizes(engine, 2000, [](double /*share*/) {});
  EXPECT_EQ(legal_tuning(*engine.backend, trial.best), trial.best);
  double chosen = 0, best = 0;
  for (const BlockCurve& curve : trial.field) {
    for (const auto& [block, rate] : curve.rates) {
      best = std::max(best, rate);
      if (block == trial.best.field_block && curve.pixels_per_thread == trial.best.pixels_per_thread)
        chosen = rate;
    }
  }
  EXPECT_GT(chosen, 0);
  EXPECT_EQ(chosen, best);
  EXPECT_EQ(std::ranges::max(trial.nbody.rates, {}, &std::pair<int, double>::second).first,
            trial.best.nbody_block);
}

EFIELD_ON_EACH_BACKEND(LargeScenes);

}  // namespace
}  // namespace efield::test
