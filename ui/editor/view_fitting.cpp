#include "ui/editor/view_fitting.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "physics/measure/image_charges.hpp"
#include "scene/lesson/anchors.hpp"

namespace efield {
namespace {

/// The world must not be empty.
Bounds bounds_with_instruments(const World& world, const FigureSpec& spec) {
  Bounds box = bounds_of(world);
  const auto include = [&](glm::dvec2 point) { box.include({point, box.low.z}); };
  if (const auto& walls = world.motion.walls) include(walls->low), include(walls->high);
  for (const Instrument& instrument : following_anchors(spec.instruments, world, 0)) {
    for (const glm::dvec2 point : instrument.points(0))
      include(point - instrument.radius), include(point + instrument.radius);
  }
  if (spec.snapshot && spec.display.layers.has(Layer::images)) {
    for (const Ghost& image : image_charges(*spec.snapshot)) box.include(image.at);
  }
  if (spec.recording == nullptr || !spec.display.layers.has(Layer::trails)) return box;
  for (const Trail& trail : spec.recording->trails()) {
    for (const Trail::Point& point : trail.points) {
      if (point.time <= spec.snapshot->time) box.include(point.position);
    }
  }
  return box;
}

View upright_view(const World& world, const FigureSpec& spec) {
  constexpr double kLeastMargin = 1.2, kMargin = 1.5, kWideAspect = 1.5;
  View view = spec.viewport.view;
  if (!world.has_objects()) return view;
  const Bounds box = bounds_with_instruments(world, spec);
  const double reach = std::max(view.centre.x - box.low.x, box.high.x - view.centre.x);
  const Point picture = spec.viewport.size();
  if (2 * kLeastMargin * reach * picture.y / picture.x <= view.height) return view;
  view.height = std::min(2 * kMargin * reach, kWideAspect * view.height) * picture.y / picture.x;
  if (spec.style.dock && view.is_xy())
    view.centre.y -= 0.5 * spec.style.dock->size().y * view.height / picture.y;
  return view;
}

}  // namespace

View view_of_everything(const World& world, const FigureSpec& spec) {
  View view = spec.viewport.view;
  if (!world.has_objects()) return {.slice = view.slice, .camera = view.camera};
  // A pair is likely to orbit, and needs room all round.
  const glm::dvec2 least_size(
      world.charges.size() == 2 && world.bodies.empty() ? 1.6 * bounds_of(world).extent() : 0);
  const Bounds box = bounds_with_instruments(world, spec);
  const Point picture = spec.viewport.size();
  const bool has_sheet = spec.style.dock && !spec.style.panel;
  // The scene stays in the middle, where slides and exports need it, so the panel takes its room on both
  // sides.
  const Point room = glm::max(Point(spec.style.panel ? 2 * spec.style.panel->low.x - picture.x : picture.x,
                                    has_sheet ? spec.style.dock->low.y : picture.y),
                              0.3 * picture);
  // The camera may turn, so in space every direction needs room for the whole scene.
  const Axes axes = view.axes();
  const glm::dvec2 size = view.is_flat() ? glm::dvec2(glm::dot(glm::abs(axes.right), box.size()),
                                                      glm::dot(glm::abs(axes.up), box.size()))
                                         : glm::dvec2(glm::length(box.size()));
  const glm::dvec2 per_pixel =
      glm::dvec2(spec.style.panel ? 1.2 : 1.5, 1.5) * glm::max(size, least_size) / room;
  constexpr double kRadiiAroundALoneCharge = 400;
  const double pixel = per_pixel == glm::dvec2(0)
                           ? kRadiiAroundALoneCharge * world.constants.radius / picture.y
                           : std::max(per_pixel.x, per_pixel.y);
  view.height = pixel * picture.y;
  const glm::dvec3 normal = view.slice.axes().towards;
  const double off_slice = glm::dot(view.slice_centre() - box.centre(), normal);
  view.centre = box.centre(), view.slice_offset = off_slice;
  // A view that is not flat turns about its centre, which must stay in the middle of the scene.
  if (!view.is_flat()) return view;
  view.centre = spec.viewport.view.is_xy() ? glm::dvec3(glm::dvec2(box.centre()), spec.viewport.view.centre.z)
                                           : view.slice_centre();
  view.slice_offset = 0;
  view.pan({0, -0.5 * (picture.y - room.y) * pixel});
  return view;
}

void settle_view(Editor& editor, glm::ivec2 size, const Style& style) {
  if (!editor.take_new_view()) return;
  const SnapshotPtr snapshot = editor.snapshot();
  const FigureSpec spec{
      .viewport = {editor.view(), size.x, size.y}, .style = style, .instruments = editor.instruments()};
  const double margin = 40 * style.scale, edge = style.panel ? style.panel->low.x : size.x;
  const auto is_cut_off = [&] {
    return spec.viewport.to_pixel(bounds_of(snapshot->world).high).x + margin > edge;
  };
  const bool is_phone_on_its_side = style.panel && size.y < 450 * style.scale;
  if (editor.document().view_is_default) {
    if (is_cut_off()) editor.view() = view_of_everything(snapshot->world, spec);
  } else if (size.x < size.y) {
    editor.view() = upright_view(snapshot->world, spec);
  } else if (is_phone_on_its_side && editor.view().is_xy() && is_cut_off()) {
    editor.view().centre.x += 0.5 * (size.x - edge) * spec.viewport.pixel_size();
  }
}

}  // namespace efield
