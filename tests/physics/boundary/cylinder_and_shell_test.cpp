#include <gmock/gmock.h>

#include "physics/boundary/faces/surface_charge.hpp"
#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/measure/energy.hpp"
#include "tests/support/equivalent_field.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

TEST(Cylinders, CoaxialOnesHaveTheTextbooksCharge) {
  for (const double scale : {1e-9, 1.0, 1e3}) {
    const SolvedWorld solved = solve_world(
        as_rods(with(world_of({}), {held(ball({0, 0}, scale), 1), held(ball({0, 0}, 3 * scale), 0)})));
    const double q = 1 / (2 * kK * std::log(3.0));
    EXPECT_NEAR(solved.boundary.conductors[0].q / q, 1, 1e-5);
    EXPECT_NEAR(solved.boundary.conductors[1].inner_q / q, -1, 1e-5);
    EXPECT_NEAR(solved.problem->capacitance(0, 1) / q, 1, 1e-5);
    EXPECT_NEAR(read(solved, {0, 2 * scale, 0}).potential, std::log(1.5) / std::log(3.0), 1e-5);
    EXPECT_LT(worst_field_error(solved, as_rods(world_of({at(0, 0, q)}, 1e-20)), {0, 0},
                                {1.1 * scale, 2.7 * scale}),
              1e-3);
    EXPECT_EQ(solved.boundary.shielded_potential({4 * scale, 0, 0}), 0.0);
    const double level = 0;
    EXPECT_THAT(exact_contours(solved.field, {{{}, 8 * scale}}, {&level, 1}, {}, flat_regions_of(solved)),
                testing::IsEmpty());
  }
}

TEST(Cylinders, TwoParallelOnesActAsTwoLines) {
  for (const double half_distance : {1.01, 1.1, 2.0, 30.0}) {
    const SolvedWorld solved = solve_world(as_rods(
        with(world_of({}), {held(ball({-half_distance, 0}, 1), 7), held(ball({half_distance, 0}, 1), 5)})));
    const double q = 2 / (4 * kK * std::acosh(half_distance)),
                 focus = std::sqrt(half_distance * half_distance - 1);
    EXPECT_NEAR(solved.boundary.conductors[0].q / q, 1, 1e-4) << half_distance;
    EXPECT_EQ(solved.net_charge(), 0);
    EXPECT_NEAR(read(solved, {0, 3, 0}).potential, 6, 1e-6);
    EXPECT_LT(worst_field_error(solved, as_rods(world_of({at(-focus, 0, q), at(focus, 0, -q)})),
                                {half_distance, 0}, {1.1, 5}),
              1e-3)
        << half_distance;
  }
}

TEST(Cylinders, OneAnswersALineChargeWithItsImage) {
  for (const double distance : {1.01, 1.1, 1.3, 2.0}) {
    const World charge = as_rods(world_of({at(distance, 0, 1e-9)}, 1e-4));
    World images = charge;
    images.add(at(1 / distance, 0, -1e-9));
    EXPECT_LT(
        worst_field_error(solve_world(with(charge, {held(ball({0, 0}, 1), 0)})), images, {0, 0}, {1.1, 3}),
        1e-3)
        << distance;
    images.add(at(0, 0, 1e-9));
    const SolvedWorld isolated = solve_world(with(charge, {ball({0, 0}, 1)}));
    EXPECT_NEAR(interaction_of(isolated, 0).force.x /
                    (2 * kK * 1e-18 * (1 / distance - 1 / (distance - 1 / distance))),
                1, 1e-3);
    EXPECT_NEAR(isolated.boundary.conductors[0].potential, -2 * kK * 1e-9 * std::log(distance), 1e-4);
  }
}

TEST(Shells, AnEmptyCageHasNoFieldInside) {
  for (const Body& cage : {ball({0, 0}, 1), polygon({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}),
                           polygon({{-1, -0.7}, {0, 1.5}, {1.2, -0.7}}),
                           polygon({{-1, -1}, {1, -1}, {1, 1}, {0, 0.2}, {-1, 1}})}) {
    World world = as_rods(with(world_of({at(1.8, 0.3, 1e-9)}), {cage}));
    world.uniform.field = {20, -10};
    const SolvedWorld solved = solve_world(world);
    double worst = -1;
    for (int i = 0; i < 4000; ++i) {
      const glm::dvec3 point = around({0, 0}, 1.5 * std::sqrt(i / 4000.0), i * std::numbers::phi);
      if (cage.shape.encloses(point) && glm::length(cage.shape.offset_to(point)) >= 0.1)
        worst = std::max(worst, glm::length(read(solved, point).field));
    }
    EXPECT_GE(worst, 0);
    EXPECT_LT(worst, 1e-3 * glm::length(world.uniform.field));
  }
}

