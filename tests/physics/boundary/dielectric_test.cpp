#include <gmock/gmock.h>

#include "physics/measure/body_force.hpp"
#include "physics/measure/energy.hpp"
#include "tests/support/matter.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

constexpr double kEpsilon0 = 1 / (4 * pi * kK);

SolvedWorld solved_cleanly(const World& world) {
  SolvedWorld solved = solve_world(world);
  EXPECT_EQ(solved.fault.value_or(Fault{}).cause, "");
  EXPECT_TRUE(solved.inaccuracies.empty());
  return solved;
}

World capacitor(World world, double half_width, double depth = 0) {
  return with(std::move(world), {at_volts(Segment{{-half_width, 0.5}, {half_width, 0.5}, depth}, 5),
                                 at_volts(Segment{{-half_width, -0.5}, {half_width, -0.5}, depth}, -5)});
}

TEST(Dielectrics, WeakenAUniformFieldByTheClosedForms) {
  for (const double permittivity : {1.0, 4.0, 80.0, kMostPermittivity}) {
    const World world = in_field(with({}, {dielectric(Ball{.radius = 1}, permittivity)}), {3, 0});
    EXPECT_NEAR(read(solved_cleanly(world), {0.2, 0.3, 0.1}).field.x * (permittivity + 2) / 9, 1, 1e-3);
    EXPECT_NEAR(read(solved_cleanly(as_rods(world)), {0.2, 0.3, 0}).field.x * (permittivity + 1) / 6, 1,
                1e-3);
  }
  const World turned = in_field(with({}, {dielectric(turned_arc({0, 0}, 1, 0.5), 4)}), {0.6, 0.8});
  EXPECT_LT(glm::distance(read(solved_cleanly(turned), {0.2, 0.3, 0.1}).field, glm::dvec3(0.3, 0.4, 0)),
            5e-4);
  Polygon many_sided;
  for (int i = 0; i < 192; ++i) many_sided.corners.push_back(around({0, 0}, 1, i / 192.0));
  EXPECT_NEAR(
      read(solved_cleanly(in_field(as_rods(with({}, {dielectric(many_sided, 80)})), {1, 0})), {0.2, 0.3, 0})
              .field.x *
          81 / 2,
      1, 1e-3);
}

TEST(Dielectrics, AShellScreensItsCavity) {
  for (const double inner : {0.5, 0.95}) {
    const World world = in_field(with({}, {dielectric(Ball{.radius = 1, .inner_radius = inner}, 5)}), {1, 0});
    EXPECT_NEAR(read(solved_cleanly(world), {0.1, 0.2, 0}).field.x, 45 / (77 - 32 * std::pow(inner, 3)), 5e-4)
        << inner;
    EXPECT_NEAR(read(solved_cleanly(as_rods(world)), {0.1, 0.2, 0}).field.x, 20 / (36 - 16 * inner * inner),
                5e-4)
        << inner;
  }
}

TEST(Dielectrics, ABubbleInAMediumIsADielectricOfLowerPermittivity) {
  World world = in_field(with({}, {dielectric(Ball{.radius = 1}, 1)}), {1, 0});
  world.constants.permittivity = 4;
  const Reading inside = read(solved_cleanly(world), {0.2, 0.1, 0});
  EXPECT_NEAR(inside.field.x, 12.0 / 9, 1e-5);
  EXPECT_EQ(inside.permittivity, 1);
  EXPECT_NEAR(inside.displacement.x / kEpsilon0, 12.0 / 9, 1e-5);
}

TEST(Dielectrics, PullAChargeAsHardAsItPullsThem) {
  const SolvedWorld cylinder =
      solved_cleanly(as_rods(with(world_of({at(2, 0, kQ)}), {dielectric(Ball{.radius = 1}, 4)})));
  EXPECT_NEAR(interaction_of(cylinder, 0).force.x / -1.7975104e-9, 1, 1e-6);
  EXPECT_NEAR(force_on_body(cylinder, 0).newtons.x / 1.7975104e-9, 1, 1e-6);
  for (const double distance : {1.02, 1.3, 5.0}) {
    double pull = 0;
    for (int l = 1; l < 2000; ++l)
      pull += kK * kQ * kQ * 3 * l * (l + 1) / (5 * l + 1) / std::pow(distance, 2 * l + 3);
    const SolvedWorld ball =
        solved_cleanly(with(world_of({at(distance, 0, kQ)}, 1e-3), {dielectric(Ball{.radius = 1}, 4)}));
    EXPECT_NEAR(interaction_of(ball, 0).force.x / -pull, 1, 1e-4) << distance;
    EXPECT_NEAR(force_on_body(ball, 0).newtons.x / pull, 1, 1e-4) << distance;
  }
}

