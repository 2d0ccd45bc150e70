#include "ui/overlay.hpp"

#include "figure/instruments/readouts.hpp"
#include "figure/layers/body_layer.hpp"

namespace efield {
namespace {

void draw_selected_charges(Canvas& canvas, const Editor& editor, SceneView& scene_view) {
  const FigureSpec& spec = scene_view.spec();
  const World& world = spec.snapshot->world;
  const ChargesInView& charges = scene_view.charges_in_view();
  const std::vector<ChargeId>& ids = editor.selection().charges;
  const Colour colour = canvas.theme().instrument;
  constexpr std::size_t kMostRings = 300;
  if (ids.size() > kMostRings) {
    Markers selected;
    auto next = ids.begin();
    charges.for_each_drawn([&](const DrawnCharge& drawn) {
      const ChargeId id = world.charges[drawn.index].id;
      while (next != ids.end() && *next < id) ++next;
      if (next != ids.end() && *next == id)
        selected.markers.push_back({drawn.at, static_cast<float>(charges.sizes().radius(drawn.strength)), 0,
                                    colour.faded(0.6), colour});
    });
    return canvas.add(std::move(selected));
  }
  for (const ChargeId id : ids) {
    const Charge& charge = *world.find(id);
    canvas.circle(canvas.to_pixel(charge.position), charges.radius(charge) + canvas.px(4),
                  {colour, 2, 0, true});
  }
  // A step or a task that holds the field or the forces back must not give them away at a click.
  const bool is_held_back = editor.document().step || spec.concealed.hidden.has(kTheField);
  // The arrow leaves tension out, so on a thread it would contradict the panel's net force.
  const bool is_linked = std::ranges::any_of(
      world.links, [&](Link link) { return !ids.empty() && (link.from == ids[0] || link.to == ids[0]); });
  if (!editor.selection().single() || spec.display.layers.has(Layer::forces) || is_held_back || is_linked ||
      spec.has_free_body(ids[0]))
    return;
  if (const auto interaction = scene_view.interaction_on(spec.snapshot, ids[0]))
    draw_forces(canvas, std::array{Force{ids[0], interaction->force}}, charges, spec.scales);
}

void draw_velocity(Canvas& canvas, const VelocityHandle& handle) {
  const Colour colour = canvas.theme().instrument;
  const Point direction = glm::normalize(handle.tip - handle.centre);
  const Point rim = handle.centre + canvas.px(19) * direction;
  if (handle.at_rest) {
    canvas.line(rim, handle.tip, {colour, 1.2, 0, true});
  } else {
    canvas.arrow(rim, handle.tip - canvas.px(4) * direction, {colour, 2, 0, true});
  }
  canvas.disc(handle.tip, canvas.px(4.5), colour, canvas.theme().background);
  const TextStyle text_style{colour, 12, Weight::bold};
  canvas.tag(Rect::around(handle.tip + canvas.px(17) * direction, canvas.tag_size("v", text_style)), "v",
             text_style);
}

void draw_selected_instrument(Canvas& canvas, const Drawing& drawing, std::size_t index) {
  for (const Grip& grip : drawing.grips) {
    if (grip.instrument != index || !grip.track.empty() || grip.part == Grip::Part::cursor) continue;
    const Pen pen{canvas.theme().instrument.faded(0.8), 1.2};
    if (grip.part == Grip::Part::point || grip.part == Grip::Part::radius) {
      canvas.disc(grip.area.centre(), 0.36 * grip.area.size().x, canvas.theme().instrument,
                  canvas.theme().background);
      if (grip.area.size().x > canvas.px(14))
        canvas.circle(grip.area.centre(), 0.5 * grip.area.size().x + canvas.px(2), pen);
    } else {
      canvas.outline(grip.area.grown(canvas.px(2)), pen);
    }
  }
}

/// Marks the corners of the box round a body.
void draw_corners(Canvas& canvas, const Bounds& box) {
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 side(corner % 2, corner / 2 % 2, corner >= 4 ? 1 : 0),
        at = glm::mix(box.low, box.high, side);
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 to = at;
      to[axis] += (0.16 - 0.32 * side[axis]) * box.size()[axis];
      canvas.line(canvas.to_pixel(at), canvas.to_pixel(to), {canvas.theme().instrument, 1.6});
    }
  }
}

void draw_axis_handle(Canvas& canvas, const AxisHandle& handle) {
  const TextStyle text_style{canvas.theme().instrument, 12, Weight::bold};
  const char* name = std::array{"x", "y", "z"}[handle.axis];
  canvas.arrow(handle.foot, handle.tip, {canvas.theme().instrument, 2.2, 0, true});
  canvas.tag(Rect::around(handle.tip + canvas.px(12) * glm::normalize(handle.tip - handle.foot),
                          canvas.tag_size(name, text_style)),
             name, text_style);
}

/// A knob, with arrows that show the way it goes.
void draw_slice_handle(Canvas& canvas, const SliceHandle& handle) {
  const Theme& theme = canvas.theme();
  Point along = canvas.projection().direction(canvas.projection().slice_axes().towards);
  along = glm::length(along) < 0.2 ? Point(0, 1) : glm::normalize(along);
  for (const double side : {-1.0, 1.0}) {
    if (!handle.tilts())
      canvas.arrow(handle.at, handle.at + side * canvas.px(22) * along, {theme.ink.faded(0.8), 1.6});
  }
  canvas.disc(handle.at, canvas.px(handle.tilts() ? 5.5 : 7), handle.tilts() ? theme.background : theme.muted,
              theme.ink);
}

