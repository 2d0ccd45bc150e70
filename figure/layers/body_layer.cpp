#include "figure/layers/body_layer.hpp"

#include <algorithm>

#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kWallWidth = 3, kWireWidth = 6;
constexpr std::size_t kMostLabelledBodies = 8;

/// The body as the viewing plane cuts it.
Outline section_of(const Canvas& canvas, const Body& body, ForceLaw law) {
  return body.shape.outline(law == ForceLaw::point && !body.is_region() ? canvas.viewport().view.centre.z
                                                                        : 0);
}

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

void draw_insulator(Canvas& canvas, const Body& body, const Constants& constants, bool crowded) {
  const Theme& theme = canvas.theme();
  const bool positive = body.q > 0;
  const double thickness = constants.law == ForceLaw::point
                               ? 2 * constants.radius / canvas.viewport().pixel_size() / canvas.px(1)
                               : 0;
  const double width = std::clamp(thickness, crowded ? 2 : kWireWidth, 60.0);
  const Colour fill = body.q == 0 ? theme.neutral : (positive ? theme.positive : theme.negative);
  for (const std::vector<Point>& outline : outlines_of(canvas, body, constants.law)) {
    if (!crowded) canvas.path(outline, {theme.metal_edge, width + 2});
    canvas.path(outline, {fill, width});
    if (crowded || body.q == 0) continue;
    for (const std::vector<Point>& part : clip_path(outline, canvas.bounds()))
      draw_signs_along(canvas, part, positive);
  }
}

void draw_conductor(Canvas& canvas, const Body& body, ForceLaw law) {
  if (body.shape.is_solid(law)) {
    const Outline section = section_of(canvas, body, law);
    const double pixel = canvas.viewport().pixel_size();
    canvas.annulus(canvas.to_pixel(section.origin()), section.inner_radius() / pixel,
                   section.radius() / pixel, canvas.theme().metal);
  }
  for (const std::vector<Point>& outline : outlines_of(canvas, body, law))
    canvas.path(outline, {canvas.theme().metal_edge, body.shape.is_solid(law) ? 1.8 : kWallWidth});
}

std::vector<std::string> caption_of(const SolvedWorld& solved, std::size_t index) {
  const Body& body = solved.world.bodies[index];
  const Dimension dimension = under(solved.field.law, Dimension::charge);
  if (!body.is_conductor()) return {body.label.empty() ? format_signed(body.q, dimension) : body.label};
  const ConductorState state = solved.boundary.shown_state(index);
  const std::string potential =
      body.potential == 0.0
          ? "grounded"
          : (body.potential ? "held at " : "") + format_quantity(state.potential, Dimension::voltage);
  const std::string charge =
      state.q != 0 ? format_signed(state.q, dimension) + ", " : (body.potential ? "" : "neutral, ");
  std::vector rows{charge + potential};
  if (!body.label.empty()) rows.insert(rows.begin(), body.label);
  if (state.inner_q != 0)
    rows.push_back("inner " + format_signed(state.inner_q, dimension) + ", outer " +
                   format_signed(state.outer_q, dimension));
  return rows;
}

