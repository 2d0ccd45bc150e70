#include <gmock/gmock.h>

#include "physics/measure/energy.hpp"
#include "tests/support/equivalent_field.hpp"

namespace efield::test {
namespace {

/// Adds a charge and its images in grounded spheres, image upon image, until they are negligible.
void add_images(World& images, const Bodies& spheres, glm::dvec3 place, double q,
                std::size_t from = SIZE_MAX) {
  images.add({.position = place, .q = q});
  for (std::size_t i = 0; i < spheres.size() && std::abs(q) > 1e-22; ++i) {
    const glm::dvec3 centre(spheres[i].shape.outline().origin(), 0);
    const double ratio = spheres[i].shape.outline().radius() / glm::distance(place, centre);
    if (i != from) add_images(images, spheres, centre + ratio * ratio * (place - centre), -ratio * q, i);
  }
}

/// For a world whose spheres are all held.
World images_of(const World& world) {
  World images = world_of({}, 1e-9);
  for (const Charge& charge : world.charges) add_images(images, world.bodies, charge.position, charge.q);
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& sphere = world.bodies[i];
    add_images(images, world.bodies, {sphere.shape.outline().origin(), 0},
               *sphere.potential * sphere.shape.outline().radius() / kK, i);
  }
  return images;
}

TEST(Spheres, AGroundedOneActsAsItsImage) {
  const SolvedWorld solved = solve_world(with(world_of({at(2, 0, 1e-9)}), {held(ball({0, 0}, 1), 0)}));
  EXPECT_LT(worst_field_error(solved, world_of({at(2, 0, 1e-9), at(0.5, 0, -0.5e-9)}), {0, 0}, {1.1, 3}),
            1e-12);
  EXPECT_NEAR(solved.boundary.conductors[0].q, -0.5e-9, 1e-21);
  EXPECT_NEAR(interaction_of(solved, 0).force.x, -kK * 0.5e-18 / 2.25, 1e-20);
  EXPECT_NEAR(measure_energies(solved).potential, -kK * 1e-18 / 6, 1e-20);
  EXPECT_TRUE(read(solved, {0.3, 0.3, 0.3}).inside);
  EXPECT_EQ(read(solved, {0.3, 0.3, 0.3}).field, glm::dvec3(0));
}

TEST(Spheres, TwoMatchTheirSeriesHoweverClose) {
  for (const double distance : {1.51, 1.6, 2.5, 20.0}) {
    const World world = with(world_of({}), {held(ball({0, 0}, 1), 10), held(ball({distance, 0}, 0.5), -4)});
    const SolvedWorld solved = solve_world(world);
    const World images = images_of(world);
    EXPECT_LT(worst_field_error(solved, images, {0, 0}, {1.1, 30}), 1e-3) << distance;
    EXPECT_LT(worst_field_error(solved, images, {distance, 0}, {0.55}), 1e-3) << distance;
    double q = 0;
    for (const Charge& image : images.charges) q += image.position.x < 1 ? image.q : 0;
    EXPECT_NEAR(solved.boundary.conductors[0].q / q, 1, 1e-6);
  }
}

TEST(Spheres, TheCapacitanceOfTwoLikeOnesIsKelvins) {
  const double alpha = std::acosh(1.1);
  double sum = 0;
  for (int n = 1; n < 200; ++n) sum += std::sinh(alpha) / std::sinh(n * alpha);
  const SolvedWorld solved = solve_world(with(world_of({}), {ball({0, 0}, 1), ball({0, 2.2}, 1)}));
  EXPECT_NEAR(solved.problem->capacitance(0, 1) / (sum / (2 * kK)), 1, 1e-6);
}

TEST(Spheres, TwoAnswerAChargeOffThePlane) {
  const World world = with(world_of({{.position = {1.1, 0.7, 0.3}, .q = 1e-9}}),
                           {held(ball({0, 0}, 1), 0), held(ball({2.3, 0}, 1), 5)});
  for (const Body& sphere : world.bodies)
    EXPECT_LT(worst_field_error(solve_world(world), images_of(world), sphere.shape.outline().origin(), {1.1}),
              1e-3);
}

// Images converge too slowly here. But the field that has the right potentials on the surfaces is the only
// one.
TEST(Spheres, ManyAreEachAtOnePotential) {
  World lattice = world_of({at(1.5, 1.5, 1e-9)});
  for (const double x : {0, 3, 6, 9}) {
    for (const double y : {0, 3, 6})
      lattice.add_body(x == y ? held(ball({x, y}, 1), 5 - x) : ball({x, y}, 1, (x - y) * 1e-10));
  }
  for (const World& world : {lattice, with(world_of({{.position = {1.1, 0.7, 0.3}, .q = 1e-9}}),
                                           {held(ball({0, 0}, 1), 3), held(ball({2.8, 0}, 0.8), 0),
                                            held(ball({1, 2.6}, 0.7), -8)})}) {
    const SolvedWorld solved = solve_world(world);
    double worst = 0;
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
      for (int point = 0; point < 300; ++point) {
        const glm::dvec3 at = around(world.bodies[i].shape.outline().origin(),
                                     (1 + 1e-9) * world.bodies[i].shape.outline().radius(),
                                     point * std::numbers::phi, std::asin(point / 150.0 - 1));
        worst = std::max(worst,
                         std::abs(read(solved, at).potential - solved.boundary.conductors.at(i).potential));
      }
    }
    EXPECT_LT(worst, 1e-4 * 10);
  }
}

