#include "figure/layers/body_layer.hpp"

#include <algorithm>

namespace efield {
namespace {

constexpr double kWallWidth = 3, kWireWidth = 6;

void draw_signs_along(Canvas& canvas, std::span<const Point> path, bool positive) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
  const double spacing = length / std::max(1.0, std::round(length / canvas.px(64)));
  double ahead = 0.5 * spacing;
  for (std::size_t i = 1; i < path.size() && length > canvas.px(14); ++i) {
    const Side side{path[i - 1], path[i]};
    for (; ahead < side.length(); ahead += spacing)
      draw_sign(canvas, side.at(ahead / side.length()), positive);
    ahead -= side.length();
  }
}

void draw_thin_charge(Canvas& canvas, const Body& body, const Constants& constants, bool crowded) {
  const double q = body.charge_of_content();
  const bool is_wire = constants.law == ForceLaw::point && body.list_name() != "bodies";
  const double thickness = is_wire ? 2 * constants.radius / canvas.viewport().pixel_size() / canvas.px(1) : 0;
  const double width = std::clamp(thickness, crowded ? 2 : kWireWidth, 60.0);
  for (const std::vector<Point>& outline : outlines_of(canvas, body, constants.law)) {
    if (outline.size() == 1) {
      const Theme& theme = canvas.theme();
      canvas.disc(outline[0], canvas.px(std::max(0.5 * width, 8.0)), colour_of_charge(theme, q),
                  q > 0 ? theme.positive_ink : theme.negative_ink, q == 0 ? 0.0F : (q > 0 ? 1.0F : -1.0F));
      continue;
    }
    if (!crowded) canvas.path(outline, {canvas.theme().metal_edge, width + 2});
    canvas.path(outline, {colour_of_charge(canvas.theme(), q), width});
    if (crowded || q == 0) continue;
    for (const std::vector<Point>& part : clip_path(outline, canvas.bounds()))
      draw_signs_along(canvas, part, q > 0);
  }
}

/// The signs lie on a grid about the body's middle, which says that the charge is even.
void draw_signs_within(Canvas& canvas, const Body& body, const Constants& constants) {
  const Point middle = canvas.to_pixel(body.shape.bounds().centre());
  const double spacing = std::clamp(0.16 * body.diagonal().length() / canvas.viewport().pixel_size(),
                                    canvas.px(24), canvas.px(64));
  const Point first = glm::mod(middle - 0.5 * spacing, spacing);
  for (int row = 0; first.y + row * spacing < canvas.viewport().height; ++row) {
    for (int column = 0; first.x + column * spacing < canvas.viewport().width; ++column) {
      const Point at = first + spacing * Point(column, row);
      const glm::dvec3 point = constants.project_for_law(canvas.viewport().to_world(at));
      if (body.shape.fills(point) &&
          glm::length(body.shape.offset_to(point)) > canvas.px(kSignRadius) * canvas.viewport().pixel_size())
        draw_sign(canvas, at, body.q > 0);
    }
  }
}

void draw_outline(Canvas& canvas, const Body& body, ForceLaw law, const Pen& pen) {
  for (const std::vector<Point>& outline : outlines_of(canvas, body, law)) canvas.path(outline, pen);
}

void draw_body(Canvas& canvas, const Body& body, const Constants& constants, bool crowded) {
  const Theme& theme = canvas.theme();
  const bool is_solid = body.is_solid(constants.law);
  if (body.is_dielectric()) return draw_outline(canvas, body, constants.law, {theme.dielectric, 1.6});
  if (body.is_charged() && !is_solid) return draw_thin_charge(canvas, body, constants, crowded);
  if (body.is_conductor() && is_solid) canvas.add(Area{area_of(canvas, body, constants.law), theme.metal});
  draw_outline(canvas, body, constants.law, {theme.metal_edge, is_solid ? 1.8 : kWallWidth});
  if (body.is_charged() && body.q != 0 && !crowded) draw_signs_within(canvas, body, constants);
}

bool is_empty_shell(const Body& body, const World& world, const Instruments& instruments) {
  const bool is_closed = body.shape.is<Ball>() || body.shape.is<Polygon>();
  if (!body.is_conductor() || !is_closed || body.is_solid(world.constants.law) || is_large_scene(world))
    return false;
  const auto holds = [&](glm::dvec2 point) { return body.shape.encloses({point, 0}); };
  return std::ranges::none_of(world.charges, holds, &Charge::position) &&
         std::ranges::none_of(instruments,
                              [&](const Instrument& other) {
                                return other.point_count() > 0 && !other.is_annotation() && holds(other.a);
                              }) &&
         std::ranges::none_of(world.bodies, [&](const Body& other) {
           return other.size() < body.size() && !other.shape.is<Plane>() &&
                  holds(other.shape.outline().any_point());
         });
}

/// Keeps labels away from sharp corners, where the field is most worth seeing.
void reserve_tips(Canvas& canvas, const Body& conductor) {
  const auto* polygon = conductor.shape.as<Polygon>();
  for (std::size_t i = 0; polygon != nullptr && i < polygon->corners.size(); ++i) {
    const auto corner = [&](std::size_t k) { return polygon->corners[k % polygon->corners.size()]; };
    const glm::dvec2 back = corner(i) - corner(i + 1), on = corner(i + 2) - corner(i + 1);
    if (glm::dot(back, on) > 0.7 * glm::length(back) * glm::length(on))
      canvas.reserve(Rect::around(canvas.to_pixel(corner(i + 1)), canvas.px(1) * Point(200, 260)));
  }
}

}  // namespace