TEST(Dielectrics, HoldChargesAndWeakenTheirFields) {
  // Far from the surface, two charges pull as in an endless medium, and their energy has no part of their
  // own.
  const SolvedWorld pair = solved_cleanly(
      with(world_of({at(-0.01, 0, kQ), at(0.01, 0, -kQ)}, 1e-4), {dielectric(Ball{.radius = 10}, 4)}));
  EXPECT_NEAR(interaction_of(pair, 0).force.x / (kK * kQ * kQ / 4 / 4e-4), 1, 1e-6);
  EXPECT_NEAR(measure_energies(pair).potential / (-kK * kQ * kQ / 4 / 0.02), 1, 1e-6);
  // An even charge that fills the dielectric.
  const SolvedWorld filled =
      solved_cleanly(with({}, {charged(Ball{.radius = 1}, kQ), dielectric(Ball{.radius = 1}, 3)}));
  EXPECT_NEAR(read(filled, {0.5, 0, 0}).field.x, kK * kQ / 6, 1e-9);
  EXPECT_NEAR(read(filled, {2, 0, 0}).field.x, kK * kQ / 4, 1e-9);
  // Far away, only the free charge shows, however high the permittivity.
  for (const double x : {0.1, 0.5}) {
    const SolvedWorld boxed =
        solve_world(with(world_of({at(x, 0.1, kQ)}), {dielectric(box({-0.5, -0.5}, {0.5, 0.5}, 1), 80)}));
    EXPECT_NEAR(read(boxed, {0, 0, 1e4}).potential * 1e4 / (kK * kQ), 1, 1e-4) << x;
    EXPECT_EQ(std::ranges::any_of(boxed.inaccuracies, &Inaccuracy::from_overlap), x == 0.5);
  }
}

TEST(Dielectrics, RaiseTheCapacitanceOfCoaxialCylindersAndOfSpheres) {
  const Body coat = dielectric(Ball{.radius = 1.5, .inner_radius = 1}, 4),
             core = at_volts(Ball{.radius = 1}, 1);
  const SolvedWorld coaxial = solved_cleanly(as_rods(with({}, {coat, core, at_volts(Ball{.radius = 2}, 0)})));
  EXPECT_NEAR(coaxial.problem->capacitance(0, 1) / 142.996373e-12, 1, 1e-6);
  const SolvedWorld spheres =
      solved_cleanly(with({}, {coat, core, at_volts(Ball{.radius = 2.2, .inner_radius = 2}, 0)}));
  EXPECT_NEAR(spheres.boundary.conductors[0].q / 445.060022e-12, 1, 1e-6);
  // A dielectric may also hold the core, and fill the outer conductor.
  const SolvedWorld full = solved_cleanly(
      as_rods(with({}, {dielectric(Ball{.radius = 2}, 3), core, at_volts(Ball{.radius = 2}, 0)})));
  EXPECT_NEAR(full.boundary.conductors[0].q * 2 * kK * std::log(2), 3, 1e-6);
}

TEST(Dielectrics, StackedSlabsHaveOneDisplacement) {
  for (const double depth : {0.0, 8.0}) {
    const World slabs =
        with(depth == 0 ? as_rods({}) : World{},
             {dielectric(box({-4, -0.5}, {4, 0}, depth), 2), dielectric(box({-4, 0}, {4, 0.5}, depth), 5)});
    const SolvedWorld solved = solved_cleanly(capacitor(slabs, 4, depth));
    for (const double y : {-0.25, 0.25})
      EXPECT_NEAR(read(solved, {0.1, y, 0}).displacement.y / kEpsilon0 * (0.5 / 2 + 0.5 / 5), -10, 1e-2)
          << depth;
    EXPECT_NEAR(stored_energy(solved) / (50 * solved.problem->capacitance(0, 1)), 1, 1e-3);
  }
}

TEST(Dielectrics, ASlabIsDrawnIntoACapacitorByTheSlopeOfItsCapacitance) {
  for (const double gap : {0.0, 0.02, 0.2}) {
    const auto slid_to = [&](double x) {
      return solved_cleanly(
          capacitor(as_rods(with({}, {dielectric(box({x - 10, gap - 0.5}, {x, 0.5 - gap}), 4)})), 5));
    };
    const double slope = slid_to(0.25).problem->capacitance(0, 1) - slid_to(-0.25).problem->capacitance(0, 1);
    const BodyForce force = force_on_body(slid_to(0), 0);
    EXPECT_NEAR(force.newtons.x / (50 * slope / 0.5), 1, 1e-3) << gap;
    EXPECT_FALSE(force.is_inaccurate) << gap;
  }
}

TEST(Dielectrics, ADraggedSlabsReadingsAreGoodToOnePerCent) {
  for (const double x : {-4.9, -2.0, 0.3, 4.0}) {
    const World world = capacitor(as_rods(with({}, {dielectric(box({x - 10, -0.5}, {x, 0.5}), 4)})), 5);
    const SolvedWorld draft = solve_world(world, {}, Detail::draft), full = solved_cleanly(world);
    EXPECT_TRUE(draft.is_draft);
    EXPECT_NEAR(draft.problem->capacitance(0, 1) / full.problem->capacitance(0, 1), 1, 1e-2) << x;
    EXPECT_NEAR(force_on_body(draft, 0).newtons.x / force_on_body(full, 0).newtons.x, 1, 1e-2) << x;
  }
}

