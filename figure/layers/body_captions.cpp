#include <algorithm>

#include "figure/layers/body_layer.hpp"
#include "physics/lines/source_extent.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr std::size_t kMostLabelledBodies = 8;

std::vector<std::string> caption_of(const SolvedWorld& solved, std::size_t index,
                                    const Concealment& concealed) {
  const Body& body = solved.world.bodies[index];
  const Dimension dimension = under(solved.field.law, Dimension::charge);
  if (!body.is_conductor() && !body.label.empty()) return {body.label};
  if (body.is_dielectric()) return {"ε = " + format_quantity(body.permittivity, Dimension::none)};
  if (body.is_charged())
    return {format_signed(body.charge_of_content(),
                          body.shape.is<Plane>() ? Dimension::charge_per_area : dimension)};
  const ConductorState state = solved.boundary.shown_state(index);
  const std::string potential =
      body.potential == 0.0
          ? "grounded"
          : (body.potential ? "held at " : "") + format_quantity(state.potential, Dimension::voltage);
  const bool is_finite = !body.shape.is<Plane>() || field_at_infinity(solved.field) == 0;
  // What is induced on it, or comes through a wire, would repeat a masked value.
  if (concealed.masks_a_source()) {
    const bool is_joined = solved.boundary.topology->is_joined(index);
    const std::string given =
        body.potential ? potential
                       : (is_joined ? "?" : (body.q == 0 ? "neutral" : format_signed(body.q, dimension)));
    return {body.label.empty() ? given : body.label + ": " + given};
  }
  const std::string charge = state.q != 0 && is_finite ? format_signed(state.q, dimension) + ", "
                                                       : (body.potential ? "" : "neutral, ");
  std::vector rows{charge + potential};
  if (!body.label.empty()) rows.insert(rows.begin(), body.label);
  if (state.inner_q != 0)
    rows.push_back("inner " + format_signed(state.inner_q, dimension) + ", outer " +
                   format_signed(state.outer_q, dimension));
  return rows;
}

/// Beside a plane, on the side away from its axis, and towards one end of the picture.
std::optional<Rect> place_by_plane(const Canvas& canvas, const Plane& plane, Point size) {
  const Viewport& viewport = canvas.viewport();
  const auto line = plane.section(viewport.view.centre.z, {viewport.view.centre, 0.5 * viewport.view.height});
  for (int step = 3; line && step < 18; ++step) {
    const Point behind(-line->normal().x, line->normal().y);
    const Rect rect =
        Rect::around(canvas.to_pixel(line->at(step / 20.0)) + behind * (0.5 * size + canvas.px(24)), size);
    if (canvas.is_free(rect)) return rect;
  }
  return std::nullopt;
}

/// In a view other than that of xy: next to the rectangle that the body covers in the picture.
std::optional<Rect> place_by_projection(const Canvas& canvas, const World& world, const Body& body,
                                        Point size) {
  const Projection& projection = canvas.projection();
  const View& view = canvas.viewport().view;
  const glm::dvec3 middle = body.shape.bounds().centre();
  if (const auto* plane = body.shape.as<Plane>()) {
    const glm::dvec3 aside =
        view.centre + view.height * (0.3 * projection.axes().right - 0.1 * projection.axes().up);
    return canvas.place_beside(canvas.to_pixel(aside - plane->offset_to(aside)), 0, size);
  }
  if (projection.relief()) return canvas.place_beside(canvas.to_pixel(middle), canvas.px(6), size);
  Point others(0);
  for (const Body& other : world.bodies)
    others += projection.direction(other.shape.bounds().centre() - middle);
  const double up = others.y < -1e-6 * body.size() ? -1 : 1, right = others.x > 1e-6 * body.size() ? -1 : 1;
  // Beyond the other bodies it would seem to be theirs, so that side comes last.
  std::array<Point, 4> ways{{{0, up}, {right, 0}, {-right, 0}, {0, -up}}};
  if (std::abs(others.x) > 4 * std::abs(others.y) && view.is_flat())
    ways = {{{right, 0}, {0, up}, {0, -up}, {-right, 0}}};
  for (const Point way : ways) {
    const glm::dvec3 along = projection.axes().to_world({way, 0});
    const double reach =
        (body.shape.reach_along(along) - glm::dot(middle, along)) / canvas.viewport().pixel_size();
    const Rect rect = Rect::around(
        canvas.to_pixel(middle) + Point(way.x, -way.y) * (0.5 * size + reach + canvas.px(10)), size);
    if (canvas.is_free(rect)) return rect;
  }
  return std::nullopt;
}

