// Conductors in space, the conducting plane, and the insulating gap.
#include <gmock/gmock.h>

#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/image_charges.hpp"
#include "tests/support/matter.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

// The cube's figure is Helsing and Perfekt's (2013), the square's Read's (2004), and the cylinder's Smythe's
// (1962).
TEST(Panels, GiveKnownCapacitancesWithoutAWarning) {
  for (const auto& [shape, farads] :
       std::initializer_list<std::pair<Shape, double>>{{box({0, 0}, {1, 1}, 1), 73.510358e-12},
                                                       {Segment{{0, 0}, {0.6, 0.8}, 1}, 0.3667874 / kK},
                                                       {Disc{{5, 6, 7}, 1, {0.6, 0, 0.8}}, 70.833503e-12},
                                                       {Cylinder{.radius = 1, .length = 2}, 1.1915 / kK},
                                                       {turned_arc({1, 0}, 0.25, 1), 103.690192e-12},
                                                       {turned_arc({0, 0}, 1, 0.25), (0.5 + 1 / pi) / kK}}) {
    const SolvedWorld solved = solve_world(with({}, {at_volts(shape, 1)}));
    EXPECT_NEAR(solved.boundary.conductors.at(0).q / farads, 1, 1e-3) << shape.keys().name;
    EXPECT_NEAR(solved.problem->self_capacitance() / farads, 1, 1e-3);
    EXPECT_TRUE(solved.inaccuracies.empty()) << shape.keys().name;
  }
}

TEST(Panels, TwoDiscsSolveLovesEquationAndPullByItsSlope) {
  const auto apart = [](double gap) {
    return solve_world(with({}, {at_volts(Disc{{0, gap, 0}, 1}, 0.5), at_volts(Disc{.radius = 1}, -0.5)}));
  };
  EXPECT_NEAR(apart(1).problem->capacitance(0, 1) / 64.48629e-12, 1, 1e-3);
  EXPECT_NEAR(force_on_body(apart(1), 0).newtons.y /
                  ((stored_energy(apart(1.01)) - stored_energy(apart(0.99))) / 0.02),
              1, 1e-3);
}

TEST(Panels, AProbeByADiscIsRightOrWarnedOf) {
  const auto potential = [](glm::dvec3 at) {
    const double rho = std::hypot(at.x, at.z);
    return 2 / pi * std::asin(2 / (std::hypot(rho - 1, at.y) + std::hypot(rho + 1, at.y)));
  };
  const SolvedWorld disc = solve_world(with({}, {at_volts(Disc{.radius = 1}, 1)}));
  for (const glm::dvec3 point : {glm::dvec3(0.3, 0.4, 0),
                                 {1.4, 0, 0.1},
                                 {0.5, 0.1, 0.3},
                                 {0.2, 0.01, 0},
                                 {0.9, 0.1, 0.09},
                                 {1.05, 0, 0.1},
                                 {0.97, 0.02, 0}}) {
    SolvedWorld solved = disc;
    refine_for(std::array{plain(point)}, solved);
    glm::dvec3 expected;
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 step(0);
      step[axis] = 1e-5;
      expected[axis] = (potential(point - step) - potential(point + step)) / 2e-5;
    }
    const double allowed = solved.inaccuracies.empty() ? 1e-3 : solved.inaccuracies[0].relative_error;
    EXPECT_LT(glm::distance(read(solved, point).field, expected),
              allowed * std::max(glm::length(expected), 4 / pi))
        << point.x;
    EXPECT_LT(allowed, point.y >= 0.1 || point.x > 1.3 ? 1.001e-3 : 0.02) << point.x;
  }
}

