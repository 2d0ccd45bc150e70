#include "physics/lines/field_lines.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/bodies.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {
namespace {

std::vector<FieldLine> lines_of(const World& world, std::optional<int> count, double height = 6) {
  return trace_field_lines(solve_world(world), {{{}, height}}, count).lines;
}

auto count_from(const std::vector<FieldLine>& lines, std::optional<std::size_t> charge) {
  return std::ranges::count(lines, charge, &FieldLine::from);
}

TEST(FieldLines, KeepTheAxialInvariant) {
  for (const double scale : {1e-14, 1.0, 1e3}) {
    for (const auto& q : {std::array{1.0, -1.0, 0.0},
                          {2.0, -1.0, 0.0},
                          {1.0, 1.0, 0.0},
                          {1.0, -2.0, 1.0},
                          {-3.0, 1.0, -0.5}}) {
      const World world = world_of(
          {at(-scale, 0, q[0] * 1e-9), at(0, 0, q[1] * 1e-9), at(1.5 * scale, 0, q[2] * 1e-9)}, 0.01 * scale);
      const auto invariant = [&](glm::dvec2 point) {
        double sum = 0;
        for (const Charge& charge : world.charges)
          sum += charge.q * glm::normalize(point - glm::dvec2(charge.position)).x;
        return sum;
      };
      const auto lines = lines_of(world, 17, 6 * scale);
      ASSERT_GE(lines.size(), 17U);
      for (const FieldLine& line : lines) {
        EXPECT_NE(line.end, LineEnd::unfinished);
        for (const glm::dvec2 point : line.points) {
          ASSERT_NEAR(invariant(point), invariant(line.points[0]),
                      1e-3 * 1e-9 * (std::abs(q[0]) + std::abs(q[1]) + std::abs(q[2])));
        }
      }
    }
  }
}

TEST(FieldLines, LeaveAPositiveChargeInProportionToQ) {
  const auto lines =
      lines_of(world_of({at(0, 0, 3e-9), at(1, 1, 1e-9), at(-1, 1, 2e-9), at(0, -1, -4e-9)}), 24);
  EXPECT_EQ(count_from(lines, 0), 18);
  EXPECT_EQ(count_from(lines, 1), 6);
  EXPECT_EQ(count_from(lines, 2), 12);
  EXPECT_EQ(count_from(lines, 3), 0);
}

TEST(FieldLines, RunAlongTheField) {
  const World world = random_world(6, {2, 2, 0}, 0.01);
  for (const FieldLine& line : lines_of(world, 12)) {
    for (std::size_t i = 1; i + 8 < line.points.size(); ++i) {
      const Expected e = reference_field(world, glm::dvec3(0.5 * (line.points[i - 1] + line.points[i]), 0));
      const glm::dvec2 along = glm::normalize(line.points[i] - line.points[i - 1]);
      ASSERT_GT((along.x * e.ex + along.y * e.ey) / std::hypot(e.ex, e.ey), 0.99);
    }
  }
}

TEST(FieldLines, OfADipoleAllComeBackEvenFromOutOfView) {
  const auto lines = lines_of(world_of({at(-0.5, 0.2, 1e-9), at(0.5, -0.1, -1e-9)}), 24, 2);
  ASSERT_EQ(lines.size(), 24U);
  for (const FieldLine& line : lines) EXPECT_EQ(line.to, 1U);
}

TEST(FieldLines, HalfOfThemEndOnAChargeOfHalfTheSize) {
  const auto lines = lines_of(world_of({at(0, 0, 2e-9), at(2, 0, -1e-9)}), 16);
  EXPECT_EQ(std::ranges::count(lines, std::optional<std::size_t>(1), &FieldLine::to), 8);
  EXPECT_EQ(std::ranges::count(lines, LineEnd::far_away, &FieldLine::end), 8);
}

TEST(FieldLines, ReachANegativeChargeFromFarAway) {
  const auto lone = lines_of(world_of({at(0, 0, -1e-9)}), 12);
  ASSERT_EQ(lone.size(), 12U);
  for (const FieldLine& line : lone) {
    EXPECT_EQ(line.to, 0U);
    EXPECT_GT(glm::length(line.points.front()), 6);
    EXPECT_LT(glm::length(line.points.back()), 0.011);
  }
  EXPECT_EQ(count_from(lines_of(world_of({at(0, 0, 1e-9), at(2, 0, -2e-9)}), 16), std::nullopt), 8);
}

TEST(FieldLines, StopAtTheCentreOfFourLikeCharges) {
  int stopped = 0;
  for (const FieldLine& line :
       lines_of(world_of({at(1, 1, 1e-9), at(-1, 1, 1e-9), at(1, -1, 1e-9), at(-1, -1, 1e-9)}), 24)) {
    EXPECT_EQ(line.to, std::nullopt);
    if (line.end == LineEnd::far_away) continue;
    ++stopped;
    EXPECT_EQ(line.end, LineEnd::null_point);
    EXPECT_LT(glm::length(line.points.back()), 1e-3);
  }
  EXPECT_GE(stopped, 8);
}

TEST(FieldLines, AreAbsentWhereChargesCancelOrAreOnlyTests) {
  EXPECT_TRUE(lines_of({}, 12).empty());
  EXPECT_TRUE(lines_of(world_of({at(1, 1, 1e-9), at(1, 1, -1e-9)}), 12).empty());
  EXPECT_TRUE(lines_of(world_of({{.test = true, .q = 1e-9}}), 12).empty());
}

TEST(FieldLines, MoveSmoothlyDuringADrag) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    std::vector<std::pair<std::size_t, glm::dvec2>> before, now;
    int jumps = 0;
    for (int frame = 0; frame < 60; ++frame, before = std::exchange(now, {})) {
      World world = world_of({at(-1, 0, 1e-9), at(1, 0, -1e-9), at(0.01 * frame - 0.3, 1, 1e-9)});
      world.constants.law = law;
      for (const FieldLine& line : lines_of(world, {})) {
        if (line.from)
          now.emplace_back(*line.from,
                           glm::normalize(line.points[0] - glm::dvec2(world.charges[*line.from].position)));
      }
      ASSERT_EQ(now.size(), 48);
      const auto stays = [&](const auto& old) {
        return std::ranges::any_of(now, [&](const auto& line) {
          return line.first == old.first && glm::distance(line.second, old.second) < 0.03;
        });
      };
      jumps += std::ranges::all_of(before, stays) ? 0 : 1;
    }
    // No rule that keeps every symmetry can be slow everywhere, so now and then the lines slide by half a
    // spacing.
    EXPECT_LE(jumps, 3);
  }
}