/// Places a caption within a solid, or else on the side that faces away from the other bodies.
std::optional<Rect> caption_place(const Canvas& canvas, const World& world, const Body& body, Point size) {
  if (!canvas.viewport().view.is_xy()) return place_by_projection(canvas, world, body, size);
  if (const auto* plane = body.shape.as<Plane>()) return place_by_plane(canvas, *plane, size);
  const Side box = body.diagonal();
  const auto is_filled = [&](Point at) {
    const glm::dvec3 point = world.constants.project_for_law(canvas.viewport().to_world(at));
    const auto covers = [&](const Body& other) {
      return other.id != body.id && other.size() < body.size() && other.shape.fills(point);
    };
    return body.contains(point, world.constants.law) && std::ranges::none_of(world.bodies, covers);
  };
  for (const glm::dvec2 share : {glm::dvec2(0.5), {0.5, 0.88}, {0.8, 0.5}}) {
    const Rect rect = Rect::around(canvas.to_pixel(box.from + share * (box.to - box.from)), size);
    const Rect room = rect.grown(canvas.px(body.is_conductor() ? 13 : 4));
    const std::array corners{room.low, room.high, Point(room.low.x, room.high.y),
                             Point(room.high.x, room.low.y), room.centre()};
    if (!body.is_region() && !body.is_charged() && std::ranges::all_of(corners, is_filled) &&
        canvas.is_free(rect))
      return rect;
    if (!body.is_dielectric()) break;
  }
  glm::dvec2 others(0);
  for (const Body& other : world.bodies) others += other.diagonal().at(0.5) - box.at(0.5);
  const double up = others.y > 1e-6 * box.length() ? -1 : 1, right = others.x > 1e-6 * box.length() ? -1 : 1;
  std::array<glm::dvec2, 4> ways{{{0, up}, {0, -up}, {1, 0}, {-1, 0}}};
  // Beyond the end of a tall region or plate, its caption would seem to belong to whatever is there.
  const bool is_tall = box.to.y - box.from.y > 2 * (box.to.x - box.from.x);
  if (is_tall && body.is_region()) std::ranges::reverse(ways);
  if (is_tall && body.is_conductor() && !body.is_solid(world.constants.law))
    ways = {{{right, 0}, {0, up}, {0, -up}, {-right, 0}}};
  // Beyond a body that lies against it, it would seem to be that one's.
  const bool is_stacked =
      !is_tall && !body.is_region() && std::ranges::any_of(world.bodies, [&](const Body& other) {
        const glm::dvec2 apart = glm::abs(other.diagonal().at(0.5) - box.at(0.5));
        return other.id != body.id && apart.y > 0 &&
               apart.y < canvas.px(50) * canvas.viewport().pixel_size() &&
               apart.x < 0.5 * (box.to.x - box.from.x);
      });
  if (is_stacked) ways = {{{0, up}, {up, 0}, {-up, 0}, {0, up}}};
  if (is_stacked && body.is_dielectric()) std::swap(ways[0], ways[1]), std::swap(ways[1], ways[2]);
  for (const glm::dvec2 way : ways) {
    const Point edge = canvas.to_pixel(box.at(0.5) + 0.5 * way * (box.to - box.from));
    const Rect rect = Rect::around(edge + Point(way.x, -way.y) * (0.5 * size + canvas.px(18)), size);
    if (canvas.is_free(rect)) return rect;
  }
  return std::nullopt;
}

}  // namespace

void draw_caption(Canvas& canvas, const World& world, const Body& body, std::vector<std::string> rows) {
  if (canvas.hides(Thing::body(body.id))) return;
  if (canvas.masks(Thing::body(body.id))) rows = {body.label.empty() ? "?" : body.label + ": ?"};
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
      draw_caption(canvas, world, world.bodies[i], caption_of(solved, i, canvas.concealed()));
  }
}

}  // namespace efield
