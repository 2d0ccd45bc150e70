// Conductors near their limits: either the documented accuracy holds, or efield says that it does not.
#include <gtest/gtest.h>

#include <complex>

#include "physics/measure/energy.hpp"
#include "tests/support/random_scenes.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;

class ErrorEstimate : public testing::TestWithParam<ForceLaw> {
 protected:
  /// 1 nC, or 1 nC/m, at 2 from the centre of a grounded conductor of unit radius.
  static World world() {
    World made = with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)});
    made.constants.law = GetParam();
    return made;
  }
};

TEST_P(ErrorEstimate, IsSmallForAResolvedCharge) {
  const SolvedWorld solved = solve_world(world());
  EXPECT_LT(solved.boundary_error->largest_volts(), 1e-9 * kK * 1e-9);
  EXPECT_TRUE(solved.inaccuracies.empty());
}

TEST_P(ErrorEstimate, FindsAChargeThatTheSolutionLeftOut) {
  World more = world();
  more.add(at(0, -5, 1e-9));
  const SolvedWorld solved = solve_world(world());
  Sources field = solved.field;
  field.points = solve_world(more).field.points;
  const BoundaryError error(*solved.problem->solver(), solved.boundary, field);
  // Its |V| is largest at the nearest point under the point law, and at the furthest under the line law.
  const bool line = GetParam() == ForceLaw::line;
  EXPECT_NEAR(error.largest_volts() / (kK * 1e-9 * (line ? 2 * std::log(6) : 0.25)), 1, 5e-3);
  EXPECT_FALSE(error.everywhere({}).places.empty());
}

TEST_P(ErrorEstimate, RaisesNoAlarmInOrdinaryScenes) {
  for (unsigned seed = 0; seed < 100; ++seed)
    EXPECT_TRUE(solve_world(SceneMaker(seed).world(GetParam(), 4)).inaccuracies.empty()) << seed;
}

TEST_P(ErrorEstimate, PointsAtEachChargeThatOverlapsTheSurface) {
  World touching = world();
  touching.charges.edit(0).position = {0, 1.001, 0};
  touching.add(at(0, -1.004, 1e-9));
  const std::vector<Inaccuracy> found = solve_world(touching).inaccuracies;
  ASSERT_EQ(found.size(), 2);
  EXPECT_LT(found[0].at.y * found[1].at.y, 0);
  for (const Inaccuracy& place : found) {
    EXPECT_GT(place.relative_error, 0.1);
    EXPECT_LT(glm::distance(glm::abs(place.at), {0, 1, 0}), 0.01);
    EXPECT_TRUE(place.from_overlap);
  }
}

TEST_P(ErrorEstimate, NestedShellsWithThinGapsAreCapacitorsInSeries) {
  World nest = world_of({});
  nest.constants.law = GetParam();
  double elastance = 0;
  constexpr int kShells = 12;
  for (int i = 0; i < kShells; ++i) {
    const double outer = 1 + 0.01 * i, next = outer + 0.002;
    nest.add_body(ball({0, 0}, outer, 0, outer - 0.008));
    if (i + 1 < kShells)
      elastance += GetParam() == ForceLaw::line ? 2 * std::log(next / outer) : 1 / outer - 1 / next;
  }
  const SolvedWorld solved = solve_world(nest);
  ASSERT_FALSE(solved.fault);
  EXPECT_NEAR(solved.problem->capacitance(0, kShells - 1) * kK * elastance, 1, 1e-9);
}

// Between close concentric surfaces a charge feels two grounded planes, whose images sum to a closed form.
TEST_P(ErrorEstimate, AChargeInANarrowCavityFeelsBothWalls) {
  constexpr double kGap = 0.01;
  World narrow = with(world_of({at(1 + 0.25 * kGap, 0, 1e-9)}, 1e-5),
                      {held(ball({0, 0}, 1), 0), held(ball({0, 0}, 2, 0, 1 + kGap), 0)});
  narrow.constants.law = GetParam();
  const SolvedWorld solved = solve_world(narrow);
  ASSERT_FALSE(solved.fault || !solved.inaccuracies.empty());
  constexpr double kCatalan = 0.915965594177219;
  const double planes = GetParam() == ForceLaw::line ? pi / kGap : 4 * kCatalan / (kGap * kGap);
  EXPECT_NEAR(interaction_of(solved, 0).force.x / (-kK * 1e-18 * planes), 1,
              kGap);  // curvature adds the rest
}

