#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "physics/contours.hpp"
#include "physics/energy.hpp"
#include "physics/field_lines.hpp"
#include "physics/flux.hpp"
#include "physics/surface_charge.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

/// The worst error of E, as a share of the right field, on spheres or circles around a centre.
double worst_field_error(const WorldSources& sources, const World& equivalent, glm::dvec2 centre,
                         std::initializer_list<double> radii) {
  double worst = -1;
  for (const double radius : radii) {
    for (int i = 0; i < 97; ++i) {
      const glm::dvec3 point =
          around(centre, radius, i / 97.0, sources.field.law == ForceLaw::line ? 0 : i % 3 * 0.5);
      const bool too_close = std::ranges::any_of(sources.origin.fixtures, [&](const Fixture& fixture) {
        return fixture.conducting && (glm::length(fixture.offset_to(point)) < 0.099 * fixture.radius ||
                                      sources.shielded_potential(point));
      });
      if (too_close) continue;
      const Expected expected = reference_field(equivalent, point);
      const glm::dvec3 field =
          glm::dvec3(expected.ex, expected.ey, expected.ez) + glm::dvec3(equivalent.uniform.field, 0);
      worst = std::max(worst, glm::distance(read(sources, point).field, field) / glm::length(field));
    }
  }
  return worst < 0 ? HUGE_VAL : worst;
}

/// Adds a charge and its images in grounded spheres, image upon image, until they are negligible.
void add_images(World& images, const Fixtures& spheres, glm::dvec3 place, double q,
                std::size_t from = SIZE_MAX) {
  images.add({.position = place, .q = q});
  for (std::size_t i = 0; i < spheres.size() && std::abs(q) > 1e-22; ++i) {
    const glm::dvec3 centre(spheres[i].points[0], 0);
    const double ratio = spheres[i].radius / glm::distance(place, centre);
    if (i != from) add_images(images, spheres, centre + ratio * ratio * (place - centre), -ratio * q, i);
  }
}

/// For a world whose spheres are all held.
World images_of(const World& world) {
  World images = world_of({}, 1e-9);
  for (const Charge& charge : world.charges) add_images(images, world.fixtures, charge.position, charge.q);
  for (std::size_t i = 0; i < world.fixtures.size(); ++i) {
    const Fixture& sphere = world.fixtures[i];
    add_images(images, world.fixtures, {sphere.points[0], 0}, *sphere.potential * sphere.radius / kK, i);
  }
  return images;
}

TEST(Spheres, AGroundedOneActsAsItsImage) {
  const WorldSources sources = gather_sources(with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)}));
  EXPECT_LT(worst_field_error(sources, world_of({at(2, 0, 1e-9), at(0.5, 0, -0.5e-9)}), {0, 0}, {1.1, 3}),
            1e-12);
  EXPECT_NEAR(sources.conductors[0].q, -0.5e-9, 1e-21);
  EXPECT_NEAR(interaction_of(sources, 0).force.x, -kK * 0.5e-18 / 2.25, 1e-20);
  EXPECT_NEAR(measure_energies(sources).potential, -kK * 1e-18 / 6, 1e-20);
  EXPECT_TRUE(read(sources, {0.3, 0.3, 0.3}).inside);
  EXPECT_EQ(read(sources, {0.3, 0.3, 0.3}).field, glm::dvec3(0));
}

TEST(Spheres, TwoMatchTheirSeriesHoweverClose) {
  for (const double distance : {1.51, 1.6, 2.5, 20.0}) {
    const World world = with(world_of({}), {held(ball({0, 0}, 1), 10), held(ball({distance, 0}, 0.5), -4)});
    const WorldSources sources = gather_sources(world);
    const World images = images_of(world);
    EXPECT_LT(worst_field_error(sources, images, {0, 0}, {1.1, 30}), 1e-3) << distance;
    EXPECT_LT(worst_field_error(sources, images, {distance, 0}, {0.55}), 1e-3) << distance;
    double q = 0;
    for (const Charge& image : images.charges) q += image.position.x < 1 ? image.q : 0;
    EXPECT_NEAR(sources.conductors[0].q / q, 1, 1e-6);
  }
}

TEST(Spheres, TheCapacitanceOfTwoLikeOnesIsKelvins) {
  const double alpha = std::acosh(1.1);
  double sum = 0;
  for (int n = 1; n < 200; ++n) sum += std::sinh(alpha) / std::sinh(n * alpha);
  const WorldSources sources = gather_sources(with(world_of({}), {ball({0, 0}, 1), ball({0, 2.2}, 1)}));
  EXPECT_NEAR(sources.surroundings->capacitance(0, 1) / (sum / (2 * kK)), 1, 1e-6);
}