TEST(FieldLines, OfUnequalChargesAreInProportionOnBoth) {
  const auto lines = lines_of(world_of({at(-1, 0, 2e-5), at(1, 0, -3e-5)}), {});
  EXPECT_EQ(count_from(lines, 0), 16);
  EXPECT_EQ(std::ranges::count(lines, std::optional<std::size_t>(1), &FieldLine::to), 24);
}

TEST(FieldLines, StopAtTheCentreOfARingInAnyView) {
  const SolvedWorld solved = solve_world(with(world_of({}), {ring({0, 0}, 1, 1e-9)}));
  for (const double height : {1e-3, 0.5, 3.0, 3.3, 100.0}) {
    int stopped = 0;
    for (const FieldLine& line : trace_field_lines(solved, {{{}, height}}, {}).lines) {
      EXPECT_LT(line.points.size(), 300);
      if (line.end == LineEnd::far_away) continue;
      ++stopped;
      EXPECT_EQ(line.end, LineEnd::null_point);
      EXPECT_LT(glm::length(line.points.back()), 1e-5 * height);
    }
    EXPECT_GE(stopped, 8) << height;
  }
}

TEST(FieldLines, FollowTheValleyBetweenLikeRodsToItsNull) {
  const World rods =
      with(world_of({}), {segment({-2, 0.1}, {2, 0.1}, 1e-9), segment({-2, -0.1}, {2, -0.1}, 1e-9)});
  const auto lines = lines_of(rods, 24);
  EXPECT_EQ(lines.size(), 48);
  for (const FieldLine& line : lines) EXPECT_LT(line.points.size(), 600);
}

TEST(FieldLines, AChargeCloseToABallLeavesAFarOneItsOwn) {
  for (const double x : {1.02, 1.05, 1.5}) {
    const auto lines = lines_of(with(world_of({at(x, 0, 1e-9), at(-2, 1, 1e-9)}), {ball({0, 0}, 1)}), {});
    EXPECT_EQ(count_from(lines, 0), 24);
    EXPECT_EQ(count_from(lines, 1), 24);
  }
}