INSTANTIATE_TEST_SUITE_P(Laws, ErrorEstimate, testing::Values(ForceLaw::point, ForceLaw::line),
                         [](const auto& law) { return law.param == ForceLaw::line ? "line" : "point"; });

/// The worst relative error in E on a sphere about the origin, against a world without conductors.
double error_on_sphere(const SolvedWorld& solved, const World& images, double radius) {
  const SolvedWorld exact = solve_world(images);
  double worst = 0;
  for (int i = 0; i < 300; ++i) {
    const glm::dvec3 point = around({0, 0}, radius, i / 300.0, i % 3 * 0.3), field = read(exact, point).field;
    worst = std::max(worst, glm::distance(read(solved, point).field, field) / glm::length(field));
  }
  return worst;
}

TEST(CloseToConductors, ARingRoundABallHasARingForItsImage) {
  for (const double radius : {1.006, 1.01, 1.05, 1.25, 1.35}) {
    const SolvedWorld solved =
        solve_world(with(world_of({}, 0.001), {ring({0, 0}, radius, 1e-9), held(ball({0, 0}, 1), 0)}));
    const World images =
        with(world_of({}, 0.001), {ring({0, 0}, radius, 1e-9), ring({0, 0}, 1 / radius, -1e-9 / radius)});
    for (const double at : {1.1, 1.2, 3.0}) EXPECT_LT(error_on_sphere(solved, images, at), 1e-3) << radius;
    EXPECT_TRUE(solved.inaccuracies.empty()) << radius;
  }
}

TEST(CloseToConductors, ARodByABallHasTheImagesOfItsPoints) {
  for (const double gap : {0.003, 0.03, 0.25, 0.4}) {
    const Body rod = segment({-0.7, 1 + gap}, {2, 1 + gap}, 1e-9);
    World images = with(world_of({}, 1e-4), {rod});
    constexpr int kPoints = 4000;
    for (int i = 0; i < kPoints; ++i) {
      const glm::dvec2 point = rod.shape.outline().sides()[0].at((i + 0.5) / kPoints);
      images.add(
          {.position = {point / glm::dot(point, point), 0}, .q = -1e-9 / kPoints / glm::length(point)});
    }
    const SolvedWorld solved = solve_world(with(world_of({}, 1e-4), {rod, held(ball({0, 0}, 1), 0)}));
    EXPECT_LT(error_on_sphere(solved, images, 1.1), 1e-3) << gap;
    EXPECT_TRUE(solved.inaccuracies.empty()) << gap;
  }
}

TEST(CloseToConductors, AnyNumberOfChargesByACylinderFeelTheirImages) {
  for (const int count : {16, 17, 257, 1000}) {
    World world = as_rods(with(world_of({}, 3e-4), {held(ball({0, 0}, 1), 0)}));
    World images = as_rods(world_of({}, 3e-4));
    for (int i = 0; i < count; ++i) {
      const double distance = i % 20 == 19 ? 5 : 1.003, turns = 0.02 + 1.0 * i / count;
      world.add({.position = around({0, 0}, distance, turns), .q = 1e-9});
      images.add({.position = around({0, 0}, distance, turns), .q = 1e-9});
      images.add({.position = around({0, 0}, 1 / distance, turns), .q = -1e-9});
    }
    const SolvedWorld solved = solve_world(world), exact = solve_world(images);
    for (int i = 0; i < count; ++i) {
      const glm::dvec3 force = interaction_of(exact, std::size_t{2} * i).force;
      ASSERT_LT(glm::distance(interaction_of(solved, i).force, force), 1e-3 * glm::length(force)) << count;
    }
    EXPECT_TRUE(solved.inaccuracies.empty());
  }
}

TEST(CloseToConductors, AChargeInTheGapBetweenBallsFeelsTheWholeSeries) {
  const SolvedWorld solved = solve_world(with(world_of({{.position = {0.002, 0, 0.1}, .q = 1e-9}}, 1e-4),
                                              {held(ball({-1.01, 0}, 1), 0), held(ball({1.01, 0}, 1), 0)}));
  EXPECT_LT(glm::distance(interaction_of(solved, 0).force, {5.8111e-6, 0, -1.4935e-6}), 1e-3 * 6e-6);
  EXPECT_TRUE(solved.inaccuracies.empty());
}