TEST(Spheres, TwoAnswerAChargeOffThePlane) {
  const World world = with(world_of({{.position = {1.1, 0.7, 0.3}, .q = 1e-9}}),
                           {held(ball({0, 0}, 1), 0), held(ball({2.3, 0}, 1), 5)});
  for (const Fixture& sphere : world.fixtures)
    EXPECT_LT(worst_field_error(gather_sources(world), images_of(world), sphere.points[0], {1.1}), 1e-3);
}

// Images converge too slowly here. But the field that has the right potentials on the surfaces is the only
// one.
TEST(Spheres, ManyAreEachAtOnePotential) {
  World lattice = world_of({at(1.5, 1.5, 1e-9)});
  for (const double x : {0, 3, 6, 9}) {
    for (const double y : {0, 3, 6})
      lattice.add_fixture(x == y ? held(ball({x, y}, 1), 5 - x) : ball({x, y}, 1, (x - y) * 1e-10));
  }
  for (const World& world : {lattice, with(world_of({{.position = {1.1, 0.7, 0.3}, .q = 1e-9}}),
                                           {held(ball({0, 0}, 1), 3), held(ball({2.8, 0}, 0.8), 0),
                                            held(ball({1, 2.6}, 0.7), -8)})}) {
    const WorldSources sources = gather_sources(world);
    double worst = 0;
    for (std::size_t i = 0; i < world.fixtures.size(); ++i) {
      for (int point = 0; point < 300; ++point) {
        const glm::dvec3 at = around(world.fixtures[i].points[0], (1 + 1e-9) * world.fixtures[i].radius,
                                     point * std::numbers::phi, std::asin(point / 150.0 - 1));
        worst = std::max(worst, std::abs(read(sources, at).potential - sources.conductors.at(i).potential));
      }
    }
    EXPECT_LT(worst, 1e-4 * 10);
  }
}

TEST(Spheres, ACavityHidesWhereItsChargeIs) {
  const WorldSources sources =
      gather_sources(with(world_of({at(0.5, 0, 1e-9)}), {ball({0, 0}, 1.5, 2e-9, 1)}));
  EXPECT_LT(worst_field_error(sources, world_of({at(0, 0, 3e-9)}), {0, 0}, {1.65, 9}), 1e-9);
  EXPECT_LT(worst_field_error(sources, world_of({at(0.5, 0, 1e-9), at(2, 0, -2e-9)}), {0, 0}, {0.2, 0.85}),
            1e-9);
  EXPECT_NEAR(sources.conductors[0].potential, kK * 3e-9 / 1.5, 1e-9);
  EXPECT_NEAR(sources.conductors[0].inner_q, -1e-9, 1e-20);
  EXPECT_NEAR(sources.conductors[0].outer_q, 3e-9, 1e-20);
  EXPECT_FALSE(read(sources, {0, 0, 0}).inside);
  EXPECT_TRUE(read(sources, {0, 1.2, 0}).inside);
}

TEST(Spheres, OneInAnothersCavityMakesASphericalCapacitor) {
  const auto capacitance = [](double offset) {
    return gather_sources(with(world_of({}), {ball({offset, 0}, 1), ball({0, 0}, 3, 0, 2)}))
        .surroundings->capacitance(0, 1);
  };
  EXPECT_NEAR(capacitance(0) * kK, 2, 1e-9);
  EXPECT_NEAR(gather_sources(with(world_of({}), {ball({0, 0}, 0.99), ball({0, 0}, 3, 0, 1)}))
                      .surroundings->capacitance(0, 1) *
                  kK,
              99, 1e-7);
  // Smythe, Static and Dynamic Electricity, 5.08.
  const double alpha = std::acosh((1 + 4 - 0.64) / 4);
  double sum = 0;
  for (int n = 1; n < 200; ++n)
    sum += 2 * std::sinh(alpha) / (2 * std::sinh(n * alpha) - std::sinh((n - 1) * alpha));
  EXPECT_NEAR(capacitance(0.8) * kK / sum, 1, 1e-6);
}