void draw_selected_body(Canvas& canvas, const FigureSpec& spec, const Body& body, bool with_handles) {
  const World& world = spec.snapshot->world;
  const Theme& theme = canvas.theme();
  if (spec.viewport.view.camera.mode == ViewMode::space) return draw_corners(canvas, body.shape.bounds());
  for (const std::vector<Point>& outline : outlines_of(canvas, body, world.constants.law))
    outline.size() == 1 ? canvas.circle(outline[0], canvas.px(12), {theme.instrument, 2})
                        : canvas.path(outline, {theme.instrument, 2});
  if (!with_handles) return;
  for (const ShapeHandle& handle : handles_of(body, spec)) {
    const bool adds = handle.adds_corner;
    canvas.disc(canvas.to_pixel(handle.at), canvas.px(adds ? 5 : 6),
                adds ? theme.background : theme.instrument, adds ? theme.instrument : theme.background);
  }
}

/// A knob with an arrow round it, on a stalk.
void draw_turn_handle(Canvas& canvas, const TurnHandle& handle) {
  const Theme& theme = canvas.theme();
  canvas.line(handle.foot, handle.at, {theme.instrument.faded(0.7), 1.2, 3});
  canvas.disc(handle.at, canvas.px(10), theme.background, theme.instrument);
  std::vector<Point> arc;
  for (int degrees = 30; degrees <= 290; degrees += 20)
    arc.push_back(handle.at + RigidMotion::turn({0, 0}, degrees).turned(Point(canvas.px(5), 0)));
  canvas.path(arc, {theme.instrument, 1.4});
  canvas.arrowhead(arc.back() + canvas.px(1) * Point(3.5, 2), {0.85, 0.52}, canvas.px(6), theme.instrument);
}

void draw_pointer_reading(Canvas& canvas, SceneView& scene_view, Point at) {
  const FigureSpec& spec = scene_view.spec();
  if (spec.snapshot->world.empty() || spec.snapshot->fault || !spec.display.layers.shows_field()) return;
  for (const Rect& taken : scene_view.drawing().reserved) canvas.reserve(taken);
  // In space a pixel is a whole line of points, and stands for one only on the slice or the landscape.
  if (!spec.viewport.view.is_flat()) {
    const Viewport slice = spec.slice_viewport();
    const Projection& projection = canvas.projection();
    const bool faces_viewer =
        std::abs(glm::dot(projection.axes().towards, projection.slice_axes().towards)) > 0.15;
    if (!(spec.paints_slice() || projection.relief()) || !faces_viewer ||
        !slice.shows(slice.to_pixel(projection.to_world(at))))
      return;
  }
  if (const auto& reading = scene_view.reading_at(spec.field_snapshot(), canvas.projection().to_world(at)))
    draw_readout(canvas, field_readout(*reading, false), at + Point(0, canvas.px(4)), canvas.px(18));
}

}  // namespace

std::vector<Item> draw_overlay(Editor& editor, SceneView& scene_view, const Pointer& pointer,
                               const Presenter& presenter, const Font& font, bool with_reading) {
  const FigureSpec& spec = scene_view.spec();
  Canvas canvas(scene_view.drawing().projection, spec.style, theme_of(spec.display.theme), font,
                spec.concealed);
  if (!editor.selection().charges.empty()) draw_selected_charges(canvas, editor, scene_view);
  if (const auto handle = velocity_handle(editor, spec)) draw_velocity(canvas, *handle);
  if (const auto index = editor.selection().instrument)
    draw_selected_instrument(canvas, scene_view.drawing(), *index);
  for (const BodyId id : editor.selection().bodies)
    draw_selected_body(canvas, spec, *editor.snapshot()->world.find_body(id),
                       editor.selection().body() && !editor.lesson().locked.has(Thing::body(id)));
  if (const auto knob = turn_handle(editor, spec); knob && !pointer.busy()) draw_turn_handle(canvas, *knob);
  for (const AxisHandle& handle : axis_handles(editor, spec)) draw_axis_handle(canvas, handle);
  for (const SliceHandle& handle : slice_handles(spec)) {
    if (with_reading || pointer.busy()) draw_slice_handle(canvas, handle);
  }
  if (const auto box = pointer.selection_box()) {
    canvas.rounded_box(*box, canvas.theme().instrument.faded(0.12), 1);
    canvas.outline(*box, {canvas.theme().instrument, 1.2});
  }
  const auto at = pointer.position();
  if (at && pointer.wiring()) {
    const glm::dvec3 end = canvas.projection().to_world(*at);
    draw_wire(canvas, {terminal_towards(*editor.selected_body(), end), end});
  } else if (with_reading && presenter.tool() == Presenter::Tool::none && at && !pointer.busy() &&
             !pointer.tool()) {
    const Target target = pointer.target();
    const auto* grip = std::get_if<Grip>(&target);
    if (target.index() == 0 || (grip != nullptr && !grip->track.empty()))
      draw_pointer_reading(canvas, scene_view, *at);
  }
  presenter.draw(canvas);
  return canvas.take_items();
}

}  // namespace efield