/// Places a caption in the middle of solid metal, or else on the side that faces away from the other bodies.
std::optional<Rect> caption_place(const Canvas& canvas, const World& world, const Body& body, Point size) {
  const Side box = body.diagonal();
  const Rect middle = Rect::around(canvas.to_pixel(box.at(0.5)), size);
  const Outline section = section_of(canvas, body, world.constants.law);
  const double room = 2 * (section.radius() / canvas.viewport().pixel_size()) - canvas.px(36);
  if (body.is_conductor() && body.shape.is_solid(world.constants.law) && section.circles.size() == 1 &&
      glm::length(size) < room && canvas.is_free(middle))
    return middle;
  double others = 0;
  for (const Body& other : world.bodies) others += other.diagonal().at(0.5).y - box.at(0.5).y;
  const double up = others > 1e-6 * box.length() ? -1 : 1;
  std::array<glm::dvec2, 4> ways{{{0, up}, {0, -up}, {1, 0}, {-1, 0}}};
  // Beyond the end of a tall region, its caption would seem to belong to whatever is there.
  if (body.is_region() && box.to.y - box.from.y > 2 * (box.to.x - box.from.x)) std::ranges::reverse(ways);
  for (const glm::dvec2 way : ways) {
    const Point edge = canvas.to_pixel(box.at(0.5) + 0.5 * way * (box.to - box.from));
    const Rect rect = Rect::around(edge + Point(way.x, -way.y) * (0.5 * size + canvas.px(18)), size);
    if (canvas.is_free(rect)) return rect;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<Point>> outlines_of(const Canvas& canvas, const Body& body, ForceLaw law) {
  std::vector<std::vector<Point>> outlines;
  const Outline section = section_of(canvas, body, law);
  for (const auto& [centre, radius] : section.circles) {
    if (radius > 0)
      outlines.push_back(
          canvas.arc_in_view(canvas.to_pixel(centre), radius / canvas.viewport().pixel_size()));
  }
  if (section.corners.empty()) return outlines;
  std::vector<Point>& chain = outlines.emplace_back(canvas.to_pixels(section.corners));
  if (section.closed) chain.push_back(chain[0]);
  return outlines;
}

void draw_sign(Canvas& canvas, Point at, bool positive) {
  const Theme& theme = canvas.theme();
  canvas.disc(at, canvas.px(kSignRadius), positive ? theme.positive : theme.negative,
              positive ? theme.positive_ink : theme.negative_ink, positive ? 1 : -1);
}

void draw_bodies(Canvas& canvas, const SolvedWorld& solved) {
  const World& world = solved.world;
  constexpr std::size_t kMostWithSigns = 60;
  for (const Body& body : world.bodies) {
    body.is_conductor() ? draw_conductor(canvas, body, world.constants.law)
                        : draw_insulator(canvas, body, world.constants, world.bodies.size() > kMostWithSigns);
  }
  if (!solved.fault) return;
  for (const std::size_t index : solved.fault->bodies) {
    for (const std::vector<Point>& outline : outlines_of(canvas, world.bodies[index], world.constants.law))
      canvas.path(outline, {canvas.theme().series[0], 4, 7, true});
  }
}

void draw_caption(Canvas& canvas, const World& world, const Body& body, std::vector<std::string> rows) {
  const TextStyle text_style{canvas.theme().ink, 14};
  Point size(0);
  for (std::string& row : rows) {
    row = canvas.font().fitted(row, canvas.px(320), canvas.px(text_style.size));
    size = {std::max(size.x, canvas.tag_size(row, text_style).x),
            size.y + canvas.tag_size(row, text_style).y};
  }
  const auto rect = caption_place(canvas, world, body, size);
  if (!rect) return;
  canvas.rounded_box(*rect, canvas.theme().backdrop, 5);
  canvas.reserve(*rect);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double share = (static_cast<double>(row) + 0.5) / static_cast<double>(rows.size());
    canvas.text({rect->centre().x, rect->low.y + share * size.y}, std::move(rows[row]), text_style,
                Align::centre);
  }
}

void label_bodies(Canvas& canvas, const SolvedWorld& solved) {
  const World& world = solved.world;
  for (std::size_t i = 0; i < world.bodies.size() && !solved.fault; ++i) {
    if (world.bodies.size() <= kMostLabelledBodies || !world.bodies[i].label.empty())
      draw_caption(canvas, world, world.bodies[i], caption_of(solved, i));
  }
}

glm::dvec2 terminal_towards(const Body& conductor, glm::dvec2 point) {
  return point - glm::dvec2(conductor.shape.offset_to({point, 0}));
}

Side course_of(Wire wire, const World& world) {
  const Body &from = *world.find_body(wire.from), &to = *world.find_body(wire.to);
  const glm::dvec2 end = terminal_towards(to, terminal_towards(from, to.diagonal().at(0.5)));
  return {terminal_towards(from, end), end};
}

void draw_wire(Canvas& canvas, const Side& course) {
  const Theme& theme = canvas.theme();
  const Point from = canvas.to_pixel(course.from), to = canvas.to_pixel(course.to);
  canvas.line(from, to, {theme.wire, 3, 0, true});
  for (const Point end : {from, to}) canvas.disc(end, canvas.px(5), theme.wire, theme.background);
}

void draw_wires(Canvas& canvas, const World& world) {
  for (const Wire wire : world.wires) draw_wire(canvas, course_of(wire, world));
}

void draw_links(Canvas& canvas, const World& world) {
  for (const Link link : world.links) {
    canvas.line(canvas.to_pixel(world.find(link.from)->position),
                canvas.to_pixel(world.find(link.to)->position), {canvas.theme().muted, 4.5, 0, true});
  }
}

}  // namespace efield
