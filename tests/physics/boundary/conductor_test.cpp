#include <gmock/gmock.h>

#include "physics/lines/field_lines.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "tests/support/equivalent_field.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

TEST(Conductors, LinesEndOnThemAtRightAngles) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({at(1.8, 0.3, 1e-9)}), {held(ball({0, 0}, 1), 0)});
    world.constants.law = law;
    int landed = 0;
    for (const FieldLine& line : trace_field_lines(solve_world(world), {}, 24).lines) {
      for (const glm::dvec2 point : line.points) EXPECT_GT(glm::length(point), 0.999);
      if (line.end != LineEnd::body) continue;
      ++landed;
      const glm::dvec2 end = line.points.back();
      const auto before = std::find_if(line.points.rbegin(), line.points.rend(),
                                       [&](glm::dvec2 point) { return glm::distance(point, end) > 0.01; });
      EXPECT_NEAR(glm::length(end), 1, 1e-3);
      EXPECT_GT(glm::dot(glm::normalize(*before - end), end), std::cos(3 * pi / 180));
      EXPECT_FALSE(line.to);
    }
    EXPECT_GE(landed, law == ForceLaw::line ? 24 : 8);
  }
}

TEST(Conductors, ObeyGaussLaw) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({at(0.3, 0, 1e-9), at(2.2, 0.5, -2e-9)}),
                       {ball({0, 0}, 1.5, 2e-9, 1), ball({4, 0}, 1, 5e-9)});
    world.constants.law = law;
    world.uniform.field = {3, 1};
    const double per_coulomb = flux_of_charge(world.constants, 1);
    for (const auto& [radius, q] : {std::pair{0.8, 1e-9}, {1.25, 0}, {1.8, 3e-9}, {9, 6e-9}}) {
      const GaussReading reading = gauss_sphere(solve_world(world), {}, radius);
      EXPECT_NEAR(reading.enclosed_charge, q, 1e-14);
      EXPECT_NEAR(reading.flux / per_coulomb, q, 1e-14);
    }
    for (const GaussReading& cutting : {gauss_sphere(solve_world(world), {4.9, 0.3, 0}, 0.8),
                                        gauss_box(solve_world(world), {3.6, -0.4}, {6, 2}, 0)}) {
      EXPECT_GT(cutting.enclosed_charge, 0.5e-9);
      EXPECT_NEAR(cutting.flux / per_coulomb, cutting.enclosed_charge, 1e-13);
    }
  }
}

TEST(Conductors, AChargeInAThickWallShowsOnlyOutside) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({at(1.25, 0, 1e-9)}), {ball({0, 0}, 1.5, 0, 1)}),
          centred = world_of({at(0, 0, 1e-9)});
    world.constants.law = centred.constants.law = law;
    const SolvedWorld solved = solve_world(world);
    EXPECT_EQ(solved.boundary.conductors[0].inner_q, 0);
    EXPECT_NEAR(solved.boundary.conductors[0].outer_q, 1e-9, 1e-20);
    EXPECT_NEAR(gauss_sphere(solved, {}, 1.1).enclosed_charge, 0, 1e-15);
    EXPECT_LT(glm::length(interaction_of(solved, 0).force), 1e-6 * kK * 1e-18);
    EXPECT_LT(worst_field_error(solved, centred, {0, 0}, {1.65}), 1e-6);
  }
}

TEST(Conductors, ASurfaceOnTheirOwnEnclosesThemAndOneAlongAWireHalfOfIt) {
  const World lines = as_rods(world_of({}));
  for (const auto& [reading, q] :
       {std::pair{gauss_sphere(solve_world(with(world_of({}), {ball({0, 0}, 1, 1e-9)})), {}, 1), 1e-9},
        {gauss_sphere(solve_world(with(lines, {ball({0, 0}, 1, 1e-9)})), {}, 1), 1e-9},
        {gauss_sphere(solve_world(with(lines, {ring({0, 0}, 1, 1e-9)})), {}, 1), 1e-9},
        {gauss_box(solve_world(with(lines, {polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 1e-9)})), {0, 0},
                   {1, 1}, 0),
         1e-9},
        {gauss_sphere(solve_world(with(world_of({}, 1e-4), {ring({0, 0}, 1, 1e-9)})), {}, 1), 0.5e-9}}) {
    EXPECT_NEAR(reading.enclosed_charge, q, 1e-15);
    EXPECT_NEAR(reading.flux / (4 * pi * kK), q, 1e-12);
  }
}

