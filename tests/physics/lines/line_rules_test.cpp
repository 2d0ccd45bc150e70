// The textbook's rules for field lines, on hundreds of seeded random scenes.
#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>

#include "kernels/field/cpu/exact_field.hpp"
#include "physics/lines/field_lines.hpp"
#include "scene/io/json/scene_file.hpp"
#include "tests/support/random_scenes.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

const Viewport kWholeScene{{{}, 6}};

class LineRules : public testing::TestWithParam<ForceLaw> {
 protected:
  /// Calls `check` with a maker for each seed. A failure names the seed.
  template <class Check>
  static void for_seeds(unsigned count, const Check& check) {
    for (unsigned seed = 0; seed < count; ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      SceneMaker maker(seed);
      check(maker);
    }
  }
};

std::string text_of(const World& world, const Viewport& viewport = kWholeScene) {
  std::string text;
  write_scene({.world = world, .view = viewport.view}, [&](std::string_view piece) { text += piece; });
  return text;
}

/// Whether a line may end here, judged from the scene alone.
bool is_proper_end(const SolvedWorld& solved, const Viewport& viewport, glm::dvec2 end, LineEnd claimed) {
  const glm::dvec3 point(end, 0);
  if (!viewport.shows(viewport.to_pixel(end))) return true;
  if (claimed == LineEnd::null_point) {
    const ExactField there = exact_field(solved.field, plain(point));
    return std::hypot(there.sample.field.x, there.sample.field.y) <= 1e-4 * there.gross_field;
  }
  const auto on_charge = [&](const Charge& charge) { return glm::distance(point, charge.position) < 0.0106; };
  const auto on_body = [&](const Body& body) { return glm::length(body.shape.offset_to(point)) < 1e-3; };
  return std::ranges::any_of(solved.world.charges, on_charge) ||
         std::ranges::any_of(solved.world.bodies, on_body);
}

long lines_on(const FieldLines& traced, std::optional<std::size_t> charge) {
  return std::ranges::count(traced.lines, charge, &FieldLine::from) +
         std::ranges::count(traced.lines, charge, &FieldLine::to);
}

/// The lines that leave a body, less those that reach it.
long net_lines_from(const FieldLines& traced, const Body& body) {
  long net = 0;
  const auto touches = [&](glm::dvec2 end) {
    return glm::length(body.shape.offset_to({end, 0})) < 1e-3 ? 1 : 0;
  };
  for (const FieldLine& line : traced.lines)
    net += touches(line.points.front()) - touches(line.points.back());
  return net;
}

double distance_to_lines(const FieldLines& traced, glm::dvec2 point) {
  double least = HUGE_VAL;
  for (const FieldLine& line : traced.lines) {
    for (std::size_t i = 1; i < line.points.size(); ++i)
      least = std::min(least, glm::distance(point, Side{line.points[i - 1], line.points[i]}.nearest(point)));
  }
  return least;
}

/// How far the lines within the scene are from their images under a map of the plane.
template <class Map>
double asymmetry(const FieldLines& traced, const Map& map) {
  double worst = 0;
  for (const FieldLine& line : traced.lines) {
    for (std::size_t i = 0; i < line.points.size(); i += 9) {
      if (glm::length(line.points[i]) < 3)
        worst = std::max(worst, distance_to_lines(traced, map(line.points[i])));
    }
  }
  return worst;
}

TEST_P(LineRules, EveryLineEndsAndEveryViewHasLines) {
  for_seeds(120, [](SceneMaker& maker) {
    const SolvedWorld solved = solve_world(maker.world(GetParam(), 3));
    const Viewport viewport{{{maker.place(), 0}, std::pow(10.0, maker.between(-1.5, 1.5))}};
    const FieldLines traced = trace_field_lines(solved, viewport, {});
    int in_view = 0;
    for (const FieldLine& line : traced.lines) {
      ASSERT_TRUE(is_proper_end(solved, viewport, line.points.front(), line.start) &&
                  is_proper_end(solved, viewport, line.points.back(), line.end))
          << text_of(solved.world, viewport);
      EXPECT_LT(line.points.size(), 2000);
      const auto is_shown = [&](glm::dvec2 from, glm::dvec2 to) {
        return viewport.shows(viewport.to_pixel(Side{from, to}.nearest(viewport.view.centre)));
      };
      in_view += std::ranges::adjacent_find(line.points, is_shown) != line.points.end() ? 1 : 0;
    }
    if (!solved.boundary.shielded_potential(viewport.view.centre)) {
      EXPECT_GE(in_view, 8) << text_of(solved.world, viewport);
    }
  });
}

TEST_P(LineRules, ChargesGetLinesInProportionAndNeutralConductorsPassThemOn) {
  for_seeds(150, [](SceneMaker& maker) {
    const World world = maker.world(GetParam(), 3);
    const FieldLines traced = trace_field_lines(solve_world(world), kWholeScene, {});
    // Only the largest may be off by more than its own rounding, where the others' add up and none can leave.
    int beyond_rounding = 0;
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      const double error = std::abs(static_cast<double>(lines_on(traced, i)) -
                                    std::abs(world.charges[i].q) / traced.charge_per_line);
      EXPECT_LE(error, 1.5) << "charge " << i << text_of(world);
      beyond_rounding += error > 0.501 ? 1 : 0;
    }
    EXPECT_LE(beyond_rounding, 1) << text_of(world);
    for (const Body& body : world.bodies) {
      if (body.is_conductor() && body.q == 0 && !body.potential) {
        EXPECT_EQ(net_lines_from(traced, body), 0) << text_of(world);
      }
    }
  });
}

