// The line law's instruments, against closed forms.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "figure/instruments/readouts.hpp"
#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "scene/io/json/scene_file.hpp"
#include "scene/units/quantity.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

using std::numbers::pi;
constexpr double kTwoK = 2 * kCoulombConstant;

FieldLines lines_of(const World& world, int count) {
  return trace_field_lines(solve_world(world), {{{}, 6}}, count, true);
}

/// Σ qθ, with each angle from 0 to π on the side of the axis that the point is on.
double flux_function(const World& world, glm::dvec2 point) {
  double sum = 0;
  for (const Charge& charge : world.charges)
    sum += charge.q * std::atan2(std::abs(point.y), point.x - charge.position.x);
  return sum;
}

TEST(LineLaw, ProbeReadsTheClosedFormsAtAnyDepth) {
  const World world = as_rods(world_of({{.position = {0, 0, 5}, .q = 1e-9}}, 0.1));
  const auto read = [&](double x) { return probe(solve_world(world), {x, 0, -3}); };
  EXPECT_NEAR(read(2).potential, -kTwoK * 1e-9 * std::log(2), 1e-13);
  EXPECT_EQ(read(1).potential, 0);
  EXPECT_NEAR(read(2).field.x, kTwoK * 1e-9 / 2, 1e-13);
  EXPECT_EQ(read(2).field.z, 0);
  EXPECT_FALSE(read(0.11).inside);
  EXPECT_TRUE(read(0.05).inside);
  EXPECT_NEAR(read(0.05).field.x, kTwoK * 1e-9 * 0.05 / 0.01, 1e-12);
  EXPECT_NEAR(read(0).potential, kTwoK * 1e-9 * (0.5 - std::log(0.1)), 1e-12);
}

TEST(LineLaw, ForceAndEnergyAreThoseOfAMetre) {
  const SolvedWorld solved =
      solve_world(as_rods(world_of({at(0, 0, 2e-6), {.position = {3, 0, 4}, .q = -1e-6}})));
  EXPECT_NEAR(interaction_of(solved, 0).force.x, kTwoK * 2e-12 / 3, 1e-16);
  EXPECT_EQ(interaction_of(solved, 0).force.z, 0);
  EXPECT_NEAR(measure_energies(solved).potential, kTwoK * 2e-12 * std::log(3), 1e-16);
}

TEST(LineLaw, OppositeRodsThatDifferOnlyInZCancel) {
  EXPECT_EQ(solve_world(as_rods(world_of({at(1, 1, 1e-9), {.position = {1, 1, 2}, .q = -1e-9}})))
                .field.points.size(),
            0U);
}

// Where the distances to the two rods are as 1 to 2.
TEST(LineLaw, EquipotentialsOfADipoleAreCirclesOfApollonius) {
  const World world = as_rods(world_of({at(0, 0, 1e-9), at(1.5, 0, -1e-9)}));
  const auto contours = exact_contours(solve_world(world).field, {}, std::array{kTwoK * 1e-9 * std::log(2)});
  ASSERT_EQ(contours.size(), 1U);
  EXPECT_TRUE(contours[0].closed);
  for (const glm::dvec2 point : contours[0].points) EXPECT_NEAR(glm::distance(point, {-0.5, 0}), 1, 1e-8);
}

TEST(LineLaw, LinesKeepTheirInvariantAndHaveEqualFluxBetweenThem) {
  for (const World& points :
       {world_of({at(-1, 0, 1e-9), at(1, 0, -1e-9)}, 0.05), world_of({at(-1, 0, 1e-9), at(1, 0, 1e-9)}, 0.05),
        world_of({at(-1, 0, 1e-9), at(1, 0, -2e-9)}),
        world_of({at(-1, 0, 1e-9), at(0, 0, -2e-9), at(1.5, 0, 2e-9)})}) {
    const World world = as_rods(points);
    const FieldLines traced = lines_of(world, 16);
    const double step = 2 * pi * traced.charge_per_line;
    std::vector<long> levels;
    for (const FieldLine& line : traced.lines) {
      const double level = flux_function(world, line.points[line.points.size() / 2]) / step;
      EXPECT_NEAR(level - std::floor(level), 0.5, 1e-3);
      levels.push_back(std::lround(std::floor(level)));
      for (const glm::dvec2 point : line.points) {
        const auto outside = [&](const Charge& charge) {
          return glm::distance(point, glm::dvec2(charge.position)) >= world.constants.radius;
        };
        if (std::ranges::all_of(world.charges, outside)) {
          ASSERT_NEAR(flux_function(world, point) / step, level, 1e-3);
        }
      }
    }
    ASSERT_GE(levels.size(), 16U);
    for (long level = std::ranges::min(levels); level <= std::ranges::max(levels); ++level)
      EXPECT_GE(std::ranges::count(levels, level), 2) << level;
  }
}

