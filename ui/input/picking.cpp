#include "ui/input/picking.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include "figure/space/space_layers.hpp"
#include "ui/input/body_picking.hpp"

namespace efield {
namespace {

double distance_to_track(const std::vector<Point>& track, Point at) {
  double least = HUGE_VAL;
  for (std::size_t i = 1; i < track.size(); ++i)
    least = std::min(least, glm::distance(at, Side{track[i - 1], track[i]}.nearest(at)));
  return least;
}

/// Whether `at` is inside a closed, convex track. False for a track so large that no background is left for
/// panning.
bool encloses(const std::vector<Point>& track, Point at, const Viewport& viewport) {
  if (track.size() < 4 || glm::distance(track.front(), track.back()) > 1) return false;
  if (glm::distance(track.front(), track[track.size() / 2]) > viewport.height) return false;
  const auto turn = [&](std::size_t i) {
    return (track[i + 1].x - track[i].x) * (at.y - track[i].y) >
           (track[i + 1].y - track[i].y) * (at.x - track[i].x);
  };
  for (std::size_t i = 1; i + 1 < track.size(); ++i) {
    if (turn(i) != turn(0)) return false;
  }
  return distance_to_track(track, at) < glm::distance(track.front(), track[track.size() / 2]);
}

/// Among charges on one spot, a selected one wins, and else the one drawn last.
std::optional<ChargeId> charge_at(const Editor& editor, const FigureSpec& spec, const Projection& projection,
                                  const ChargesInView& charges, Point at, double extra) {
  if (!spec.display.layers.has(Layer::charges)) return std::nullopt;
  const World& world = charges.snapshot()->world;
  const double slack = 4 * spec.style.scale + extra;
  const std::vector<ChargeId>& selected = editor.selection().charges;
  std::optional<ChargeId> best;
  double least = HUGE_VAL;
  const bool in_space = !spec.viewport.view.is_flat();
  const auto consider = [&](const Charge& charge) {
    double distance = glm::distance(projection.to_pixel(charge.position), at);
    const double radius = charges.radius(charge);
    if (distance > radius + slack || charges.is_hidden(charge)) return;
    if (in_space && distance < radius) {
      // Of the balls that cover the pointer, the one whose surface is nearest the viewer wins.
      const double depth =
          glm::dot(projection.placed(charge.position) - spec.viewport.view.centre, projection.axes().towards);
      distance = -1e9 - depth / spec.viewport.pixel_size() - std::sqrt(radius * radius - distance * distance);
    }
    if (std::ranges::binary_search(selected, charge.id)) distance -= 2;
    if (distance <= least) least = distance, best = charge.id;
  };
  // The selected charge has a ring around it even if thinning hides its marker, so it is always considered.
  if (const auto id = editor.selection().single()) consider(*world.find(*id));
  if (in_space && are_drawn_as_balls(world)) {
    std::ranges::for_each(world.charges, consider);
    return best;
  }
  const Rect within_reach = Rect::around(at, Point(2 * (charges.sizes().full_radius + slack)));
  charges.for_each_drawn([&](const DrawnCharge& drawn) {
    if (within_reach.contains(drawn.at)) consider(world.charges[drawn.index]);
  });
  return best;
}

}  // namespace

std::optional<VelocityHandle> velocity_handle(Editor& editor, const FigureSpec& spec) {
  const SnapshotPtr snapshot = editor.snapshot();
  const auto id = editor.selection().single();
  const Charge* charge = id ? snapshot->world.find(*id) : nullptr;
  if (editor.selection().overlaps(editor.lesson().locked) ||
      editor.selection().overlaps(spec.concealed.masked))
    return std::nullopt;
  if (charge == nullptr || charge->fixed || spec.viewport.view.camera.mode == ViewMode::landscape ||
      editor.simulation().playing() || editor.dragging())
    return std::nullopt;
  const Point centre = spec.viewport.to_pixel(charge->position);
  const Point tip = spec.viewport.to_pixel(charge->position + charge->velocity * editor.playback().speed() *
                                                                  kVelocityArrowSeconds);
  const double least = 32 * spec.style.scale;
  if (tip == centre) return VelocityHandle{centre, centre - Point(0.8 * least), true};
  return VelocityHandle{centre, centre + (tip - centre) * std::max(1.0, least / glm::distance(tip, centre))};
}

Target pick(Editor& editor, const FigureSpec& spec, const Drawing& drawing, const ChargesInView& charges,
            Point at, double slack) {
  const double reach = 7 * spec.style.scale + slack;
  const std::vector<Grip>& grips = drawing.grips;
  const Projection projection(spec.viewport, drawing.projection.relief());
  if (const auto handle = velocity_handle(editor, spec);
      handle && glm::distance(handle->tip, at) < std::min(reach + 2, glm::distance(handle->centre, at)))
    return *handle;
  for (const AxisHandle& handle : axis_handles(editor, spec)) {
    if (distance_to_track({glm::mix(handle.foot, handle.tip, 0.3), handle.tip}, at) < reach) return handle;
  }
  for (const SliceHandle& handle : slice_handles(spec)) {
    if (glm::distance(handle.at, at) < reach + 4) return handle;
  }
  for (const Grip& grip : std::views::reverse(grips)) {
    if (grip.track.empty() && grip.area.grown(0.7 * slack).contains(at)) return grip;
  }
  const World& world = charges.snapshot()->world;
  if (const Body* body = editor.selected_body()) {
    for (const ShapeHandle& handle : handles_of(*body, spec)) {
      if (glm::distance(spec.viewport.to_pixel(handle.at), at) < reach + 2) return BodyGrip{body->id, handle};
    }
  }
  if (const auto knob = turn_handle(editor, spec); knob && glm::distance(knob->at, at) < reach + 2)
    return *knob;
  if (const auto charge = charge_at(editor, spec, projection, charges, at, slack)) return *charge;
  for (const Link link : world.links) {
    const auto pixel = [&](ChargeId id) { return projection.to_pixel(world.find(id)->position); };
    if (charges.is_hidden(*world.find(link.from)) || charges.is_hidden(*world.find(link.to))) continue;
    if (spec.display.layers.has(Layer::charges) &&
        distance_to_track({pixel(link.from), pixel(link.to)}, at) < reach)
      return link;
  }
  for (const Grip& grip : std::views::reverse(grips)) {
    if (distance_to_track(grip.track, at) < reach) return grip;
  }
  if (const auto id = body_at(world, spec, projection, at, reach)) return BodyGrip{*id};
  for (const Grip& grip : std::views::reverse(grips)) {
    if (spec.viewport.view.is_flat() && encloses(grip.track, at, spec.viewport)) return grip;
  }
  return {};
}

}  // namespace efield