TEST_P(LineRules, FlippingEverySignOnlyReversesThem) {
  for_seeds(50, [](SceneMaker& maker) {
    const World world = maker.world(GetParam(), 2);
    const FieldLines one = trace_field_lines(solve_world(world), kWholeScene, {});
    const FieldLines other = trace_field_lines(solve_world(with_signs_flipped(world)), kWholeScene, {});
    ASSERT_EQ(one.lines.size(), other.lines.size()) << text_of(world);
    for (std::size_t i = 0; i < one.lines.size(); ++i) {
      EXPECT_EQ(one.lines[i].from, other.lines[i].to);
      ASSERT_TRUE(std::ranges::equal(one.lines[i].points, std::views::reverse(other.lines[i].points)))
          << text_of(world);
    }
  });
}

// A hundredth of a metre is two pixels.
TEST_P(LineRules, AMirrorAtAnyAngleLeavesThemAsTheyAre) {
  for_seeds(200, [](SceneMaker& maker) {
    const glm::dvec2 axis = maker.direction();
    const auto mirrored = [&](glm::dvec2 point) { return 2 * glm::dot(point, axis) * axis - point; };
    const double twin = maker.below(3) == 0 ? -1 : 1;
    World world;
    do {
      world = world_of({});
      world.constants.law = GetParam();
      for (int pairs = 1 + maker.below(2); pairs > 0; --pairs) {
        const Charge charge{.position = {maker.place(), 0}, .q = maker.charge()};
        world.add(charge);
        world.add({.position = {mirrored(charge.position), 0}, .q = twin * charge.q});
      }
      if (twin > 0 && maker.below(2) == 0)
        world.add({.position = {maker.between(-2, 2) * axis, 0}, .q = maker.charge()});
      if (maker.below(3) == 0) world.add_body(ball(maker.between(-2, 2) * axis, maker.between(0.3, 0.8)));
    } while (!SceneMaker::has_room(world));
    const FieldLines traced = trace_field_lines(solve_world(world), kWholeScene, {});
    EXPECT_LT(asymmetry(traced, mirrored), 0.01) << text_of(world);
    EXPECT_EQ(lines_on(traced, 0), lines_on(traced, 1)) << text_of(world);
  });
}

TEST_P(LineRules, ATurnThatKeepsTheSceneKeepsThem) {
  for_seeds(40, [](SceneMaker& maker) {
    const int order = 2 + maker.below(5);
    World world;
    do {
      world = world_of({});
      world.constants.law = GetParam();
      for (int rings = 1 + maker.below(2); rings > 0; --rings) {
        const double radius = maker.between(0.5, 2), start = maker.between(0, 1), q = maker.charge();
        for (int i = 0; i < order; ++i)
          world.add({.position = around({0, 0}, radius, start + 1.0 * i / order), .q = q});
      }
    } while (!SceneMaker::has_room(world));
    const auto turned = [&](glm::dvec2 point) {
      return glm::dvec2(
          around({0, 0}, glm::length(point), std::atan2(point.y, point.x) / (2 * pi) + 1.0 / order));
    };
    EXPECT_LT(asymmetry(trace_field_lines(solve_world(world), kWholeScene, {}), turned), 0.01)
        << text_of(world);
  });
}

TEST_P(LineRules, OnAPairNoGapIsUnderAThirdOfTheMean) {
  for_seeds(150, [](SceneMaker& maker) {
    const glm::dvec2 arm = maker.between(0.2, 2) * maker.direction();
    World world = world_of(
        {at(arm.x, arm.y, maker.charge()), at(-arm.x, -arm.y, maker.charge() * (1 + maker.below(4)))});
    world.constants.law = GetParam();
    const FieldLines traced =
        trace_field_lines(solve_world(world), kWholeScene,
                          maker.below(2) == 0 ? std::optional(8 + maker.below(50)) : std::nullopt);
    for (std::size_t i = 0; i < 2; ++i) {
      std::vector<double> angles;
      for (const FieldLine& line : traced.lines) {
        if (line.from != i && line.to != i) continue;
        const glm::dvec2 out = (line.from == i ? line.points.front() : line.points.back()) -
                               glm::dvec2(world.charges[i].position);
        angles.push_back(std::atan2(out.y, out.x));
      }
      EXPECT_NEAR(static_cast<double>(angles.size()), std::abs(world.charges[i].q) / traced.charge_per_line,
                  0.501)
          << text_of(world);
      if (angles.empty()) continue;
      std::ranges::sort(angles);
      angles.push_back(angles[0] + 2 * pi);
      for (std::size_t k = 1; k < angles.size(); ++k)
        ASSERT_GT((angles[k] - angles[k - 1]) * static_cast<double>(angles.size() - 1), 2 * pi / 3)
            << text_of(world);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Laws, LineRules, testing::Values(ForceLaw::point, ForceLaw::line),
                         [](const auto& law) { return law.param == ForceLaw::line ? "line" : "point"; });

}  // namespace
}  // namespace efield::test
