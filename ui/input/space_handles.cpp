#include "ui/input/space_handles.hpp"

#include "ui/editor/group_edits.hpp"
#include "ui/input/drag_guide.hpp"

namespace efield {
namespace {

/// From the slice's middle to a knob.
glm::dvec3 arm_of(glm::dvec2 place, const FigureSpec& spec) {
  const Viewport slice = spec.slice_viewport();
  return spec.viewport.view.slice.axes().to_world({0.5 * place * slice.size() * slice.pixel_size(), 0});
}

}  // namespace

std::vector<AxisHandle> axis_handles(const Editor& editor, const FigureSpec& spec) {
  const Selection& selection = editor.selection();
  if (spec.viewport.view.camera.mode != ViewMode::space || selection.empty() ||
      selection.charges.size() > kLargestSmallScene)
    return {};
  const SnapshotPtr snapshot = editor.snapshot();
  const World& world = snapshot->world;
  const auto can_rise = [&](BodyId id) {
    return !world.find_body(id)->shape.extrusion() && !world.find_body(id)->is_region();
  };
  const int axes =
      world.constants.law == ForceLaw::point && std::ranges::all_of(selection.bodies, can_rise) ? 3 : 2;
  const Projection projection(spec.viewport);
  std::vector<AxisHandle> handles;
  const auto add = [&](glm::dvec3 anchor, std::optional<std::size_t> point = {}) {
    for (int axis = 0; axis < axes; ++axis) {
      const Point along = projection.direction(glm::dmat3(1)[axis]), at = projection.to_pixel(anchor);
      if (glm::length(along) < 0.2) continue;
      const Point unit = spec.style.scale * glm::normalize(along);
      handles.push_back({axis, anchor, at + 24.0 * unit, at + (44 + 30 * glm::length(along)) * unit, point});
    }
  };
  if (!selection.instrument) {
    add(bounds_of(selection, world).centre());
    return handles;
  }
  const Instrument instrument = editor.placed_instruments()[*selection.instrument];
  const std::vector<glm::dvec3> points = instrument.points(spec.viewport.view.slice_centre().z);
  if (type_of(instrument.kind).snaps_to == SnapsTo::charges) return {};
  if (points.size() == 1 || instrument.kind == InstrumentKind::gauss_outline) return add(points[0]), handles;
  for (std::size_t i = 0; i < points.size(); ++i) add(points[i], i);
  return handles;
}

std::vector<SliceHandle> slice_handles(const FigureSpec& spec) {
  const View& view = spec.viewport.view;
  const bool is_shown = spec.paints_slice() || (view.camera.mode == ViewMode::space && view.camera.cutaway);
  if (!is_shown || spec.snapshot->world.constants.law == ForceLaw::line) return {};
  std::vector<SliceHandle> handles;
  for (const glm::dvec2 place : {glm::dvec2(-1, 1), {0, 1}, {-1, 0}})
    handles.push_back({place, spec.viewport.to_pixel(view.slice_centre() + arm_of(place, spec))});
  return handles;
}

View with_slice_dragged(const FigureSpec& spec, const SliceHandle& handle, Point pixels) {
  View view = spec.viewport.view;
  const Axes axes = view.slice.axes();
  const double distance = distance_along(axes.towards, pixels, Projection(spec.viewport));
  if (!handle.tilts()) {
    // It catches at the origin, where most scenes have their plane of symmetry.
    const double middle = glm::dot(view.centre, axes.towards), height = middle + view.slice_offset + distance;
    const bool catches = std::abs(height) < 5 * spec.style.scale * spec.viewport.pixel_size();
    view.slice_offset = (catches ? 0 : snapped({height, 0}, spec).x) - middle;
    return view;
  }
  const glm::dvec3 arm = arm_of(handle.place, spec), outwards = glm::normalize(arm);
  const double angle = distance / glm::length(arm);
  const glm::dvec2 turn =
      turn_between({0, 0}, {1, 0}, {std::cos(angle), std::sin(angle)}, spec.display.snap).x_axis;
  const auto turned = [&](glm::dvec3 v) {
    const glm::dvec2 in_plane(glm::dot(v, outwards), glm::dot(v, axes.towards));
    const glm::dvec2 change = RigidMotion{.x_axis = turn}.turned(in_plane) - in_plane;
    return v + change.x * outwards + change.y * axes.towards;
  };
  view.slice = Orientation::of({turned(axes.right), turned(axes.up), turned(axes.towards)});
  return view;
}

}  // namespace efield
