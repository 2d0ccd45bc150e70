#include <gtest/gtest.h>

#include "figure/figure.hpp"
#include "scene/io/json/scene_file.hpp"

namespace efield::test {
namespace {

template <class Curves>
std::vector<std::vector<glm::dvec2>> points_of(const Curves& curves) {
  std::vector<std::vector<glm::dvec2>> points;
  points.reserve(curves.size());
  for (const auto& curve : curves) points.push_back(curve.points);
  return points;
}

TEST(SlicedGeometry, HasTheSameLinesAndContoursHoweverOftenItIsBrokenOff) {
  const auto evaluator = make_backend(BackendKind::cpu)->make_field_evaluator({});
  for (const char* name : {"quadrupole", "parallel-rows", "capacitor"}) {
    Scene scene = open_scene(name).scene;
    scene.display.layers = {Layer::lines, Layer::contours};
    const FigureSpec spec = figure_of(scene, 640, 360, *evaluator);
    const GeometryPtr whole = GeometryCache().derive(spec, *evaluator);
    GeometryCache cache;
    LoopJournal journal;
    GeometryPtr sliced;
    int slices = 1;
    while (!journal.run_slice(0, [&] { sliced = cache.derive(spec, *evaluator, {}, &journal); })) ++slices;
    EXPECT_GT(slices, 30) << name;
    EXPECT_FALSE(whole->lines->lines.empty() || whole->contours->empty()) << name;
    EXPECT_EQ(points_of(sliced->lines->lines), points_of(whole->lines->lines)) << name;
    EXPECT_EQ(points_of(*sliced->contours), points_of(*whole->contours)) << name;
  }
}

}  // namespace
}  // namespace efield::test