TEST(LineLaw, DensityOfLinesIsTheFieldsStrength) {
  const World world =
      as_rods(world_of({at(-1, 0.3, 2e-9), at(0.7, 1, 1e-9), at(1, -0.6, -1e-9), at(-0.4, -1, -1e-9)}));
  const FieldLines traced = lines_of(world, 200);
  constexpr double kHeight = 2.5;
  std::vector<double> crossings;
  for (const FieldLine& line : traced.lines) {
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      const glm::dvec2 a = line.points[i - 1], b = line.points[i];
      const double x = a.x + (b.x - a.x) * (kHeight - a.y) / (b.y - a.y);
      if ((a.y < kHeight) != (b.y < kHeight) && std::abs(x) < 1.5) crossings.push_back(x);
    }
  }
  std::ranges::sort(crossings);
  ASSERT_GT(crossings.size(), 20U);
  for (std::size_t i = 1; i < crossings.size(); ++i) {
    const double field =
        probe(solve_world(world), {0.5 * (crossings[i] + crossings[i - 1]), kHeight, 0}).field.y;
    EXPECT_NEAR(
        field * (crossings[i] - crossings[i - 1]) / flux_of_charge(world.constants, traced.charge_per_line),
        1, 0.02);
  }
}

TEST(LineLaw, GaussHoldsForCylindersAndBoxes) {
  constexpr double kRadius = 0.1;
  const double whole = 4 * pi * kCoulombConstant * 1e-9;
  for (const double x : {0.0, 0.5, 0.899, 0.9, 0.95, 1.0, 1.07, 1.1, 1.1001, 30.0}) {
    const World world = as_rods(world_of({{.position = {x, 0, 9}, .q = 1e-9}}, kRadius));
    const GaussReading cylinder = gauss_sphere(solve_world(world), {}, 1),
                       box = gauss_box(solve_world(world), {1, -2}, {-1, 3}, 0);
    EXPECT_NEAR(cylinder.flux / whole, cylinder.enclosed_charge / 1e-9, 1e-9) << x;
    // The part of a disc on one side of a straight wall.
    const double cut = std::clamp((x - 1) / kRadius, -1.0, 1.0);
    const double share = (std::acos(cut) - cut * std::sqrt(1 - cut * cut)) / pi;
    EXPECT_NEAR(box.flux / whole, share, 1e-9) << x;
    EXPECT_NEAR(box.enclosed_charge / 1e-9, share, 1e-9) << x;
    if (std::abs(cut) == 1) {
      EXPECT_NEAR(cylinder.flux / whole, share, 1e-9) << x;
    }
  }
  const World thick = as_rods(world_of({at(0, 0, 1e-9)}, 2));
  EXPECT_NEAR(gauss_sphere(solve_world(thick), {0.3, 0, 0}, 1).flux / whole, 0.25, 1e-12);
  EXPECT_NEAR(gauss_box(solve_world(thick), {0, 0}, {5, 5}, 0).enclosed_charge / 1e-9, 0.25, 1e-12);
  EXPECT_NEAR(
      gauss_sphere(solve_world(as_rods(world_of({at(1 - 1e-9, 0, 1e-9)}, 1e-12))), {}, 1).flux / whole, 1,
      1e-7);
}

TEST(LineLaw, UnitsArePerMetre) {
  const Snapshot snapshot = solve_snapshot(as_rods(world_of({at(0, 0, 2e-9)})));
  EXPECT_EQ(
      readout_of({InstrumentKind::gauss_sphere, gauss_sphere(snapshot, {}, 1)}, snapshot.world.constants),
      (Readout{{"Flux Φ", "225.9 N·m/C"}, {"Q / ε", "225.9 N·m/C"}, {"Q inside", "+2 nC/m"}}));
  EXPECT_EQ(format_editable(1e-3, Dimension::mass_per_length), "1 g/m");
  EXPECT_EQ(format_energy(0.25, 1e-9, ForceLaw::line), "250 mJ/m");
  for (const char* text : {"3 nC/m", "3 nC", "3e-9", "30 pC/cm", "3 pC / mm"})
    EXPECT_EQ(parse_quantity(text, {Dimension::charge_per_length}), 3e-9) << text;
}

TEST(LineLaw, IsReadWhereverTheKeyStandsAndIsSaved) {
  const LoadedScene loaded = parse_scene(R"({"charges": [{"x": 0, "y": 0, "q": "1 nC"},
      {"x": 0.01, "y": 0, "z": 3, "q": "2 nC/m", "mass": "5 g/m"}], "view": {"height": 4}, "law": "line"})",
                                         "rods");
  const Scene& scene = loaded.scene;
  EXPECT_TRUE(loaded.warnings.empty());
  EXPECT_EQ(scene.world.constants.law, ForceLaw::line);
  ASSERT_EQ(scene.world.charges.size(), 2U);
  EXPECT_EQ(scene.world.charges[1].q, 2e-9);
  EXPECT_EQ(scene.world.charges[1].mass, 5e-3);
  EXPECT_EQ(scene.world.constants.radius, 0.0025);
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  EXPECT_EQ(parse_scene(text, "saved").scene, scene);
}

}  // namespace
}  // namespace efield::test