TEST(Dielectrics, PlatesDippedIntoOneGainItsCapacitance) {
  const auto dipped_to = [&](double x) {
    return solved_cleanly(capacitor(as_rods(with({}, {dielectric(box({-40, -30}, {x, 30}), 3)})), 8))
        .problem->capacitance(0, 1);
  };
  // By symmetry, half way in it has the mean of both media.
  EXPECT_NEAR(dipped_to(0) / solve_world(capacitor(as_rods({}), 8)).problem->capacitance(0, 1), 2, 2e-3);
}

TEST(Dielectrics, MeetTheBoundaryConditions) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (const World& world : polarised_scenes()) {
    SolvedWorld solved = solved_cleanly(world);
    int tried = 0;
    for (int i = 0; i < (world.bodies[0].shape.is<Ball>() ? 8 : 60); ++i) {
      const Shape& shape = world.bodies[0].shape;
      const glm::dvec3 near = world.constants.project_for_law(
          shape.bounds().centre() +
          0.45 * shape.bounds().size() * glm::dvec3(unit(random), unit(random), unit(random)));
      const glm::dvec3 normal = glm::normalize(shape.offset_to(near)), on = near - shape.offset_to(near);
      // Each side is extrapolated from where the elements' ripple has gone.
      const double step = shape.is<Ball>() ? 1e-4 : (world.constants.law == ForceLaw::line ? 0.03 : 0.08);
      const auto is_clear = [&](const Body& other) {
        return other.id == world.bodies[0].id
                   ? glm::length(shape.offset_to(on + 4.5 * step * normal)) > 4.4 * step &&
                         glm::length(shape.offset_to(on - 4.5 * step * normal)) > 4.4 * step
                   : glm::length(other.shape.offset_to(on)) > 12 * step;
      };
      if (!std::ranges::all_of(world.bodies, is_clear)) continue;
      if (shape.is<Ball>())
        refine_for(std::array{plain(on + step * normal), plain(on - step * normal)}, solved);
      const auto limit = [&](double side) {
        const auto field = [&](int steps) { return read(solved, on + side * steps * step * normal).field; };
        return 4.0 * field(1) - 6.0 * field(2) + 4.0 * field(3) - field(4);
      };
      const glm::dvec3 front = limit(1), back = limit(-1);
      const double ratio =
          read(solved, on - step * normal).permittivity / read(solved, on + step * normal).permittivity;
      const double allowed =
          (shape.is<Ball>() ? 1e-3 : 0.03) * (glm::length(front) + ratio * glm::length(back));
      EXPECT_LT(glm::length(glm::cross(front - back, normal)), allowed);
      EXPECT_NEAR(glm::dot(front, normal), ratio * glm::dot(back, normal), allowed);
      ++tried;
    }
    EXPECT_GT(tried, 2);
  }
}

TEST(Dielectrics, WarnWhereAWeakInnerFieldIsLostInThePanelsError) {
  SolvedWorld solved = solve_world(in_field(with({}, {dielectric(turned_arc({0, 0}, 1, 0.5), 80)}), {1, 0}));
  refine_for(std::array{Double3{}}, solved);
  ASSERT_FALSE(solved.inaccuracies.empty());
  EXPECT_GT(solved.inaccuracies[0].relative_error, std::abs(read(solved, {}).field.x * 82 / 3 - 1));
}

TEST(Dielectrics, OverlapsThatMeanNothingAreRefused) {
  const Body glass = dielectric(Ball{.radius = 1}, 4);
  for (const auto& [other, cause] : std::initializer_list<std::pair<Body, const char*>>{
           {dielectric(Ball{{1, 0, 0}, 1}, 2), "two dielectrics overlap"},
           {dielectric(Ball{.radius = 1}, 2), "two dielectrics overlap"},
           {dielectric(box({0, 0}, {2, 2}, 1), 2), "two dielectrics overlap"},
           {at_volts(Ball{{1, 0, 0}, 0.5}, 0), "overlaps a conductor"},
           {at_volts(Ball{.radius = 2}, 0), "overlaps a conductor"},
           {at_volts(Disc{.radius = 2}, 0), "overlaps a conductor"},
           {at_volts(Plane{}, 0), "overlaps a conductor"},
           {charged(Ball{.radius = 2}, kQ), "overlaps a dielectric"},
           {segment({0, 0}, {2, 0}, kQ), "touches the surface of a dielectric"},
           {sheet({}, kQ), "touches the surface of a dielectric"}})
    EXPECT_THAT(solve_world(with({}, {glass, other})).fault.value_or(Fault{}).cause, HasSubstr(cause))
        << other.name(ForceLaw::point);
}

}  // namespace
}  // namespace efield::test
