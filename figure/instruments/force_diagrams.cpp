#include "figure/instruments/force_diagrams.hpp"

#include "figure/draw/text_block.hpp"
#include "figure/instruments/annotation_layer.hpp"
#include "figure/layers/charges_in_view.hpp"
#include "figure/layers/layers.hpp"

namespace efield {
namespace {

struct NamedArrow {
  std::string name;
  Point from, to;
  Pen pen;
};

/// Each name goes beyond its tip or, if that is taken, beside it.
void draw_named(Canvas& canvas, std::span<const NamedArrow> arrows) {
  for (const NamedArrow& arrow : arrows) {
    canvas.arrow(arrow.from, arrow.to, arrow.pen);
    canvas.reserve_line(arrow.from, arrow.to);
  }
  for (const NamedArrow& arrow : arrows) {
    const TextBlock name(canvas, arrow.name, {arrow.pen.colour, 15});
    const Point along = direction_between(arrow.from, arrow.to);
    const Rect beyond = box_beyond(arrow.to + canvas.px(6) * along, along, name.size());
    name.tag(canvas, canvas.is_free(beyond)
                         ? beyond
                         : canvas.place_beside(arrow.to, canvas.px(4), name.size()).value_or(beyond));
  }
}

}  // namespace

std::vector<NamedForce> parts_of(const FreeBody& forces) {
  using enum NamedForce::Kind;
  std::vector<NamedForce> parts{{electric, "qE", forces.electric},
                                {magnetic, "qv×B", forces.magnetic},
                                {weight, "mg", forces.weight},
                                {drag, "drag", forces.drag}};
  constexpr std::size_t kMostLinks = 4;
  if (forces.links.size() > kMostLinks) {
    parts.push_back({link, "links", FreeBody{.links = forces.links}.net()});
  } else {
    for (std::size_t i = 0; i < forces.links.size(); ++i)
      parts.push_back(
          {link, forces.links.size() == 1 ? "T" : std::array{"T₁", "T₂", "T₃", "T₄"}[i], forces.links[i]});
  }
  std::erase_if(parts, [](const NamedForce& part) { return part.newtons == glm::dvec3(0); });
  return parts;
}

double largest_force(const FreeBody& forces) {
  double largest = glm::length(forces.net());
  for (const NamedForce& part : parts_of(forces)) largest = std::max(largest, glm::length(part.newtons));
  return largest;
}

glm::dvec3 significant_net(const FreeBody& forces) {
  return glm::length(forces.net()) > 1e-9 * largest_force(forces) ? forces.net() : glm::dvec3(0);
}

void draw_free_body(GripPainter& painter, const FreeBody& forces, Point at, double scale, bool is_moving) {
  Canvas& canvas = painter.canvas;
  const Theme& theme = canvas.theme();
  const std::array colours{theme.series[0], theme.series[1], theme.dielectric, theme.muted, theme.ink};
  const std::vector<NamedForce> parts = parts_of(forces);

  std::vector<NamedArrow> arrows;
  const auto add = [&](std::string name, glm::dvec3 vector, Pen pen) {
    const Point span = canvas.projection().direction(vector);
    const double size = glm::length(span);
    if (!(size > 0.05)) return;
    if (size > kLongestForceArrow) pen.dash = 9;
    const Point from = at + canvas.px(kFullMarkerRadius) * span / size;
    arrows.push_back({std::move(name), from,
                      from + canvas.px(kForceArrowLength) * std::min(size, kLongestForceArrow) * span / size,
                      pen});
  };
  if (parts.size() > 1) add("F_{net}", forces.net() / scale, {theme.force, 4.2, 0, true});
  for (const NamedForce& part : parts)
    add(part.name, part.newtons / scale, {colours.at(static_cast<std::size_t>(part.kind)), 2.6, 0, true});
  if (is_moving) add("v", 0.7 * glm::normalize(forces.velocity), painter.pen(1.5, 4));
  draw_named(canvas, arrows);
}

void draw_link_reading(GripPainter& painter, const LinkReading& reading, const Charge& first,
                       const Charge& second) {
  Canvas& canvas = painter.canvas;
  if (reading.length == 0) return;
  if (reading.swing) {
    const glm::dvec3 top = (first.fixed ? first : second).position, down(0, -0.7 * reading.length, 0);
    canvas.line(canvas.to_pixel(top), canvas.to_pixel(top + down), painter.pen(1.1, 5));
    canvas.path(arc_between(canvas, top, down, (first.fixed ? second : first).position - top),
                painter.pen(1.8));
  } else if (const Point moment = canvas.projection().direction(reading.dipole_moment);
             moment != Point(0) && !painter.is_masked()) {
    const Point along = glm::normalize(moment), half = canvas.px(26) * along;
    const Point middle =
        canvas.to_pixel(0.5 * (first.position + second.position)) + canvas.px(16) * Point(along.y, -along.x);
    canvas.arrow(middle - half, middle + half, painter.pen(2.2));
    const TextBlock name(canvas, "\\vec p", {painter.pen().colour, 15});
    name.tag(canvas,
             box_beyond(middle + canvas.px(8) * Point(along.y, -along.x), {along.y, -along.x}, name.size()));
  }
}

}  // namespace efield