TEST(Conductors, KeepTheirFactorisationWhileTheirShapesStand) {
  World world = as_rods(with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)}));
  const SolvedWorld first = solve_world(world);
  world.charges.edit(0).position.x = 3;
  world.bodies.edit(0).potential = 4;
  EXPECT_EQ(solve_world(world, first).problem->solver(), first.problem->solver());
  EXPECT_EQ(read(solve_world(world, first), {5, 1, 0}).potential,
            read(solve_world(world), {5, 1, 0}).potential);
  world.bodies.edit(0).shape.as<Ball>()->radius = 2;
  EXPECT_NE(solve_world(world, first).problem->solver(), first.problem->solver());
}

TEST(Conductors, ThoseThatCannotBeSolvedAreNamedAndShowNoField) {
  const World lines = as_rods(world_of({at(9, 9, 1e-9)}));
  World many = lines;
  std::vector<glm::dvec2> corners(1100);
  for (int i = 0; i < 1100; ++i) corners[i] = around({0, 0}, 1, i / 1100.0);
  for (const double x : {0, 3}) {
    Body wall = polygon(corners);
    wall.shape.shift({x, 0});
    many.add_body(wall);
  }
  const std::vector<std::pair<World, const char*>> cases{
      {with(lines, {ball({0, 0}, 1), ball({1, 0}, 1)}),
       "conductors[0] and conductors[1]: two conductors overlap"},
      {with(lines, {ball({0, 0}, 1), ball({0, 0}, 1)}), "overlap"},
      {with(lines, {ball({0, 0}, 1, 0, 0.5), ball({0.3, 0}, 0.3)}), "overlap"},
      {with(lines, {metal(segment({0, 0}, {2, 0}, 0)), metal(segment({1, -1}, {1, 3}, 0))}), "overlap"},
      {with(lines, {ball({0, 0}, 1), metal(segment({-5, 0.99}, {2, 0.99}, 0))}), "overlap"},
      {with(lines, {rectangle({0, 0}, {1, 1}), rectangle({0.9, 0}, {2, 1})}), "overlap"},
      {with(lines, {rectangle({0, 0}, {1, 1}), rectangle({0, 0}, {1, 1})}), "overlap"},
      {with(lines, {held(ball({0, 0}, 1), 0), ball({2, 0}, 1), held(ball({4, 0}, 1), 1)}),
       "conductors[0] and conductors[2]: conductors that are held at different potentials are joined"},
      {with(world_of({}), {ball({0, 0}, 2), ball({0.1, 0}, 1)}), "overlap"},
      {with(world_of({}), {ball({0, 0}, 1), segment({0, 0}, {3, 0}, 1e-9)}),
       "segments[0] and conductors[0]: a charged rod touches"},
      {with(lines, {polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}})}), "crosses"},
      {with(lines, {polygon({{0, 0}, {1, 1}, {2, 2}})}), "no area"},
      {with(lines, {polygon({{1, 1}, {1, 1}, {1, 1}})}), "no size"},
      {with(lines, {ball({1, 1}, 1e-14)}), "no size"},
      {with(world_of({}), {polygon({{0, 0}, {1, 0}, {0, 1}})}), R"(set "law": "line")"},
      {many, "limit of 2,000 elements"},
      {with(random_world(20'001, {1, 1, 0}, 1e-4), {ball({5, 0}, 1)}), "limit is 20,000 charges"}};
  for (const auto& [world, message] : cases) {
    const SolvedWorld solved = solve_world(world);
    ASSERT_TRUE(solved.fault) << message;
    EXPECT_THAT(solved.fault->with_keys(world), HasSubstr(message));
    EXPECT_TRUE(solved.field.empty());
  }
}

TEST(Conductors, AChargeOnTheSurfaceLeavesEverythingFinite) {
  for (const World& world :
       {with(world_of({at(1, 0, 1e-9)}), {ball({0, 0}, 1)}),
        with(world_of({at(0, 0, 1e-9)}), {ball({0, 0}, 1, 0, 0.5)}),
        as_rods(with(world_of({at(1, 1, 1e-9)}), {held(polygon({{0, 0}, {1, 0}, {1, 1}}), 0)}))}) {
    const SolvedWorld solved = solve_world(world);
    EXPECT_TRUE(std::isfinite(glm::length(interaction_of(solved, 0).force) +
                              measure_energies(solved).potential + solved.boundary.conductors[0].potential));
    for (const FieldLine& line : trace_field_lines(solved, {}, {}).lines)
      EXPECT_TRUE(std::isfinite(glm::length(line.points.back())));
  }
}

}  // namespace
}  // namespace efield::test