TEST(Spheres, ACavityHidesWhereItsChargeIs) {
  const SolvedWorld solved = solve_world(with(world_of({at(0.5, 0, 1e-9)}), {ball({0, 0}, 1.5, 2e-9, 1)}));
  EXPECT_LT(worst_field_error(solved, world_of({at(0, 0, 3e-9)}), {0, 0}, {1.65, 9}), 1e-9);
  EXPECT_LT(worst_field_error(solved, world_of({at(0.5, 0, 1e-9), at(2, 0, -2e-9)}), {0, 0}, {0.2, 0.85}),
            1e-9);
  EXPECT_NEAR(solved.boundary.conductors[0].potential, kK * 3e-9 / 1.5, 1e-9);
  EXPECT_NEAR(solved.boundary.conductors[0].inner_q, -1e-9, 1e-20);
  EXPECT_NEAR(solved.boundary.conductors[0].outer_q, 3e-9, 1e-20);
  EXPECT_FALSE(read(solved, {0, 0, 0}).inside);
  EXPECT_TRUE(read(solved, {0, 1.2, 0}).inside);
}

TEST(Spheres, OneInAnothersCavityMakesASphericalCapacitor) {
  const auto capacitance = [](double offset) {
    return solve_world(with(world_of({}), {ball({offset, 0}, 1), ball({0, 0}, 3, 0, 2)}))
        .problem->capacitance(0, 1);
  };
  EXPECT_NEAR(capacitance(0) * kK, 2, 1e-9);
  EXPECT_NEAR(solve_world(with(world_of({}), {ball({0, 0}, 0.99), ball({0, 0}, 3, 0, 1)}))
                      .problem->capacitance(0, 1) *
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
  EXPECT_LT(worst_field_error(solve_world(world), dipole, {1, 2}, {1.1, 4}), 1e-3);
  EXPECT_NEAR(solve_world(world).boundary.conductors[0].potential, -110, 1e-9);

  World images = world_of({}, 1e-9);
  const World ringed = with(world_of({}), {held(ball({0, 0}, 1), 0)});
  for (int i = 0; i < 2000; ++i) add_images(images, ringed.bodies, around({0.4, 0}, 1.7, i / 2000.0), 1e-12);
  EXPECT_LT(worst_field_error(solve_world(with(ringed, {ring({0.4, 0}, 1.7, 2e-9)})), images, {0, 0}, {1.1}),
            1e-3);

  const SolvedWorld buried = solve_world(with(world_of({at(0.6, 0.2, 1e-9)}), {ball({0, 0}, 1)}));
  EXPECT_LT(worst_field_error(buried, world_of({at(0, 0, 1e-9)}), {0, 0}, {1.1}), 1e-9);
  EXPECT_LT(glm::length(interaction_of(buried, 0).force), 1e-25);
}

}  // namespace
}  // namespace efield::test
