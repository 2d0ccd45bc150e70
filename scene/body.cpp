#include "scene/body.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace efield {
namespace {

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

double gap_to_circle(const Body& other, glm::dvec2 centre, double radius) {
  double least = HUGE_VAL;
  const auto spanning = [&](double nearest, double furthest) {
    least = std::min(least, std::max({nearest - radius, radius - furthest, 0.0}));
  };
  const double distance = glm::distance(other.points[0], centre);
  for (const double other_radius : other.radii())
    spanning(std::abs(distance - other_radius), distance + other_radius);
  for (std::size_t i = 0; i < other.side_count(); ++i) {
    const Side side = other.side(i);
    spanning(glm::distance(side.nearest(centre), centre),
             std::max(glm::distance(side.from, centre), glm::distance(side.to, centre)));
  }
  return least;
}

}  // namespace

double Side::length() const { return glm::distance(from, to); }

glm::dvec2 Side::normal() const { return glm::dvec2(to.y - from.y, from.x - to.x) / length(); }

glm::dvec2 Side::nearest(glm::dvec2 point) const {
  const glm::dvec2 span = to - from;
  return from == to ? from : at(std::clamp(glm::dot(point - from, span) / glm::dot(span, span), 0.0, 1.0));
}

double gap_between(const Side& a, const Side& b) {
  const auto straddles = [](const Side& line, const Side& ends) {
    const glm::dvec2 span = line.to - line.from;
    return cross(span, ends.from - line.from) * cross(span, ends.to - line.from) < 0;
  };
  // Rounding can make two parts of one straight line straddle each other.
  const bool boxes_meet =
      glm::all(glm::lessThanEqual(glm::max(glm::min(a.from, a.to), glm::min(b.from, b.to)),
                                  glm::min(glm::max(a.from, a.to), glm::max(b.from, b.to))));
  if (boxes_meet && straddles(a, b) && straddles(b, a)) return 0;
  const auto gap = [](const Side& side, glm::dvec2 end) { return glm::distance(side.nearest(end), end); };
  return std::min({gap(a, b.from), gap(a, b.to), gap(b, a.from), gap(b, a.to)});
}

std::string_view Body::list_name() const {
  if (conducting) return "conductors";
  return is_circle() ? "rings" : "segments";
}

std::string_view Body::kind_name(ForceLaw law) const {
  const bool line = law == ForceLaw::line;
  if (!conducting && is_circle()) return line ? "charged tube" : "charged ring";
  if (!conducting) return line ? "charged plate" : "charged rod";
  if (is_circle()) return line ? "metal cylinder" : "metal sphere";
  return outline == Outline::segment ? "metal plate" : "metal shell";
}

std::size_t Body::side_count() const {
  return outline == Outline::polygon ? points.size() : points.size() - 1;
}

std::vector<double> Body::radii() const {
  if (!is_circle()) return {};
  return inner_radius > 0 ? std::vector{radius, inner_radius} : std::vector{radius};
}

Side Body::diagonal() const {
  Side box{points[0] - radius, points[0] + radius};
  for (const glm::dvec2 point : points) box = {glm::min(box.from, point), glm::max(box.to, point)};
  return box;
}

double Body::polygon_area() const {
  double twice = 0;
  for (std::size_t i = 0; i < side_count(); ++i)
    twice += cross(side(i).from - points[0], side(i).to - points[0]);
  return 0.5 * twice;
}

glm::dvec3 Body::offset_to(glm::dvec3 point) const {
  if (is_circle()) {
    const glm::dvec3 offset = point - glm::dvec3(points[0], 0);
    const glm::dvec3 radial(offset.x, offset.y, conducting ? offset.z : 0);
    const double distance = glm::length(radial);
    const double surface =
        inner_radius > 0 && distance < 0.5 * (radius + inner_radius) ? inner_radius : radius;
    return offset - surface * (distance > 0 ? radial / distance : glm::dvec3(1, 0, 0));
  }
  glm::dvec2 least(HUGE_VAL);
  for (std::size_t i = 0; i < side_count(); ++i) {
    const glm::dvec2 offset = glm::dvec2(point) - side(i).nearest(point);
    if (glm::dot(offset, offset) < glm::dot(least, least)) least = offset;
  }
  return {least, point.z};
}

bool Body::encloses(glm::dvec3 point) const {
  if (is_circle()) return glm::distance(point, {points[0], 0}) < radius;
  bool inside = false;
  for (std::size_t i = 0; outline == Outline::polygon && i < side_count(); ++i) {
    const auto [from, to] = side(i);
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, glm::dvec2(point) - from) > 0) == (to.y > from.y))
      inside = !inside;
  }
  return inside;
}

bool Body::embeds(glm::dvec3 point, ForceLaw law) const {
  if (!conducting || !is_circle() || (law == ForceLaw::line && inner_radius == 0)) return false;
  return encloses(point) && glm::distance(point, {points[0], 0}) >= inner_radius;
}

double gap_between(const Body& a, const Body& b) {
  if (b.is_circle() && !a.is_circle()) return gap_between(b, a);
  double least = HUGE_VAL;
  for (const double radius : a.radii()) least = std::min(least, gap_to_circle(b, a.points[0], radius));
  for (std::size_t i = 0; i < a.side_count(); ++i) {
    for (std::size_t j = 0; j < b.side_count(); ++j)
      least = std::min(least, gap_between(a.side(i), b.side(j)));
  }
  return least;
}

}  // namespace efield