TEST(Spheres, AnswerAUniformFieldARingAndABuriedCharge) {
  World world = with(world_of({}), {ball({1, 2}, 1)});
  world.uniform.field = {30, 40};
  World dipole =
      world_of({at(1 + 6e-5, 2 + 8e-5, 50 / (2e-4 * kK)), at(1 - 6e-5, 2 - 8e-5, -50 / (2e-4 * kK))}, 1e-9);
  dipole.uniform = world.uniform;
  EXPECT_LT(worst_field_error(gather_sources(world), dipole, {1, 2}, {1.1, 4}), 1e-3);
  EXPECT_NEAR(gather_sources(world).conductors[0].potential, -110, 1e-9);

  World images = world_of({}, 1e-9);
  const World ringed = with(world_of({}), {held(ball({0, 0}, 1), 0)});
  for (int i = 0; i < 2000; ++i)
    add_images(images, ringed.fixtures, around({0.4, 0}, 1.7, i / 2000.0), 1e-12);
  EXPECT_LT(
      worst_field_error(gather_sources(with(ringed, {ring({0.4, 0}, 1.7, 2e-9)})), images, {0, 0}, {1.1}),
      1e-3);

  const WorldSources buried = gather_sources(with(world_of({at(0.6, 0.2, 1e-9)}), {ball({0, 0}, 1)}));
  EXPECT_LT(worst_field_error(buried, world_of({at(0, 0, 1e-9)}), {0, 0}, {1.1}), 1e-9);
  EXPECT_LT(glm::length(interaction_of(buried, 0).force), 1e-25);
}

TEST(Cylinders, CoaxialOnesHaveTheTextbooksCharge) {
  for (const double scale : {1e-9, 1.0, 1e3}) {
    const WorldSources sources = gather_sources(
        as_rods(with(world_of({}), {held(ball({0, 0}, scale), 1), held(ball({0, 0}, 3 * scale), 0)})));
    const double q = 1 / (2 * kK * std::log(3.0));
    EXPECT_NEAR(sources.conductors[0].q / q, 1, 1e-5);
    EXPECT_NEAR(sources.conductors[1].inner_q / q, -1, 1e-5);
    EXPECT_NEAR(sources.surroundings->capacitance(0, 1) / q, 1, 1e-5);
    EXPECT_NEAR(read(sources, {0, 2 * scale, 0}).potential, std::log(1.5) / std::log(3.0), 1e-5);
    EXPECT_LT(worst_field_error(sources, as_rods(world_of({at(0, 0, q)}, 1e-20)), {0, 0},
                                {1.1 * scale, 2.7 * scale}),
              1e-3);
    EXPECT_EQ(sources.shielded_potential({4 * scale, 0, 0}), 0.0);
    const double level = 0;
    EXPECT_THAT(exact_contours(sources.field, {{{}, 8 * scale}}, {&level, 1}, {}, plateaus_of(sources)),
                testing::IsEmpty());
  }
}