/// The field of unit line charges beside the grounded strip from -1 to 1, by Joukowski's map onto a circle. A
/// charge that lies at `point` adds only its image's field.
glm::dvec2 field_by_strip(std::span<const glm::dvec2> charges, glm::dvec2 point) {
  using Complex = std::complex<double>;
  const auto mapped = [](glm::dvec2 at) {
    const Complex z(at.x, at.y);
    return z + std::sqrt(z - 1.0) * std::sqrt(z + 1.0);
  };
  const Complex w = mapped(point), slope = 2.0 * w * w / (w * w - 1.0);
  Complex sum;
  for (const glm::dvec2 charge : charges) {
    sum -= slope / (w - 1.0 / std::conj(mapped(charge)));
    // Routh's correction: the map's curvature is what is left of a charge's own field.
    sum += charge == point ? -slope / (w * (w * w - 1.0)) : slope / (w - mapped(charge));
  }
  return 2 * kK * 1e-9 * glm::dvec2(sum.real(), -sum.imag());
}

SolvedWorld solved_by_strip(std::span<const glm::dvec2> charges) {
  World world = as_rods(with(world_of({}, 1e-5), {held(segment({-1, 0}, {1, 0}, 0), 0)}));
  for (const glm::dvec2 charge : charges) world.add(at(charge.x, charge.y, 1e-9));
  return solve_world(world);
}

double error_against(glm::dvec2 found, glm::dvec2 exact) {
  return glm::distance(found, exact) / glm::length(exact);
}

TEST(CloseToConductors, AChargeAnywhereByAPlateOrItsEdgeFeelsTheRightForce) {
  SceneMaker maker(1);
  for (int i = 0; i < 60; ++i) {
    const glm::dvec2 from(i % 2 == 0 ? 1 : maker.between(-1, 1), 0);
    const std::array charge{from + std::pow(10.0, maker.between(-3.5, 0)) * maker.direction()};
    const SolvedWorld solved = solved_by_strip(charge);
    EXPECT_LT(error_against(1e9 * interaction_of(solved, 0).force, field_by_strip(charge, charge[0])), 1e-3)
        << i;
    EXPECT_TRUE(solved.inaccuracies.empty()) << i;
  }
}

TEST(CloseToConductors, AProbeByAPlateIsRefinedFor) {
  const std::array charge{glm::dvec2(0.3, 0.5)};
  for (const glm::dvec2 point :
       {glm::dvec2(0.1, 1e-3), {0.77, 4e-3}, {-0.4, 0.02}, {1.001, 0}, {0.9999, 1e-4}}) {
    SolvedWorld solved = solved_by_strip(charge);
    refine_for(std::array{plain({point, 0})}, solved);
    EXPECT_LT(error_against(read(solved, {point, 0}).field, field_by_strip(charge, point)), 1e-3) << point.x;
    EXPECT_TRUE(solved.inaccuracies.empty()) << point.x;
  }
}

// A neutral strip from -a to a, in a field E along it, makes the complex field E z / √(z² - a²).
TEST(CloseToConductors, AProbeByATinyPlateBesideALargeBodyIsRefinedFor) {
  for (const double a : {1e-4, 1e-5}) {
    for (const std::complex<double> z : {std::complex(0.9, 4e-3), {1.001, 0}, {0.9999, 1e-4}}) {
      SolvedWorld solved = solve_world(as_rods(
          with(world_of({}, 1e-6 * a), {metal(segment({-a, 0}, {a, 0}, 0)), ball({-2, 0}, 1, 1e-9)})));
      const glm::dvec3 point(a * z.real(), a * z.imag(), 0);
      refine_for(std::array{plain(point)}, solved);
      const std::complex<double> exact = kK * 1e-9 * std::conj(z / (std::sqrt(z - 1.0) * std::sqrt(z + 1.0)));
      EXPECT_LT(error_against(read(solved, point).field, {exact.real(), exact.imag()}), 1e-3) << a << z;
      EXPECT_TRUE(solved.inaccuracies.empty()) << a << z;
    }
  }
}

