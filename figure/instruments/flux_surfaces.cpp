#include "figure/instruments/flux_surfaces.hpp"

#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/gauss/open_flux.hpp"

namespace efield {
namespace {

Pen surface_pen(const GripPainter& painter) { return painter.pen(2.4, 9); }
Pen edge_pen(const GripPainter& painter) { return {painter.pen().colour, 1.4}; }

/// A closed curve, which starts at centre + first.
std::vector<Point> ellipse(const Canvas& canvas, glm::dvec3 centre, glm::dvec3 first, glm::dvec3 second) {
  constexpr int kPieces = 96;
  std::vector<Point> points;
  for (int i = 0; i <= kPieces; ++i) {
    const glm::dvec2 turn = RigidMotion::turn({0, 0}, 360.0 * i / kPieces).x_axis;
    points.push_back(canvas.to_pixel(centre + turn.x * first + turn.y * second));
  }
  return points;
}

std::vector<Point> closed_path(const Canvas& canvas, std::span<const glm::dvec3> corners, double rise = 0) {
  std::vector<Point> points;
  for (const glm::dvec3 corner : corners) points.push_back(canvas.to_pixel(corner + glm::dvec3(0, 0, rise)));
  points.push_back(points[0]);
  return points;
}

/// The middle of the lower edge of the box round the points.
Point foot_of(std::span<const Point> points) {
  Rect box{points[0], points[0]};
  for (const Point point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  return {box.centre().x, box.high.y};
}

/// The outline in the flat view of xy, and otherwise all the edges of the prism.
Point draw_prism(GripPainter& painter, std::span<const glm::dvec3> corners, double depth) {
  const Canvas& canvas = painter.canvas;
  if (canvas.viewport().view.is_xy()) {
    painter.track(closed_path(canvas, corners), surface_pen(painter));
    return foot_of(closed_path(canvas, corners));
  }
  std::vector<Point> front = closed_path(canvas, corners, 0.5 * depth);
  const std::vector<Point> back = closed_path(canvas, corners, -0.5 * depth);
  for (std::size_t i = 0; i < corners.size(); ++i) painter.track({front[i], back[i]}, edge_pen(painter));
  painter.track(front, edge_pen(painter)), painter.track(back, edge_pen(painter));
  front.insert(front.end(), back.begin(), back.end());
  return foot_of(front);
}

}  // namespace

Point draw_gauss_sphere(GripPainter& painter, glm::dvec3 centre, double radius) {
  Canvas& canvas = painter.canvas;
  // In a landscape it is the circle in which the slice cuts it, lifted like all else.
  const Projection& projection = canvas.projection();
  const Axes& axes = projection.relief() ? projection.slice_axes() : projection.axes();
  const std::vector<Point> rim = ellipse(canvas, centre, radius * axes.right, radius * axes.up);
  const double pixels = radius / canvas.viewport().pixel_size();
  if (!projection.relief()) canvas.circle(canvas.to_pixel(centre), pixels, surface_pen(painter));
  painter.track(rim, projection.relief() ? surface_pen(painter) : Pen{.width = 0});
  painter.handle(Grip::Part::radius, rim[rim.size() / 8]);
  return canvas.to_pixel(centre) + Point(0, pixels);
}

Point draw_gauss_box(GripPainter& painter, glm::dvec3 from, glm::dvec3 to) {
  const Bounds box = box_between(from, to);
  const double z = box.centre().z;
  const std::array<glm::dvec3, 4> corners{
      {{from.x, from.y, z}, {to.x, from.y, z}, {to.x, to.y, z}, {from.x, to.y, z}}};
  const Point foot = draw_prism(painter, corners, box.size().z);
  painter.handles(std::array{painter.canvas.to_pixel(from), painter.canvas.to_pixel(to)});
  return foot;
}

Point draw_gauss_cylinder(GripPainter& painter, glm::dvec3 from, glm::dvec3 to, double radius, ForceLaw law) {
  Canvas& canvas = painter.canvas;
  const Axes& axes = canvas.projection().axes();
  const glm::dvec3 axis = from == to ? axes.right : glm::normalize(to - from),
                   normal = glm::cross(axis, axes.towards);
  const glm::dvec3 aside = radius * (glm::length(normal) > 1e-6 ? glm::normalize(normal) : axes.right);
  std::vector<Point> section =
      closed_path(canvas, std::array{from - aside, from + aside, to + aside, to - aside});
  painter.track(section, surface_pen(painter));
  painter.handle(Grip::Part::radius, 0.5 * (section[1] + section[2]));
  for (const glm::dvec3 end : {from, to}) {
    if (law == ForceLaw::line) break;
    // Seen edge on, an end gets a slim ellipse, which tells a cylinder from a box.
    const bool is_edge_on = std::abs(glm::dot(axis, axes.towards)) < 0.1;
    const std::vector<Point> rim =
        ellipse(canvas, end, aside, is_edge_on ? 0.12 * radius * axis : glm::cross(axis, aside));
    canvas.path(rim, edge_pen(painter));
    section.insert(section.end(), rim.begin(), rim.end());
  }
  const Point a = canvas.to_pixel(from), b = canvas.to_pixel(to);
  painter.handles(std::array{a, b});
  painter.name(a, b, "A"), painter.name(b, a, "B");
  return foot_of(section);
}

Point draw_gauss_outline(GripPainter& painter, std::span<const glm::dvec3> corners,
                         std::optional<double> depth) {
  const Point foot = draw_prism(painter, corners, depth.value_or(default_depth(corners)));
  const std::vector<Point> path = closed_path(painter.canvas, corners);
  // So many knobs would hide the outline. They show once it is selected.
  for (std::size_t i = 0; i < corners.size(); ++i) painter.grip(Grip::Part::point, path[i], 6).point = i;
  return foot;
}

Point draw_open_surface(GripPainter& painter, glm::dvec3 from, glm::dvec3 to, std::optional<double> depth,
                        ForceLaw law) {
  Canvas& canvas = painter.canvas;
  const FlatSurface surface = FlatSurface::between(from, to, depth);
  const glm::dvec3 along = 0.5 * (to - from),
                   across = surface.half_depth.value_or(surface.half_width) * surface.across();
  const Point a = canvas.to_pixel(from), b = canvas.to_pixel(to), middle = 0.5 * (a + b);
  const bool is_edge_on = canvas.viewport().view.is_xy() || law == ForceLaw::line;
  std::vector rim{a, b};
  if (!is_edge_on)
    rim = depth ? closed_path(canvas, std::array{from - across, from + across, to + across, to - across})
                : ellipse(canvas, surface.centre, along, across);
  if (!is_edge_on) canvas.add(Fill{rim, painter.pen().colour.faded(0.15)});
  painter.track(rim, painter.pen(is_edge_on ? 3.4 : 2));
  const Point tip = middle + canvas.px(40) * canvas.projection().direction(surface.normal);
  canvas.arrow(middle, tip, painter.pen(1.6));
  painter.name(tip - canvas.px(7) * direction_between(middle, tip), middle, "n");
  painter.handles(std::array{a, b});
  return foot_of(rim);
}

}  // namespace efield