TEST(Cylinders, TwoParallelOnesActAsTwoLines) {
  for (const double half_distance : {1.01, 1.1, 2.0, 30.0}) {
    const WorldSources sources = gather_sources(as_rods(
        with(world_of({}), {held(ball({-half_distance, 0}, 1), 7), held(ball({half_distance, 0}, 1), 5)})));
    const double q = 2 / (4 * kK * std::acosh(half_distance)),
                 focus = std::sqrt(half_distance * half_distance - 1);
    EXPECT_NEAR(sources.conductors[0].q / q, 1, 1e-4) << half_distance;
    EXPECT_EQ(sources.net_charge(), 0);
    EXPECT_NEAR(read(sources, {0, 3, 0}).potential, 6, 1e-6);
    EXPECT_LT(worst_field_error(sources, as_rods(world_of({at(-focus, 0, q), at(focus, 0, -q)})),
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
        worst_field_error(gather_sources(with(charge, {held(ball({0, 0}, 1), 0)})), images, {0, 0}, {1.1, 3}),
        1e-3)
        << distance;
    images.add(at(0, 0, 1e-9));
    const WorldSources isolated = gather_sources(with(charge, {ball({0, 0}, 1)}));
    EXPECT_NEAR(interaction_of(isolated, 0).force.x /
                    (2 * kK * 1e-18 * (1 / distance - 1 / (distance - 1 / distance))),
                1, 1e-3);
    EXPECT_NEAR(isolated.conductors[0].potential, -2 * kK * 1e-9 * std::log(distance), 1e-4);
  }
}

TEST(Shells, AnEmptyCageHasNoFieldInside) {
  for (const Fixture& cage : {ball({0, 0}, 1), polygon({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}),
                              polygon({{-1, -0.7}, {0, 1.5}, {1.2, -0.7}}),
                              polygon({{-1, -1}, {1, -1}, {1, 1}, {0, 0.2}, {-1, 1}})}) {
    World world = as_rods(with(world_of({at(1.8, 0.3, 1e-9)}), {cage}));
    world.uniform.field = {20, -10};
    const WorldSources sources = gather_sources(world);
    double worst = -1;
    for (int i = 0; i < 4000; ++i) {
      const glm::dvec3 point = around({0, 0}, 1.5 * std::sqrt(i / 4000.0), i * std::numbers::phi);
      if (cage.encloses(point) && glm::length(cage.offset_to(point)) >= 0.1)
        worst = std::max(worst, glm::length(read(sources, point).field));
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
    const WorldSources sources = gather_sources(as_rods(with(world_of({}), {shape})));
    EXPECT_NEAR(sources.conductors[0].potential / (2 * kK * 1e-9), -std::log(capacity), 1e-4);
  }
}

TEST(Shells, AChargeFindsItsImageHoweverLongThePlateIs) {
  for (const double height : {1.0, 0.013}) {
    const WorldSources sources = gather_sources(
        as_rods(with(world_of({at(0.3, height, 1e-9)}, 1e-3), {held(segment({-500, 0}, {500, 0}, 0), 0)})));
    EXPECT_LT(glm::distance(interaction_of(sources, 0).force * height / (kK * 1e-18), {0, -1, 0}), 1e-3);
    EXPECT_LT(
        worst_field_error(sources, as_rods(world_of({at(0.3, height, 1e-9), at(0.3, -height, -1e-9)}, 1e-3)),
                          {0.3, height}, {0.7 * height}),
        1e-3);
    EXPECT_LT(std::abs(read(sources, {0.3, -0.3 * height, 0}).potential), 1e-3 * kK * 1e-9);
  }
}

TEST(Shells, FacesShowTheirChargeSeparately) {
  const WorldSources sources = gather_sources(
      as_rods(with(world_of({at(0.4, 0.1, 1e-9)}), {polygon({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 2e-9)})));
  const std::vector<Face> faces = conductor_faces(sources, 0);
  ASSERT_EQ(faces.size(), 2);
  for (const Face& face : faces) {
    double strength = 0;
    for (const Patch& patch : face.patches) strength += patch.strength;
    EXPECT_NEAR(strength / (kK * 1e-9), face.inner ? -1 : 3, 0.02);
  }
  EXPECT_NEAR(sources.conductors[0].outer_q, 3e-9, 1e-20);
}

TEST(Shells, ALoneHeldOneHasNoField) {
  const WorldSources sources = gather_sources(as_rods(with(world_of({}), {held(ball({0, 0}, 1), 5)})));
  EXPECT_TRUE(sources.lacks_ground());
  EXPECT_EQ(read(sources, {3, 0, 0}).potential, 5);
  EXPECT_EQ(read(sources, {3, 0, 0}).field, glm::dvec3(0));
  EXPECT_THAT(trace_field_lines(sources, {}, {}).lines, testing::IsEmpty());
}

TEST(Conductors, LinesEndOnThemAtRightAngles) {
  for (const ForceLaw law : {ForceLaw::point, ForceLaw::line}) {
    World world = with(world_of({at(1.8, 0.3, 1e-9)}), {held(ball({0, 0}, 1), 0)});
    world.constants.law = law;
    int landed = 0;
    for (const FieldLine& line : trace_field_lines(gather_sources(world), {}, 24).lines) {
      for (const glm::dvec2 point : line.points) EXPECT_GT(glm::length(point), 0.999);
      if (line.end != LineEnd::fixture) continue;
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
      const GaussReading reading = gauss_sphere(world, {}, radius);
      EXPECT_NEAR(reading.enclosed_charge, q, 1e-14);
      EXPECT_NEAR(reading.flux / per_coulomb, q, 1e-14);
    }
    for (const GaussReading& cutting :
         {gauss_sphere(world, {4.9, 0.3, 0}, 0.8), gauss_box(world, {3.6, -0.4}, {6, 2}, 0)}) {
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
    const WorldSources sources = gather_sources(world);
    EXPECT_EQ(sources.conductors[0].inner_q, 0);
    EXPECT_NEAR(sources.conductors[0].outer_q, 1e-9, 1e-20);
    EXPECT_NEAR(gauss_sphere(sources, {}, 1.1).enclosed_charge, 0, 1e-15);
    EXPECT_LT(glm::length(interaction_of(sources, 0).force), 1e-6 * kK * 1e-18);
    EXPECT_LT(worst_field_error(sources, centred, {0, 0}, {1.65}), 1e-6);
  }
}

TEST(Conductors, ASurfaceOnTheirOwnEnclosesThemAndOneAlongAWireHalfOfIt) {
  const World lines = as_rods(world_of({}));
  for (const auto& [reading, q] :
       {std::pair{gauss_sphere(with(world_of({}), {ball({0, 0}, 1, 1e-9)}), {}, 1), 1e-9},
        {gauss_sphere(with(lines, {ball({0, 0}, 1, 1e-9)}), {}, 1), 1e-9},
        {gauss_sphere(with(lines, {ring({0, 0}, 1, 1e-9)}), {}, 1), 1e-9},
        {gauss_box(with(lines, {polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 1e-9)}), {0, 0}, {1, 1}, 0), 1e-9},
        {gauss_sphere(with(world_of({}, 1e-4), {ring({0, 0}, 1, 1e-9)}), {}, 1), 0.5e-9}}) {
    EXPECT_NEAR(reading.enclosed_charge, q, 1e-15);
    EXPECT_NEAR(reading.flux / (4 * pi * kK), q, 1e-12);
  }
}

TEST(Conductors, KeepTheirFactorisationWhileTheirShapesStand) {
  World world = as_rods(with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)}));
  const WorldSources first = gather_sources(world);
  world.charges.edit(0).position.x = 3;
  world.fixtures.edit(0).potential = 4;
  EXPECT_EQ(gather_sources(world, first).surroundings->system(), first.surroundings->system());
  EXPECT_EQ(read(gather_sources(world, first), {5, 1, 0}).potential,
            read(gather_sources(world), {5, 1, 0}).potential);
  world.fixtures.edit(0).radius = 2;
  EXPECT_NE(gather_sources(world, first).surroundings->system(), first.surroundings->system());
}

