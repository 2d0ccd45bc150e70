// Conductors that wires join, or that touch.
#include "physics/bodies/contact.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "physics/lines/field_lines.hpp"
#include "physics/measure/body_force.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/random_scenes.hpp"
#include "tests/support/scene_text.hpp"

namespace efield::test {
namespace {

using std::numbers::ln2, std::numbers::pi;
using testing::IsEmpty;

SolvedWorld solved_well(const World& world) {
  SolvedWorld solved = solve_world(world);
  if (solved.fault) throw std::runtime_error(solved.fault->cause + text_of({.world = world}));
  EXPECT_THAT(solved.inaccuracies, IsEmpty());
  return solved;
}

/// Under the line law, the radius of the cylinder that has the potential of these bodies for their charge kQ.
double equivalent_radius(std::initializer_list<Body> bodies) {
  const SolvedWorld solved = solved_well(with(as_rods({}), bodies));
  EXPECT_NEAR(solved.net_charge() / kQ, 1, 1e-9);
  return std::exp(-solved.boundary.conductors.back().potential / (2 * kK * kQ));
}

void expect_no_line_between(const Body& a, const Body& b, const FieldLines& traced) {
  const auto is_on = [](const Body& body, glm::dvec2 end) {
    return glm::length(body.shape.offset_to({end, 0})) < 1e-3;
  };
  for (const FieldLine& line : traced.lines) {
    const glm::dvec2 from = line.points.front(), to = line.points.back();
    EXPECT_FALSE((is_on(a, from) && is_on(b, to)) || (is_on(b, from) && is_on(a, to)));
    EXPECT_LT(line.points.size(), 2000);
  }
}

TEST(Wires, DistantBallsShareInProportionToTheirRadii) {
  const SolvedWorld solved = solved_well(wired(with({}, {ball({0, 0}, 2, 3 * kQ), ball({1e5, 0}, 1)}), 0, 1));
  const auto& balls = solved.boundary.conductors;
  EXPECT_NEAR(balls[0].q / kQ, 2, 1e-4);
  EXPECT_NEAR((balls[0].q + balls[1].q) / kQ, 3, 1e-12);
  EXPECT_EQ(balls[0].potential, balls[1].potential);
}

TEST(Wires, TwoBallsFollowTheirSeriesAsTheGapCloses) {
  for (const double gap : {1.0, 0.1, 0.01, 1e-3}) {
    const double beta = std::acosh(1 + gap / 2);
    double sum = 0;
    for (int n = 1; n * beta < 40; ++n) sum += (n % 2 == 0 ? -2 : 2) * std::sinh(beta) / std::sinh(n * beta);
    const SolvedWorld solved =
        solved_well(wired(with({}, {held(ball({0, 0}, 1), 1), ball({2 + gap, 0}, 1)}), 0, 1));
    EXPECT_NEAR(solved.net_charge() * kK / sum, 1, 1e-6) << gap;
    EXPECT_EQ(solved.boundary.conductors[1].potential, 1);
  }
}

TEST(Wires, ACapacitorCountsWhatIsJoinedToItsPlates) {
  // The middle one of three coaxial cylinders sees two capacitors in parallel.
  const World world = with(as_rods({}), {ball({0, 0}, 1), ball({0, 0}, 2), ball({0, 0}, 6)});
  const SolvedWorld apart = solve_world(world), joined = solve_world(wired(world, 0, 2), apart);
  EXPECT_NEAR(apart.problem->capacitance(0, 1) * 2 * kK, 1 / ln2, 1e-9);
  EXPECT_NEAR(joined.problem->capacitance(0, 1) * 2 * kK, 1 / ln2 + 1 / std::log(3.0), 1e-9);
}

TEST(Contact, SpheresHaveTheirClosedFormWithinTheTolerance) {
  for (const double gap : {2e-4, 0.0, -2.8e-5}) {
    const SolvedWorld equal = solved_well(with({}, {held(ball({0, 0}, 1), 1), ball({2 + gap, 0}, 1)}));
    EXPECT_NEAR(equal.net_charge() * kK / (2 * ln2), 1, 1e-4) << gap;
  }
  const SolvedWorld unequal = solved_well(with({}, {ball({0, 0}, 1, kQ), ball({0, 3}, 2)}));
  EXPECT_NEAR(kK * kQ / unequal.boundary.conductors[1].potential, 2 * std::log(3.0), 1e-6);
}

// These are logarithmic capacities, from conformal maps.
TEST(Contact, CylindersAndPlatesHaveTheirClosedForms) {
  const auto plate = [](glm::dvec2 from, glm::dvec2 to, double q = 0) { return metal(segment(from, to, q)); };
  EXPECT_NEAR(equivalent_radius({ball({0, 0}, 1, kQ), ball({2, 0}, 1)}), pi / 2, 1e-5);
  EXPECT_NEAR(equivalent_radius({plate({0, 0}, {1, 0}, kQ), plate({1, 0}, {4, 0})}), 1, 1e-4);
  EXPECT_NEAR(equivalent_radius({plate({0, 0}, {3, 0}, kQ), plate({1, 0}, {4, 0})}), 1, 1e-4);
  EXPECT_NEAR(equivalent_radius({plate({-1, 0}, {1, 0}, kQ), plate({0, 0}, {0, 1}), plate({0, 0}, {0, -1})}),
              std::sqrt(0.5), 1e-4);
  EXPECT_NEAR(equivalent_radius({ball({0, 0}, 1, kQ), plate({1, 0}, {2, 0})}), (2 + 2 + 0.5) / 4, 1e-4);
  const double square = std::pow(std::tgamma(0.25), 2) / (4 * std::pow(pi, 1.5));
  EXPECT_NEAR(equivalent_radius({rectangle({0, 0}, {0.5, 1}, kQ), rectangle({0.5, 0}, {1, 1})}), square,
              1e-4);
}

TEST(Contact, BoxesFaceToFaceShareEvenly) {
  const SolvedWorld solved =
      solved_well(with(as_rods({}), {rectangle({0, 0}, {1, 1}, kQ), rectangle({1, 0}, {2, 1})}));
  EXPECT_NEAR(solved.boundary.conductors[0].q / kQ, 0.5, 1e-4);
}

TEST(Contact, FlushSidesShareAsAcrossASmallGap) {
  const Body plate = metal(segment({-2, 0}, {2, 0}, kQ));
  const Body wall = rectangle({-2, -1}, {2, 0}, kQ);
  for (const auto& [below, above] : {std::pair{plate, rectangle({-0.5, 0}, {0.5, 1})},
                                     {wall, metal(segment({-0.5, 0}, {0.5, 0}, 0))},
                                     {wall, polygon({{-2, 0}, {0, 1}, {0.3, 0}, {-2, 0}})},
                                     {plate, metal(segment({-0.5, 0}, {0.5, 0}, 0))}}) {
    const auto solve_at = [lower = below, upper = above](double y) {
      Body raised = upper;
      raised.shape.shift({0, y});
      return solved_well(wired(with(as_rods({}), {lower, raised}), 0, 1));
    };
    const SolvedWorld apart = solve_at(3e-4), flush = solve_at(0);
    EXPECT_NEAR(flush.boundary.conductors[1].q / apart.boundary.conductors[1].q, 1, 5e-3);
    EXPECT_NEAR(force_on_body(flush, 1).newtons.y / force_on_body(apart, 1).newtons.y, 1, 5e-3);
  }
  // One face of a strip's middle quarter has this share of the strip's charge.
  const SolvedWorld patch = solved_well(with(as_rods({}), {plate, metal(segment({-0.5, 0}, {0.5, 0}, 0))}));
  EXPECT_NEAR(patch.boundary.conductors[1].q / kQ * pi / std::asin(0.25), 1, 1e-3);
  const SolvedWorld corner =
      solved_well(with(as_rods({}), {rectangle({0, 0}, {2, 2}), rectangle({0, 0}, {1, 1}, kQ)}));
  EXPECT_LT(glm::length(force_on_body(corner, 1).newtons), 1e-4 * kK * kQ * kQ);
}

// Inversion about the point of contact turns the balls into two planes, with a row of images between them.
TEST(Contact, TheFieldRoundASmallBallIsKelvinsSeries) {
  for (const double r : {1e-2, 1e-3, 1e-4}) {
    const SolvedWorld solved = solved_well(with({}, {ball({-1, 0}, 1, kQ), ball({r, 0}, r)}));
    for (const double turns : {0.0, 0.2, 0.38, 0.42}) {
      const glm::dvec3 point = around({r, 0}, 1.1 * r, turns);
      glm::dvec3 exact(0);
      for (int n = -2000; n <= 2000; ++n) {
        for (const auto& [image, sign] : {std::pair{n * (1 + 1 / r) - 1, 1.0}, {n * (1 + 1 / r), -1.0}}) {
          if (image == 0) continue;
          const glm::dvec3 offset = point - glm::dvec3(1 / image, 0, 0);
          exact += sign / std::abs(image) * offset / std::pow(glm::length(offset), 3);
        }
      }
      const double volts = solved.boundary.conductors[0].potential;
      EXPECT_LT(glm::distance(read(solved, point).field / volts, exact), 1e-3) << r << " " << turns;
    }
  }
}

TEST(Contact, ASmallBallTakesMaxwellsShare) {
  for (const double r : {1e-3, 1e-4}) {
    const SolvedWorld solved = solved_well(with({}, {ball({0, 0}, 1, kQ), ball({1 + r, 0}, r)}));
    EXPECT_NEAR(solved.boundary.conductors[1].q / (kQ * r * r * pi * pi / 6), 1, 3 * r + 1e-4) << r;
    // Two cylinders in contact share in the ratio of their radii.
    const SolvedWorld rods = solved_well(with(as_rods({}), {ball({0, 0}, 1, kQ), ball({1 + r, 0}, r)}));
    EXPECT_NEAR(rods.boundary.conductors[1].q / kQ * (1 + r) / r, 1, 1e-3) << r;
  }
}

TEST(Contact, ABallThatTouchesTheInsideGivesUpAllItsCharge) {
  const Body pail = ball({0, 0}, 3, 0, 2);
  for (const World& world :
       {with({}, {pail, ball({1.5, 0}, 0.5, kQ)}), with(as_rods({}), {pail, ball({0, -1.5}, 0.5, kQ)}),
        wired(with({}, {pail, ball({0.3, 0}, 0.5, kQ)}), 0, 1),
        with(as_rods({}), {rectangle({-2, -2}, {2, 2}), ball({1.5, 0}, 0.5, kQ)})}) {
    const SolvedWorld solved = solved_well(world);
    EXPECT_EQ(solved.boundary.shown_state(1).q, 0);
    EXPECT_NEAR(solved.boundary.conductors[0].outer_q / kQ, 1, 1e-9);
    EXPECT_TRUE(probe(solved, {-1, 0.5, 0}).shielded);
  }
}

TEST(Contact, AChargeInTheCavityStillReachesAJoinedBall) {
  const SolvedWorld solved =
      solved_well(wired(with(world_of({at(2, 0, kQ)}), {ball({0, 0}, 5, 0, 4), ball({0, 0}, 1)}), 0, 1));
  // By Green's reciprocity, the ball gets (1/2 - 1/4) / (1 - 1/4) of the induced charge.
  EXPECT_NEAR(solved.boundary.conductors[1].q / kQ, -1.0 / 3, 1e-6);
  EXPECT_FALSE(probe(solved, {-2, 0, 0}).shielded);
}

TEST(Contact, NoLineCrossesTheCrevice) {
  const Scene scene = open_scene("induction").scene;
  const FieldLines traced = trace_field_lines(solve_world(scene.world), {scene.view, 1000, 620}, 32);
  EXPECT_GE(traced.lines.size(), 32);
  expect_no_line_between(scene.world.bodies[1], scene.world.bodies[2], traced);
}

TEST(Contact, RandomConductorsPushedTogetherAreSolved) {
  int pairs = 0;
  for (unsigned seed = 0; pairs < 60; ++seed) {
    SCOPED_TRACE(seed);
    SceneMaker maker(seed);
    const ForceLaw law = seed % 3 == 0 ? ForceLaw::point : ForceLaw::line;
    Body first = maker.body(law), second = maker.body(law);
    if (!first.is_conductor() || !second.is_conductor()) continue;
    first.potential = second.potential = std::nullopt;
    first.q = kQ, second.q = 0;
    second.shape.shift(first.diagonal().at(0.5) - second.diagonal().at(0.5) +
                       maker.between(0, 1) * maker.direction());
    if (contact_between(first, second, law) != Contact::overlapping) continue;
    World world = with(world_of({at(5, 1, kQ)}), {first});
    world.constants.law = law;
    second.shape.shift(shift_to_contact(second, world.bodies, law, 2));
    ASSERT_EQ(contact_between(first, second, law), Contact::touching);
    world.add_body(second);
    SCOPED_TRACE(text_of({.world = world}));
    const SolvedWorld solved = solved_well(world);
    EXPECT_NEAR(solved.net_charge() / kQ, 2, 1e-6);
    EXPECT_EQ(solved.boundary.conductors[0].potential, solved.boundary.conductors[1].potential);
    expect_no_line_between(first, second, trace_field_lines(solved, {{{}, 8}}, {}));
    ++pairs;
  }
}

}  // namespace
}  // namespace efield::test