TEST(Shells, AStripAndASquareHaveTheirLogarithmicCapacities) {
  // A quarter of the width, and Γ(1/4)² / 4π^1.5 of the side.
  for (const auto& [shape, capacity] : {std::pair{metal(segment({0, 0}, {3, 4}, 1e-9)), 1.25},
                                        {polygon({{0, 0}, {0, 1}, {1, 1}, {1, 0}}, 1e-9),
                                         std::pow(std::tgamma(0.25), 2) / (4 * std::pow(pi, 1.5))}}) {
    const SolvedWorld solved = solve_world(as_rods(with(world_of({}), {shape})));
    EXPECT_NEAR(solved.boundary.conductors[0].potential / (2 * kK * 1e-9), -std::log(capacity), 1e-4);
  }
}

TEST(Shells, AChargeFindsItsImageHoweverLongThePlateIs) {
  for (const double height : {1.0, 0.013}) {
    const SolvedWorld solved = solve_world(
        as_rods(with(world_of({at(0.3, height, 1e-9)}, 1e-3), {held(segment({-500, 0}, {500, 0}, 0), 0)})));
    EXPECT_LT(glm::distance(interaction_of(solved, 0).force * height / (kK * 1e-18), {0, -1, 0}), 1e-3);
    EXPECT_LT(
        worst_field_error(solved, as_rods(world_of({at(0.3, height, 1e-9), at(0.3, -height, -1e-9)}, 1e-3)),
                          {0.3, height}, {0.7 * height}),
        1e-3);
    EXPECT_LT(std::abs(read(solved, {0.3, -0.3 * height, 0}).potential), 1e-3 * kK * 1e-9);
  }
}

TEST(Planes, ThatStayCloseAreFinelyDividedOnlyNearTheView) {
  for (const double tilt : {0.0, 1e-6}) {
    for (const double gap : {2.0, 1e-3}) {
      const Plane upper{{0, gap, 0}, glm::normalize(glm::dvec3(tilt, 1, 0))};
      const SolvedWorld solved = solve_world(
          with({}, {Body{.shape = Plane{}, .density = 1e-9}, Body{.shape = upper, .density = -1e-9}}));
      const std::vector<Face> faces =
          insulator_faces(solved, ViewRegion::of(solved.world, {}), PassingFlux::included);
      ASSERT_EQ(faces.size(), 2);
      for (const Face& face : faces) EXPECT_LT(face.patches.size(), 3000) << gap;
    }
  }
}

TEST(Shells, FacesShowTheirChargeSeparately) {
  const SolvedWorld solved = solve_world(
      as_rods(with(world_of({at(0.4, 0.1, 1e-9)}), {polygon({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 2e-9)})));
  const std::vector<Face> faces = conductor_faces(solved, ViewRegion::of(solved.world, {}));
  ASSERT_EQ(faces.size(), 2);
  for (const Face& face : faces) {
    double strength = 0;
    for (const Patch& patch : face.patches) strength += patch.strength;
    EXPECT_NEAR(strength / (kK * 1e-9), face.inner ? -1 : 3, 0.02);
  }
  EXPECT_NEAR(solved.boundary.conductors[0].outer_q, 3e-9, 1e-20);
}

TEST(Shells, ALoneHeldOneHasNoField) {
  const SolvedWorld solved = solve_world(as_rods(with(world_of({}), {held(ball({0, 0}, 1), 5)})));
  EXPECT_TRUE(solved.lacks_ground());
  EXPECT_EQ(read(solved, {3, 0, 0}).potential, 5);
  EXPECT_EQ(read(solved, {3, 0, 0}).field, glm::dvec3(0));
  EXPECT_THAT(trace_field_lines(solved, {}, {}).lines, testing::IsEmpty());
}

}  // namespace
}  // namespace efield::test