TEST(Conductors, ThoseThatCannotBeSolvedAreNamedAndShowNoField) {
  const World lines = as_rods(world_of({at(9, 9, 1e-9)}));
  World many = lines;
  for (int i = 0; i < 40; ++i) many.add_fixture(ball({3.0 * i, 0}, 1));
  const std::vector<std::pair<World, const char*>> cases{
      {with(lines, {ball({0, 0}, 1), ball({1, 0}, 1)}),
       "conductors[0] and conductors[1]: two conductors touch"},
      {with(lines, {ball({0, 0}, 1), ball({2, 0}, 1)}), "touch"},
      {with(lines, {ball({0, 0}, 1), ball({0, 0}, 1)}), "touch"},
      {with(lines, {metal(segment({0, 0}, {2, 0}, 0)), metal(segment({1, 0}, {3, 0}, 0))}), "touch"},
      {with(world_of({}), {ball({0, 0}, 2), ball({0.1, 0}, 1)}), "overlap"},
      {with(world_of({}), {ball({0, 0}, 1), segment({0, 0}, {3, 0}, 1e-9)}),
       "segments[0] and conductors[0]: a charged rod touches"},
      {with(lines, {polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}})}), "crosses"},
      {with(lines, {polygon({{0, 0}, {1, 1}, {2, 2}})}), "no area"},
      {with(lines, {polygon({{1, 1}, {1, 1}, {1, 1}})}), "no size"},
      {with(lines, {ball({1, 1}, 1e-14)}), "no size"},
      {with(world_of({}), {polygon({{0, 0}, {1, 0}, {0, 1}})}), R"(set "law": "line")"},
      {with(world_of({at(0.95, 0, 1e-9)}), {ball({0, 0}, 0.9), ball({0, 0}, 2, 0, 1)}), "only test charges"},
      {many, "limit of 2,000 elements"},
      {with(random_world(20'001, {1, 1, 0}, 1e-4), {ball({5, 0}, 1)}), "limit is 20,000 charges"}};
  for (const auto& [world, message] : cases) {
    const WorldSources sources = gather_sources(world);
    ASSERT_TRUE(sources.fault) << message;
    EXPECT_THAT(sources.fault->with_keys(world), HasSubstr(message));
    EXPECT_TRUE(sources.field.empty());
  }
}

TEST(Conductors, AChargeOnTheSurfaceLeavesEverythingFinite) {
  for (const World& world :
       {with(world_of({at(1, 0, 1e-9)}), {ball({0, 0}, 1)}),
        with(world_of({at(0, 0, 1e-9)}), {ball({0, 0}, 1, 0, 0.5)}),
        as_rods(with(world_of({at(1, 1, 1e-9)}), {held(polygon({{0, 0}, {1, 0}, {1, 1}}), 0)}))}) {
    const WorldSources sources = gather_sources(world);
    EXPECT_TRUE(std::isfinite(glm::length(interaction_of(sources, 0).force) +
                              measure_energies(sources).potential + sources.conductors[0].potential));
    for (const FieldLine& line : trace_field_lines(sources, {}, {}).lines)
      EXPECT_TRUE(std::isfinite(glm::length(line.points.back())));
  }
}

}  // namespace
}  // namespace efield::test
