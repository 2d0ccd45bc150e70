#include "ui/overlay.hpp"

#include "figure/readouts.hpp"

namespace efield {
namespace {

void draw_selected_charges(Canvas& canvas, const Lab& lab, const FigureSpec& spec) {
  const World& world = spec.snapshot->world;
  const MarkerSizes sizes(world, spec.viewport, spec.style.scale);
  const Colour colour = canvas.theme().instrument;
  constexpr std::size_t kMostRings = 300;
  Markers crowd;
  for (const ChargeId id : lab.selection().charges) {
    const Charge& charge = *world.find(id);
    const Point at = canvas.to_pixel(charge.position);
    if (!canvas.viewport().shows(at, canvas.px(30))) continue;
    if (lab.selection().charges.size() <= kMostRings) {
      canvas.circle(at, sizes.radius(charge) + canvas.px(4), {colour, 2, 0, true});
    } else {
      crowd.markers.push_back({at, static_cast<float>(sizes.radius(charge)), 0, colour.faded(0.6), colour});
    }
  }
  canvas.add(std::move(crowd));
  const auto id = lab.selection().single();
  if (id && !spec.display.layers.has(Layer::forces))
    draw_net_force(canvas, world, world.index_of(*id).value_or(0), sizes, spec.scales);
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
  const Lettering lettering{colour, 12, Weight::bold};
  canvas.tag(Rect::around(handle.tip + canvas.px(17) * direction, canvas.tag_size("v", lettering)), "v",
             lettering);
}

void draw_selected_instrument(Canvas& canvas, const Drawing& drawing, std::size_t index) {
  for (const Grip& grip : drawing.grips) {
    const bool is_card = grip.area.size().x > canvas.px(26);
    if (grip.instrument != index || !grip.track.empty()) continue;
    const Pen pen{canvas.theme().instrument.faded(0.8), 1.2};
    is_card ? canvas.outline(grip.area.grown(canvas.px(2)), pen)
            : canvas.circle(grip.area.centre(), 0.5 * grip.area.size().x + canvas.px(2), pen);
  }
}

void draw_pointer_reading(Canvas& canvas, const FigureSpec& spec, Point at) {
  if (spec.snapshot->world.charges.empty()) return;
  const Reading reading = probe(spec.snapshot->world, spec.snapshot->sources, spec.viewport.to_world(at));
  draw_readout(canvas, field_readout(reading, false), at + Point(0, canvas.px(4)), canvas.px(18));
}

}  // namespace

std::vector<Item> draw_overlay(Lab& lab, const Stage& stage, const Pointer& pointer, const Font& font,
                               bool with_reading) {
  const FigureSpec& spec = stage.spec();
  Canvas canvas(spec.viewport, spec.style, theme_of(spec.display.theme), font);
  if (!lab.selection().charges.empty()) draw_selected_charges(canvas, lab, spec);
  if (const auto handle = velocity_handle(lab, spec)) draw_velocity(canvas, *handle);
  if (const auto index = lab.selection().instrument)
    draw_selected_instrument(canvas, stage.drawing(), *index);
  if (const auto box = pointer.selection_box()) {
    canvas.plate(*box, canvas.theme().instrument.faded(0.12), 1);
    canvas.outline(*box, {canvas.theme().instrument, 1.2});
  }
  const auto at = pointer.position();
  if (with_reading && at && !pointer.busy() && !pointer.tool()) {
    const Target target = pointer.target();
    const auto* grip = std::get_if<Grip>(&target);
    if (target.index() == 0 || (grip != nullptr && !grip->track.empty()))
      draw_pointer_reading(canvas, spec, *at);
  }
  return canvas.take_items();
}

}  // namespace efield