Body with_mask(const Canvas& canvas, Body body) {
  if (canvas.masks(Thing::body(body.id))) body.q = body.density = 0, body.fields = {}, body.permittivity = 3;
  return body;
}

std::vector<Body> shown_bodies(const Canvas& canvas, const Bodies& bodies) {
  std::vector<Body> shown;
  for (const Body& body : bodies) {
    if (!canvas.hides(Thing::body(body.id))) shown.push_back(with_mask(canvas, body));
  }
  return shown;
}

bool is_shown(const Canvas& canvas, Link link) {
  return !canvas.hides(Thing::charge(link.from)) && !canvas.hides(Thing::charge(link.to));
}

bool is_shown(const Canvas& canvas, Wire wire) {
  return !canvas.hides(Thing::body(wire.from)) && !canvas.hides(Thing::body(wire.to));
}

void draw_sign(Canvas& canvas, Point at, bool positive) {
  const Theme& theme = canvas.theme();
  canvas.disc(at, canvas.px(kSignRadius), positive ? theme.positive : theme.negative,
              positive ? theme.positive_ink : theme.negative_ink, positive ? 1 : -1);
}

void draw_body_tints(Canvas& canvas, const World& world, bool over_colours) {
  const double weight = over_colours ? 0.4 : 1;
  const Theme& theme = canvas.theme();
  const ForceLaw law = world.constants.law;
  for (const Body& body : shown_bodies(canvas, world.bodies)) {
    if (body.is_dielectric())
      canvas.add(
          Area{area_of(canvas, body, law),
               theme.dielectric.faded(weight * std::min(0.08 + 0.045 * std::log2(body.permittivity), 0.3))});
    if (body.is_charged() && body.is_solid(law))
      canvas.add(Area{area_of(canvas, body, law), colour_of_charge(theme, body.q).faded(weight * 0.25)});
    // A metal ball is opaque, and its outline says enough, unless the plane misses it.
    const bool is_seen = !outlines_of(canvas, body, law).empty();
    if (body.is_conductor() && body.shape.is<Ball>() && is_seen) continue;
    for (const std::vector<Point>& hint : depth_hints_of(canvas, body, law))
      canvas.path(
          hint,
          {(body.is_dielectric() ? theme.dielectric : theme.metal_edge).faded(is_seen ? 0.7 : 1), 1, 4});
  }
}

void draw_bodies(Canvas& canvas, const SolvedWorld& solved, const Instruments& instruments) {
  const World& world = solved.world;
  constexpr std::size_t kMostWithSigns = 60;
  for (const Body& body : shown_bodies(canvas, world.bodies)) {
    if (is_empty_shell(body, world, instruments))
      canvas.add(Area{area_of(canvas, body, world.constants.law), canvas.theme().metal});
    draw_body(canvas, body, world.constants, world.bodies.size() > kMostWithSigns);
    if (body.is_conductor() && canvas.viewport().view.is_xy()) reserve_tips(canvas, body);
  }
  if (!solved.fault) return;
  for (const std::size_t index : solved.fault->bodies)
    draw_outline(canvas, world.bodies[index], world.constants.law, {canvas.theme().series[0], 4, 7, true});
}

glm::dvec3 terminal_towards(const Body& conductor, glm::dvec3 point) {
  return point - conductor.shape.offset_to(point);
}

std::array<glm::dvec3, 2> course_of(Wire wire, const World& world) {
  const Body &from = *world.find_body(wire.from), &to = *world.find_body(wire.to);
  const glm::dvec3 end = terminal_towards(to, terminal_towards(from, to.shape.bounds().centre()));
  return {terminal_towards(from, end), end};
}

void draw_wire(Canvas& canvas, const std::array<glm::dvec3, 2>& course) {
  const Theme& theme = canvas.theme();
  const Point from = canvas.to_pixel(course[0]), to = canvas.to_pixel(course[1]);
  canvas.line(from, to, {theme.wire, 3, 0, true});
  for (const Point end : {from, to}) canvas.disc(end, canvas.px(5), theme.wire, theme.background);
}

void draw_wires(Canvas& canvas, const World& world) {
  for (const Wire wire : world.wires) {
    if (is_shown(canvas, wire)) draw_wire(canvas, course_of(wire, world));
  }
}

void draw_links(Canvas& canvas, const World& world) {
  for (const Link link : world.links) {
    if (!is_shown(canvas, link)) continue;
    const Point from = canvas.to_pixel(world.find(link.from)->position),
                to = canvas.to_pixel(world.find(link.to)->position);
    canvas.line(from, to, {canvas.theme().muted, 4.5, 0, true});
    constexpr std::size_t kMostReserved = 12;
    if (world.links.size() <= kMostReserved) canvas.reserve_line(from, to);
  }
}

}  // namespace efield