TEST(CloseToConductors, AChargeThatOverlapsAPlateLeavesTheRestOfItRefined) {
  const std::array charges{glm::dvec2(0.3, 0.5), glm::dvec2(-0.7, 1e-7)};
  for (const glm::dvec2 point : {glm::dvec2(0.1, 1e-3), {0.77, 4e-3}, {0.9999, 1e-4}}) {
    SolvedWorld solved = solved_by_strip(charges);
    refine_for(std::array{plain({point, 0})}, solved);
    EXPECT_LT(error_against(read(solved, {point, 0}).field, field_by_strip(charges, point)), 1e-3) << point.x;
    ASSERT_EQ(solved.inaccuracies.size(), 1) << point.x;
    EXPECT_TRUE(solved.inaccuracies[0].from_overlap);
    EXPECT_NEAR(solved.inaccuracies[0].at.x, -0.7, 1e-4);
    // Futile refinement would use them all.
    EXPECT_LT(solved.problem->solver()->basis().elements.size(), most_elements(ForceLaw::line) / 4);
  }
}

TEST(CloseToConductors, ManyChargesByAPlateAreRightOrWarnedOf) {
  for (const int count : {17, 30, 300}) {
    std::vector<glm::dvec2> charges(count);
    for (int i = 0; i < count; ++i) charges[i] = {1.8 * (i + 0.5) / count - 0.9, count < 100 ? 0.003 : 1e-4};
    const SolvedWorld solved = solved_by_strip(charges);
    double worst = 0;
    for (int i = 0; i < count; ++i)
      worst = std::max(
          worst, error_against(1e9 * interaction_of(solved, i).force, field_by_strip(charges, charges[i])));
    EXPECT_EQ(!solved.inaccuracies.empty(), count == 300);
    EXPECT_EQ(worst > 1e-3, count == 300) << worst;
  }
}

TEST(CloseToConductors, AThinCoaxialGapIsExact) {
  const SolvedWorld solved =
      solve_world(as_rods(with(world_of({}), {held(ball({0, 0}, 1), 1), held(ball({0, 0}, 1.001), 0)})));
  EXPECT_NEAR(solved.problem->capacitance(0, 1), 5.56603e-8, 1e-13);
  EXPECT_NEAR(read(solved, around({0, 0}, 1.0005, 0.123)).potential,
              std::log(1.001 / 1.0005) / std::log(1.001), 1e-9);
  EXPECT_TRUE(solved.inaccuracies.empty());
}

// Smythe, Static and Dynamic Electricity, 4.13.
TEST(CloseToConductors, AnEccentricThinGapHasItsCapacitance) {
  const SolvedWorld solved =
      solve_world(as_rods(with(world_of({}), {held(ball({0.0015, 0}, 1), 1), held(ball({0, 0}, 1.002), 0)})));
  const double alpha = std::acosh((1 + 1.002 * 1.002 - 0.0015 * 0.0015) / (2 * 1.002));
  EXPECT_NEAR(solved.problem->capacitance(0, 1) * 2 * kK * alpha, 1, 1e-4);
  EXPECT_TRUE(solved.inaccuracies.empty());
}

// For thin wires, a charge at the centre of n on a unit circle has the potential of Maxwell's grating:
// 2kq (ln(1 / r) + ln(1 / (n a)) / n), where a is the wires' radius, to within (n a)² / 2n.
TEST(CloseToConductors, ACageOfWiresIsMaxwellsGrating) {
  for (const auto& [count, radius] : {std::pair{40, 0.01}, {100, 0.01}, {100, 0.001}, {200, 0.002}}) {
    World cage = as_rods(world_of({at(0, 0, 1e-9)}));
    for (int i = 0; i < count; ++i) cage.add_body(held(ball(around({0, 0}, 1, 1.0 * i / count), radius), 0));
    const SolvedWorld solved = solve_world(cage);
    ASSERT_FALSE(solved.fault || !solved.inaccuracies.empty()) << count;
    const double filled = count * radius;
    EXPECT_NEAR(read(solved, {0.5, 0, 0}).potential / (2 * kK * 1e-9), std::log(2) - std::log(filled) / count,
                0.5 * filled * filled / count);
  }
}

}  // namespace
}  // namespace efield::test
