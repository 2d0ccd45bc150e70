// Looking and editing in the 3D view and the landscape.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include "tests/support/in_window.hpp"

namespace efield::test {
namespace {

using testing::HasSubstr;

class SpaceInWindow : public InWindow {
 protected:
  /// Opens the pair of charges, with further members, seen from a slant.
  void open_in_space(const std::string& members = R"("title": "")") {
    open(R"({"view": {"x": 0, "y": 0, "z": 0, "height": 4}, "camera": {"azimuth": 30, "elevation": 20},
      "charges": [{"x": -1, "y": 0, "q": "2 nC"}, {"x": 1, "y": 0, "z": 0.5, "q": "-1 nC"}], )" +
         members + "}");
  }
  /// Where a point shows from there, at 200 pixels to the metre.
  static Spot seen(glm::dvec3 at) {
    const double a = glm::radians(30.0), e = glm::radians(20.0),
                 towards = at.x * std::sin(a) + at.z * std::cos(a);
    return glm::round(glm::dvec2(600, 400) + 200.0 * glm::dvec2(at.x * std::cos(a) - at.z * std::sin(a),
                                                                towards * std::sin(e) - at.y * std::cos(e)));
  }
  View& view() { return window.app().editor.view(); }
};

TEST_P(SpaceInWindow, TheViewTurnsSmoothlyOutOfTheFlatOneAndBack) {
  open(kPair);
  window.app().scene_view.glide();
  view().set_mode(ViewMode::space);
  window.tick();
  EXPECT_GT(window.app().scene_view.spec().viewport.view.axes().towards.z, 0.99);
  window.settle();
  EXPECT_EQ(window.app().scene_view.spec().viewport.view.axes(), (Orientation{30, 20}.axes()));
  EXPECT_EQ(saved().view.camera.mode, ViewMode::space);
  window.keys({"Z"});
  EXPECT_TRUE(window.app().scene_view.spec().viewport.view.is_xy());
  saved();
  EXPECT_THAT(sandbox.read("scene.json"), HasSubstr(R"("version": 1)"));
}

TEST_P(SpaceInWindow, TurningTheCameraComputesNothingAgain) {
  open_in_space(R"("display": {"layers": ["potential", "lines", "contours", "arrows", "charges"]})");
  const GeometryPtr before = window.app().scene_view.geometry();
  const FieldImage image = window.app().scene_view.drawing().list.field;
  ASSERT_TRUE(before->space.lines && before->space.surfaces);
  window.drag({200, 700}, {100, 720});
  window.keys({"→"});
  EXPECT_EQ(saved().view.camera.orientation, (Orientation{70, 27}));
  EXPECT_EQ(window.app().scene_view.geometry(), before);
  EXPECT_EQ(window.app().scene_view.drawing().list.field.view, image.view);
  window.keys({"A"});
  EXPECT_EQ(view().camera.orientation, (Orientation{90, 0}));
}

TEST_P(SpaceInWindow, ACirclingCameraGoesRoundByItself) {
  open_in_space();
  view().camera.circling = true;
  window.wait_until([&] { return view().camera.orientation.azimuth > 32; });
  EXPECT_EQ(view().camera.orientation.elevation, 20);
}

TEST_P(SpaceInWindow, BodiesArePickedDraggedAndAdded) {
  open_in_space(R"("conductors": [{"shape": "circle", "y": 1.2, "z": -0.5, "r": 0.3}])");
  window.drag(seen({0, 1.2, -0.5}), seen({-0.5, 1, -0.5}));
  EXPECT_LT(glm::distance(saved().world.bodies[0].shape.bounds().centre(), {-0.5, 1, -0.5}), 0.01);
  window.keys({"Esc", "Y"});
  window.move(seen({0.2, 0, 1.2}));
  window.keys({"+"});
  EXPECT_LT(glm::distance(saved().world.charges[2].position, {0.2, 0, 1.2}), 0.02);
  EXPECT_EQ(saved().world.charges[2].position.y, 0);
}

TEST_P(SpaceInWindow, TheBodyInFrontIsPickedUnlessItHoldsAnother) {
  open_in_space(
      R"("conductors": [{"shape": "circle", "x": 0.47, "y": 1.342, "z": 0.814, "r": 0.4}, {"shape": "circle", "y": 1, "r": 0.2},
    {"shape": "circle", "y": -1, "r": 0.5, "inner_r": 0.4}, {"shape": "circle", "y": -1, "r": 0.1}])");
  const SnapshotPtr snapshot = window.app().editor.snapshot();
  for (const auto& [y, index] : {std::pair{1.0, 0}, {-1.0, 3}, {-1.3, 2}}) {
    window.keys({"Esc"});
    window.click(seen({0, y, 0}));
    EXPECT_EQ(window.app().editor.selection().body(), snapshot->world.bodies[index].id) << y;
  }
}