TEST(FieldLines, OfACapacitorAreSymmetricAndUnmovedByAProton) {
  const std::initializer_list<Body> plates{held(segment({-2, 0.5}, {2, 0.5}, 0), 6),
                                           held(segment({-2, -0.5}, {2, -0.5}, 0), -6)};
  for (const World& charges : {world_of({}), world_of({at(0.3, 0.1, kElementaryCharge)})}) {
    std::vector<double> starts;
    for (const FieldLine& line : lines_of(as_rods(with(charges, plates)), {})) {
      EXPECT_NEAR(line.points.front().x, line.points.back().x, 1e-3);
      starts.push_back(line.points.front().x);
    }
    ASSERT_EQ(starts.size(), 24);
    std::ranges::sort(starts);
    for (std::size_t i = 0; i < starts.size(); ++i)
      EXPECT_NEAR(starts[i], -starts[starts.size() - 1 - i], 1e-3);
  }
}

TEST(FieldLines, PassThroughASheetOfTheirOwnSign) {
  const World sheets =
      as_rods(with(world_of({}), {segment({-2, 0.2}, {2, 0.2}, 3e-9), segment({-2, -0.2}, {2, -0.2}, 1e-9)}));
  const auto lines = lines_of(sheets, 24);
  EXPECT_EQ(lines.size(), 32);
  for (const FieldLine& line : lines) EXPECT_EQ(line.end, LineEnd::far_away);
}

TEST(FieldLines, LeaveALongSheetAndAHugeBallEvenly) {
  for (const World& world : {as_rods(with(world_of({}), {segment({-100, 0}, {100, 0}, 2e-7)})),
                             as_rods(with(world_of({}), {ball({0, -1e4}, 1e4, 1e-6)})),
                             with(world_of({}), {ball({0, -1e4}, 1e4, 1e-6)})}) {
    std::vector<double> starts;
    for (const FieldLine& line : lines_of(world, {}, 4)) {
      if (std::abs(line.points[0].x) > 3.5 || line.points[1].y < line.points[0].y) continue;
      EXPECT_NEAR(line.points[0].y, 0, 1e-3);
      starts.push_back(line.points[0].x);
    }
    ASSERT_GE(starts.size(), 10);
    std::ranges::sort(starts);
    for (std::size_t i = 2; i < starts.size(); ++i)
      EXPECT_NEAR((starts[i] - starts[i - 1]) / (starts[1] - starts[0]), 1, 0.02);
  }
}

TEST(FieldLines, AreThinnedInAHugeScene) {
  const World world = random_world(10'000, {3, 3, 0}, 1e-3);
  const FieldLines traced = trace_field_lines(solve_world(world), {{{}, 6}}, {});
  EXPECT_TRUE(traced.thinned);
  EXPECT_GT(traced.lines.size(), 0U);
  EXPECT_LT(traced.lines.size(), 50U);
}

TEST(FieldLines, StillCrossAViewBetweenThinnedCharges) {
  World world;
  for (int i = 0; i < 400; ++i)
    world.add(at(0.01 * i - 2, i % 2 == 0 ? 0.5 : -0.5, i % 2 == 0 ? 1e-9 : -1e-9));
  const Viewport gap{{{}, 0.3}};
  const auto crosses = [&](const FieldLine& line) {
    return std::ranges::any_of(line.points, [&](glm::dvec2 point) { return gap.shows(gap.to_pixel(point)); });
  };
  EXPECT_GT(std::ranges::count_if(lines_of(world, {}, 0.3), crosses), 10);
}

TEST(FieldLines, LeaveNoGapWhereAChargeIsTooSmallForItsOwn) {
  EXPECT_EQ(lines_of(world_of({at(0, 0, 1e-9), at(1, 0, -50e-9)}), 24).size(), 24U);
}

TEST(FieldLines, ThroughAPointJoinTheCharges) {
  const auto line = field_line_through(solve_world(world_of({at(-1, 0, 1e-9), at(1, 0, -1e-9)})), {}, {0, 1})
                        .value_or(FieldLine{});
  EXPECT_EQ(line.from, 0U);
  EXPECT_EQ(line.to, 1U);
  EXPECT_EQ(std::ranges::count(line.points, glm::dvec2(0, 1)), 1);
}

}  // namespace
}  // namespace efield::test