TEST(Panels, AChargeOnADiscsAxisInducesAndFeelsTheClosedForms) {
  for (const double height : {0.05, 0.3, 1.5}) {
    const SolvedWorld solved =
        solve_world(with(world_of({at(0, height, kQ)}, 1e-3), {at_volts(Disc{.radius = 1}, 0)}));
    EXPECT_NEAR(solved.boundary.conductors[0].q / kQ / (-2 / pi * std::atan(1 / height)), 1, 1e-3) << height;
    // Its energy is -kq²/(2π) (1/(1 + h²) + atan(1/h)/h).
    const double h2 = 1 + height * height;
    const double pull =
        kK * kQ * kQ / (2 * pi) *
        (2 * height / (h2 * h2) + 1 / (height * h2) + std::atan(1 / height) / (height * height));
    EXPECT_NEAR(interaction_of(solved, 0).force.y / -pull, 1,
                solved.inaccuracies.empty() ? 1e-3 : solved.inaccuracies[0].relative_error)
        << height;
  }
}

TEST(Panels, ADraftIsCoarseAndIsReplacedInFull) {
  const World world = with({}, {at_volts(box({0, 0}, {1, 1}, 1), 1)});
  const SolvedWorld draft = solve_world(world, {}, Detail::draft), full = solve_world(world, draft);
  EXPECT_TRUE(draft.is_draft);
  EXPECT_LT(2 * draft.field.extended_list().size(), full.field.extended_list().size());
  EXPECT_NEAR(draft.boundary.conductors[0].q / 73.510358e-12, 1, 1e-2);
  EXPECT_FALSE(full.is_draft);
  EXPECT_EQ(full.boundary.conductors[0].q, solve_world(world).boundary.conductors[0].q);
}

TEST(Panels, ConductorsTouchOrAreRefusedInSpace) {
  const Body block = at_volts(box({-1, -1}, {1, 0}, 2), 1);
  const auto fault_with = [&](Shape shape) {
    return solve_world(with({}, {block, {std::move(shape), Role::conductor}})).fault.value_or(Fault{}).cause;
  };
  EXPECT_THAT(fault_with(Cylinder{{0, 0.4, 0}, 0.3, 1}), HasSubstr("overlap"));
  EXPECT_THAT(fault_with(Ball{{0, -0.5, 1.2}, 0.3}), HasSubstr("overlap"));
  EXPECT_THAT(fault_with(Disc{{0, -0.5, 0}, 0.3}), HasSubstr("overlap"));
  for (const auto& [gap, joined] : {std::pair{0.0, true}, {0.1, false}}) {
    const BodyTopology topology(with({}, {block,
                                          {Ball{{0.2, -0.5, 1.3 + gap}, 0.3}, Role::conductor},
                                          {Cylinder{{0, 0.5 + gap, 0}, 0.3, 1}, Role::conductor}}));
    EXPECT_EQ(topology.group_count(), joined ? 1 : 3);
  }
  EXPECT_THAT(solve_world(as_rods(with({}, {at_volts(Disc{.radius = 1}, 1)}))).fault.value_or(Fault{}).cause,
              HasSubstr("needs the point law"));
}

TEST(GroundedPlane, PullsAChargeByItsImage) {
  const glm::dvec3 normal = glm::dvec3(2, 3, 6) / 7.0;
  const SolvedWorld solved =
      solve_world(with(world_of({{.position = normal, .q = kQ}}), {at_volts(Plane{.axis = normal}, 0)}));
  EXPECT_LT(glm::distance(interaction_of(solved, 0).force, -2.246888e-9 * normal), 1e-15);
  EXPECT_LT(glm::distance(force_on_body(solved, 0).newtons, 2.246888e-9 * normal), 1e-15);
  EXPECT_NEAR(measure_energies(solved).potential, -2.246888e-9, 1e-15);
  EXPECT_EQ(solved.boundary.conductors[0].q, -kQ);
  EXPECT_EQ(read(solved, -0.5 * normal).field, glm::dvec3(0));
  const std::vector<Ghost> ghosts = image_charges(solved);
  ASSERT_EQ(ghosts.size(), 1);
  EXPECT_LT(glm::distance(ghosts[0].at, -normal), 1e-15);
  EXPECT_DOUBLE_EQ(ghosts[0].q, -kQ);
}