TEST_P(SpaceInWindow, InstrumentsTakeAZ) {
  open_in_space(
      R"("instruments": [{"type": "ruler", "x1": 0, "y1": 1, "z1": 0, "x2": 0.3, "y2": 1, "z2": 0.4},
    {"type": "gauss_sphere", "x": 1, "y": 0, "z": 0.6, "r": 0.3}, {"type": "probe", "x": -1, "y": -1, "z": 0.5}])");
  EXPECT_THAT(window.picture_texts(), testing::IsSupersetOf({HasSubstr("50 cm"), HasSubstr("−112.9")}));
  window.app().editor.select({.instrument = 2});
  window.settle();
  window.click("z");
  window.type("25 cm");
  window.keys({"Enter"});
  EXPECT_EQ(saved().instruments[2].ends(0)[0], glm::dvec3(-1, -1, 0.25));
}

TEST_P(SpaceInWindow, TheSliceIsMovedAndTiltedByItsKnobs) {
  open_in_space();
  const auto knob = [&](int index) {
    return Spot(glm::round(slice_handles(window.app().scene_view.spec())[index].at));
  };
  window.drag(knob(0), knob(0) + seen({0, 0, 0.5}) - seen({0, 0, 0}));
  EXPECT_NEAR(saved().view.slice_centre().z, 0.5, 0.01);
  // The top edge is 1.44 m from the middle, and comes towards the viewer.
  window.drag(knob(1), knob(1) + seen({0, 0, 1.44 * std::numbers::pi / 6}) - seen({0, 0, 0}));
  EXPECT_EQ(saved().view.slice, (Orientation{0, -30}));
  window.keys({"Z"});
  EXPECT_EQ(window.app().scene_view.spec().viewport.view.axes(), (Orientation{0, -30}.axes()));
}

TEST_P(SpaceInWindow, ATestChargeIsDraggedOverTheLandscapeOfLineCharges) {
  open(
      R"({"law": "line", "view": {"x": 0, "y": 0, "height": 4}, "charges": [{"x": 0, "y": 0.8, "q": "1 nC"}, {"x": -1, "y": -1, "q": "1e", "test": true}]})");
  window.keys({"H"});
  const auto on_relief = [&](glm::dvec3 at) {
    return Spot(glm::round(window.app().scene_view.drawing().projection.to_pixel(at)));
  };
  window.drag(on_relief({-1, -1, 0}), on_relief({0.2, -0.4, 0}));
  EXPECT_LT(glm::distance(saved().world.charges[1].position, {0.2, -0.4, 0}), 0.02);
}

TEST_P(SpaceInWindow, TheSurfacesInViewAreExported) {
  open_in_space(R"("display": {"layers": ["contours"]})");
  window.keys({"Ctrl+E"});
  window.click("OBJ surfaces, for other programs");
  window.click("Export…");
  answer_file_dialog("out");
  EXPECT_THAT(sandbox.read("out.obj"), HasSubstr("\nf "));
}

TEST_P(SpaceInWindow, ACrowdIsDrawnAsPointsFromAnySide) {
  open(
      R"({"camera": {"azimuth": 90, "elevation": 0}, "view": {"x": 0, "y": 0, "z": 0, "height": 4}, "display": {"layers": ["charges"], "theme": "light"},
    "generators": [{"pattern": "cloud", "count": 20000, "q": 1e-12, "size": 2}]})");
  // Seen edge on, the disc is a line.
  const Image image = window.pixels();
  const Colour on = pixel_at(image, 600, 300), off = pixel_at(image, 560, 300);
  EXPECT_GT(on.r, on.b + 40);
  EXPECT_LT(off.r, off.b + 10);
}

EFIELD_ON_EACH_BACKEND(SpaceInWindow);

}  // namespace
}  // namespace efield::test
