// Equipotential surfaces, against an independent sum and closed forms.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include "physics/space/surfaces/equipotentials.hpp"
#include "physics/space/surfaces/volume.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::test {
namespace {

class Surfaces : public OnEachBackend {
 protected:
  std::vector<Equipotential> find(const World& world, const std::vector<double>& levels) {
    return find_equipotentials(solve_world(world), {{glm::dvec3(-2), glm::dvec3(2)}, 4}, levels,
                               *engine.make_field_evaluator());
  }
};

/// Whether each edge is run through once in each direction.
bool is_closed(const TriangleMesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> runs;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) ++runs[{triangle[i], triangle[(i + 1) % 3]}];
  }
  return !runs.empty() && std::ranges::all_of(runs, [&](const auto& run) {
    return run.second == 1 && runs.contains({run.first.second, run.first.first});
  });
}

TEST_P(Surfaces, LieOnTheirLevelsAtCornersAndBetweenThem) {
  const World world = random_world(6, glm::dvec3(0.9), 0.01);
  for (const auto& [level, mesh, is_approximate] : find(world, {-40, -12, 0, 12, 40})) {
    EXPECT_FALSE(is_approximate) << level;
    ASSERT_GT(mesh.triangles.size(), 50U) << level;
    for (const auto& [a, b, c] : mesh.triangles) {
      const glm::dvec3 corner = mesh.vertices[a].at;
      for (const glm::dvec3 point : {corner, (corner + mesh.vertices[b].at + mesh.vertices[c].at) / 3.0}) {
        const Expected field = reference_field(world, point);
        ASSERT_LT(std::abs(field.v - level) / std::hypot(field.ex, field.ey, field.ez), 4e-3) << level;
      }
    }
  }
}

TEST_P(Surfaces, AreClosedUnlessTheyLeaveTheBox) {
  const auto surfaces = find(world_of({at(-0.8, 0, kQ), at(0.8, 0, -kQ)}), {300, 8, 0, -8});
  for (const Equipotential& surface : surfaces) {
    EXPECT_EQ(is_closed(surface.mesh), surface.level != 0) << surface.level;
    EXPECT_EQ(surface.mesh.borders.empty(), surface.level != 0) << surface.level;
  }
}

TEST_P(Surfaces, ThatOfAChargedBallIsASphere) {
  const TriangleMesh mesh = find(with({}, {ball({0.1, 0}, 0.5, kQ)}), {kK * kQ / 1.25})[0].mesh;
  EXPECT_TRUE(is_closed(mesh));
  for (const SurfaceGrid::Node& vertex : mesh.vertices)
    ASSERT_NEAR(glm::distance(vertex.at, {0.1, 0, 0}), 1.25, 4e-3);
}

TEST_P(Surfaces, TheVolumeAgreesWithProbesAmongBodies) {
  const SolvedWorld solved =
      solve_world(with(random_world(20, glm::dvec3(1.5), 0.01),
                       {charged(Disc{{0, 0.13, 0}, 0.7}, kQ), charged(Ring{{0.2, 0, 0.11}, 0.9}, -kQ)}));
  const Volume volume = sample_volume(solved.field, even_lattice({glm::dvec3(-2), glm::dvec3(2)}, 0.3),
                                      *engine.make_field_evaluator());
  const auto& [xs, ys, zs] = volume.lattice.planes;
  auto found = volume.potentials.begin();
  for (const double z : zs) {
    for (const double y : ys) {
      for (const double x : xs) ASSERT_NEAR(*found++, probe(solved, {x, y, z}).potential, 0.01);
    }
  }
}

EFIELD_ON_EACH_BACKEND(Surfaces);

}  // namespace
}  // namespace efield::test