TEST(GroundedPlane, GivesTheCapacitanceOfABallAWireAndADisc) {
  const auto over_plane = [](const World& empty, Shape shape) {
    return solve_world(with(empty, {at_volts(std::move(shape), 3), at_volts(Plane{}, 2)}));
  };
  for (const double height : {1.01, 3.0}) {
    double sum = 0;
    for (int n = 1; n < 400; ++n) sum += std::sinh(std::acosh(height)) / std::sinh(n * std::acosh(height));
    EXPECT_NEAR(over_plane({}, Ball{{0, height, 0}, 1}).boundary.conductors[0].q * kK / sum, 1, 1e-4);
    EXPECT_NEAR(over_plane(as_rods({}), Ball{{0, height, 0}, 1}).problem->capacitance(0, 1) * 2 * kK *
                    std::acosh(height),
                1, 1e-4);
  }
  EXPECT_NEAR(over_plane({}, Disc{{0, 0.5, 0}, 1}).problem->capacitance(0, 1) / (2 * 64.48629e-12), 1, 1e-3);
}

TEST(GroundedPlane, BearsAUniformFieldOnlyAtRightAngles) {
  const World world = with({}, {at_volts(Plane{{0, 1, 0}}, 5)});
  EXPECT_NEAR(read(solve_world(in_field(world, {0, 2})), {7, 3, 0}).potential, 1, 1e-12);
  EXPECT_THAT(solve_world(in_field(world, {1, 2})).fault.value_or(Fault{}).cause,
              HasSubstr("at right angles"));
  EXPECT_THAT(
      solve_world(with(world, {at_volts(Plane{{0, 3, 0}, {0, -1, 0}}, 0)})).fault.value_or(Fault{}).cause,
      HasSubstr("only one conducting plane"));
  const SolvedWorld under_sheet = solve_world(with(world, {sheet({{0, 2, 0}}, kQ)}));
  EXPECT_NEAR(read(under_sheet, {0, 1.5, 0}).field.y, -2 * 56.47045, 1e-4);
  EXPECT_NEAR(read(under_sheet, {0, 2.5, 0}).field.y, 0, 1e-9);
}

TEST(GhostImages, OfANeutralSphereAreKelvinsAndOneAtTheCentre) {
  const std::vector<Ghost> ghosts =
      image_charges(solve_world(with(world_of({at(2, 0, kQ)}), {ball({0, 0}, 1)})));
  ASSERT_EQ(ghosts.size(), 2);
  for (const Ghost& ghost : ghosts) {
    EXPECT_NEAR(std::abs(ghost.q) / kQ, 0.5, 1e-9);
    EXPECT_NEAR(ghost.at.x, ghost.q < 0 ? 0.5 : 0, 1e-12);
  }
}

TEST(CornerGaps, ABoxWithOneLiveSideHasItsFourierSeries) {
  const SolvedWorld solved = solve_world(
      as_rods(with({}, {at_volts(Segment{{0, 1}, {1, 1}}, 1), at_volts(Segment{{0, 0}, {0, 1}}, 0),
                        at_volts(Segment{{0, 0}, {1, 0}}, 0), at_volts(Segment{{1, 0}, {1, 1}}, 0)})));
  ASSERT_FALSE(solved.fault);
  EXPECT_TRUE(solved.has_corner_gaps() && solved.inaccuracies.empty());
  for (const glm::dvec2 point : {glm::dvec2(0.5, 0.5), {0.1, 0.9}, {0.8, 0.2}}) {
    double sum = 0;
    for (int n = 1; n < 150; n += 2)
      sum += 4 / (n * pi) * std::sin(n * pi * point.x) * std::sinh(n * pi * point.y) / std::sinh(n * pi);
    EXPECT_NEAR(read(solved, {point, 0}).potential / sum, 1, 1e-3);
  }
}

}  // namespace
}  // namespace efield::test
