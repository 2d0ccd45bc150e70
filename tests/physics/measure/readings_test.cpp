// Separate forces, links, and the flux through cylinders, outlines and open surfaces, against closed forms.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "physics/measure/measurement.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield::test {
namespace {

constexpr double kPerNanocoulomb = 4 * std::numbers::pi * kCoulombConstant * 1e-9;

SolvedWorld solved_text(const std::string& members) {
  return solve_world(parse_scene(R"({"constants": {"radius": 0.001}, )" + members + "}", "test").scene.world);
}

void expect_vector(glm::dvec3 found, glm::dvec3 expected, double tolerance = 1e-12) {
  EXPECT_LE(glm::distance(found, expected), tolerance * glm::length(expected))
      << found.x << ", " << found.y << ", " << found.z;
}

TEST(FreeBody, GivesEachForceApart) {
  const FreeBody forces =
      free_body_of(solved_text(R"("uniform": {"ex": 5, "bz": 2, "gravity": 10}, "motion": {"damping": 0.5},
      "charges": [{"x": 0, "y": 0, "q": 3, "mass": 4, "vx": 7}])"),
                   0);
  expect_vector(forces.electric, {15, 0, 0});
  expect_vector(forces.magnetic, {0, -42, 0});
  expect_vector(forces.weight, {0, -40, 0});
  expect_vector(forces.drag, {-14, 0, 0});
  expect_vector(forces.net(), {1, -82, 0});
}

TEST(FreeBody, ASwingingThreadAlsoBendsThePath) {
  const SolvedWorld solved = solved_text(R"("uniform": {"gravity": 10}, "links": [{"from": 0, "to": 1}],
      "charges": [{"x": 0, "y": 0, "pivot": true}, {"x": 3, "y": -4, "q": 0, "mass": 2, "vx": 8, "vy": 6}])");
  const LinkReading link = read_link(solved, 1, 2);
  EXPECT_NEAR(link.tension, 2 * 10 * 0.8 + 2 * 100 / 5.0, 1e-10) << "mg cos θ + mv²/L";
  EXPECT_NEAR(link.swing.value(), glm::degrees(std::atan(0.75)), 1e-12);
  expect_vector(free_body_of(solved, 1).links.at(0), 56.0 * glm::dvec3(-0.6, 0.8, 0));
}

TEST(FreeBody, EachLinkOfAChainCarriesWhatHangsBelowIt) {
  const SolvedWorld solved =
      solved_text(R"("uniform": {"gravity": 10}, "links": [{"from": 0, "to": 1}, {"from": 2, "to": 1}],
      "charges": [{"x": 0, "y": 0, "pivot": true}, {"x": 0, "y": -1, "q": 0, "mass": 2}, {"x": 0, "y": -3, "q": 0, "mass": 5}])");
  EXPECT_NEAR(read_link(solved, 1, 2).tension, 70, 1e-9);
  EXPECT_NEAR(read_link(solved, 2, 3).tension, 50, 1e-9);
}

TEST(FreeBody, ADipoleHasTheTorquePCrossE) {
  const LinkReading link =
      read_link(solved_text(R"("uniform": {"ex": "20 kV/m"}, "links": [{"from": 0, "to": 1}],
      "charges": [{"x": 0.03, "y": 0.05, "q": "10 nC"}, {"x": -0.03, "y": -0.05, "q": "-10 nC"}])"),
                1, 2);
  expect_vector(link.dipole_moment, {6e-10, 1e-9, 0});
  expect_vector(link.torque, {0, 0, -2e-5});
  EXPECT_FALSE(link.swing);
}

TEST(OpenFlux, OfAPointChargeIsItsSolidAngle) {
  const SolvedWorld solved = solved_text(R"("charges": [{"x": 0, "y": 0, "q": "1 nC"}])");
  EXPECT_NEAR(flux_through(solved, FlatSurface::between({1, -1, 0}, {1, 1, 0}, 2), true).value,
              kPerNanocoulomb / 6, 1e-9)
      << "a cube's face";
  EXPECT_NEAR(flux_through(solved, FlatSurface::between({1, 2, 0}, {1, 0, 0}, {}), true).value,
              -kPerNanocoulomb *
                  (0.25 - std::comp_ellint_1(std::sqrt(0.8)) / std::sqrt(5.0) / (2 * std::numbers::pi)),
              1e-7)
      << "over a disc's rim: Paxton, Rev. Sci. Instrum. 30, 254";
  EXPECT_NEAR(flux_through(solved, FlatSurface::disc({3, 0, 0}, {1, 0, 0}, 4), true).value,
              kPerNanocoulomb * 0.2, 1e-8);
}

TEST(OpenFlux, CountsTheHalvesOfAChargeThatItCuts) {
  const SolvedWorld solved = solved_text(R"("charges": [{"x": -0.0005, "y": 0, "q": "1 nC"}])");
  // The cap beyond the plane is 5/32 of the ball.
  EXPECT_NEAR(flux_through(solved, FlatSurface::disc({0, 0, 0}, {1, 0, 0}, 1e4), true).value,
              kPerNanocoulomb * (0.5 - 5.0 / 32), 1e-4);
}

TEST(OpenFlux, OfUniformFieldsAndBodiesIsIntegrated) {
  const FlatSurface tilted = FlatSurface::between({0, 0, 0}, {3, 4, 0}, 2);
  EXPECT_NEAR(flux_through(solved_text(R"("uniform": {"ex": 100})"), tilted, true).value, 100 * 10 * 0.8,
              1e-3);
  EXPECT_NEAR(flux_through(solved_text(R"("law": "line", "uniform": {"ex": 100})"), tilted, true).value, 400,
              1e-9);
  const Estimate ball =
      flux_through(solved_text(R"("bodies": [{"shape": "circle", "y": 0.5, "r": 0.5, "q": "1 nC"}])"),
                   FlatSurface::between({1, -0.5, 0}, {1, 1.5, 0}, 2), true);
  EXPECT_NEAR(ball.value, kPerNanocoulomb / 6, 1e-5);
  EXPECT_LT(ball.error, 1e-3 * ball.value);
}

TEST(OpenFlux, EndsAtAGroundedPlane) {
  const SolvedWorld solved =
      solved_text(R"("conductors": [{"shape": "plane"}], "charges": [{"x": 0, "y": 3, "q": "1 nC"}])");
  EXPECT_NEAR(flux_through(solved, FlatSurface::disc({0, 1e-9, 0}, {0, -1, 0}, 4), true).value,
              0.4 * kPerNanocoulomb, 1e-4);
  EXPECT_NEAR(flux_through(solved, FlatSurface::disc({0, -1, 0}, {0, -1, 0}, 4), true).value, 0, 1e-4);
}

TEST(GaussCylinder, HoldsItsShareOfEachKindOfCharge) {
  const auto share = [](const std::string& members) {
    return gauss_cylinder(solved_text(members), {0, -0.5, 0}, {0, 0.5, 0}, 1).flux / kPerNanocoulomb;
  };
  EXPECT_NEAR(
      share(
          R"("charges": [{"x": 0.7, "y": 0, "z": 0.7, "q": "1 nC"}, {"x": 0.8, "y": 0, "z": 0.8, "q": "5 nC"}])"),
      1, 1e-9);
  EXPECT_NEAR(share(R"("charges": [{"x": 0, "y": 0.5, "q": "1 nC"}])"), 0.5, 1e-5);
  EXPECT_NEAR(share(R"("segments": [{"x1": 0, "y1": -5, "x2": 0, "y2": 5, "density": "1 nC/m"}])"), 1, 1e-7);
  EXPECT_NEAR(share(R"("bodies": [{"shape": "plane", "density": "1 nC/m²"}])"), std::numbers::pi, 1e-6);
  EXPECT_NEAR(share(R"("bodies": [{"shape": "circle", "r": 3, "density": "1 nC/m³"}])"), std::numbers::pi,
              1e-5);
  EXPECT_NEAR(share(R"("rings": [{"r": 0.9, "q": "1 nC"}])"), 2 * std::asin(0.5 / 0.9) / std::numbers::pi,
              1e-7);
  EXPECT_NEAR(share(R"("conductors": [{"shape": "circle", "r": 0.8, "q": "1 nC"}])"), 0.5 / 0.8, 1e-5)
      << "a zone of a sphere";
  EXPECT_NEAR(share(R"("law": "line", "bodies": [{"shape": "plane", "density": "1 nC/m²"}])"), 2, 1e-7);
}

TEST(GaussOutline, LeavesOutWhatIsInANotchOrBeyondItsDepth) {
  const std::vector<glm::dvec3> notched{{-2, -1, 0}, {2, -1, 0}, {2, 2, 0}, {0, 0, 0}, {-2, 2, 0}};
  const std::string charges =
      R"("charges": [{"x": 1.5, "y": 1, "q": "3 nC"}, {"x": 0, "y": 1, "q": "5 nC"}, {"x": -1, "y": 0, "z": 2, "q": "-1 nC"}])";
  EXPECT_NEAR(gauss_outline(solved_text(charges), notched, 3).flux, 3 * kPerNanocoulomb, 1e-9);
  EXPECT_NEAR(gauss_outline(solved_text(charges + R"(, "law": "line")"), notched, 3).enclosed_charge, 2e-9,
              1e-20);
  const std::string rod = R"("segments": [{"x1": -5, "y1": 1, "x2": 5, "y2": 1, "density": "1 nC/m"}])";
  EXPECT_NEAR(gauss_outline(solved_text(rod), notched, 3).enclosed_charge, 2e-9, 1e-16);
  const std::string tube = R"("law": "line", "rings": [{"r": 0.5, "q": "1 nC/m"}])";
  EXPECT_NEAR(gauss_outline(solved_text(tube), notched, 3).enclosed_charge, 0.75e-9, 1e-16);
}

}  // namespace
}  // namespace efield::test
