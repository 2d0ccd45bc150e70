#include "physics/bodies/contact.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <numbers>
#include <span>

namespace efield {
namespace {

double tolerance_between(const Side& diagonal, const Side& other) {
  return kContactTolerance * std::min(diagonal.length(), other.length());
}

/// Points of an outline, among which are the nearest to `centre` and the furthest from it.
std::vector<glm::dvec2> telling_points(const Outline& outline, glm::dvec2 centre) {
  std::vector<glm::dvec2> points;
  for (const Side& side : outline.sides())
    points.insert(points.end(), {side.from, side.at(0.5), side.nearest(centre), side.to});
  for (const Circle& circle : outline.circles) {
    const glm::dvec2 way =
        centre == circle.centre ? glm::dvec2(1, 0) : glm::normalize(centre - circle.centre);
    for (const glm::dvec2 out : {way, -way, {-way.y, way.x}})
      points.push_back(circle.centre + circle.radius * out);
  }
  return points;
}

/// Where the outline of one shape goes, relative to another shape. What lies on its surface does not count.
struct Passage {
  bool inside = false, outside = false, in_metal = false;

  Passage(const Shape& of, const Shape& through, ForceLaw law, double tolerance) {
    for (const glm::dvec2 point : telling_points(of.outline(), through.outline().origin())) {
      if (glm::length(through.offset_to({point, 0})) <= tolerance) continue;
      (through.encloses({point, 0}) ? inside : outside) = true;
      in_metal = in_metal || through.contains({point, 0}, law);
    }
  }
};

bool sides_cross(const Outline& a, const Outline& b, double tolerance) {
  const auto straddles = [tolerance](const Side& line, const Side& ends) {
    const double from = glm::dot(line.normal(), ends.from - line.from),
                 to = glm::dot(line.normal(), ends.to - line.from);
    return std::min(from, to) < -tolerance && std::max(from, to) > tolerance;
  };
  const std::vector<Side> others = b.sides();
  return std::ranges::any_of(a.sides(), [&](const Side& side) {
    return std::ranges::any_of(others, [&](const Side& other) {
      return boxes_within(side, other, 0) && straddles(side, other) && straddles(other, side);
    });
  });
}

bool intrudes(const Shape& shape, const Shape& into, ForceLaw law, double tolerance) {
  const Passage passage(shape, into, law, tolerance);
  const bool coincides = shape.outline().closed && !passage.inside && !passage.outside;
  return passage.in_metal || (passage.inside && passage.outside) || coincides;
}

bool are_flush(const Side& a, const Side& b, double tolerance) {
  if (a.length() < b.length()) return are_flush(b, a, tolerance);
  if (b.length() == 0 || !boxes_within(a, b, tolerance)) return false;
  const auto is_in_line = [&](glm::dvec2 end) {
    return std::abs(glm::dot(a.normal(), end - a.from)) <= tolerance;
  };
  return is_in_line(b.from) && is_in_line(b.to) &&
         glm::distance(a.nearest(b.from), a.nearest(b.to)) > tolerance;
}

/// Moves the corners of a closed outline's side inwards, each along its bisector.
void draw_back(Outline& outline, std::span<const Side> sides, std::size_t side, double depth) {
  const double inwards = outline.signed_area() > 0 ? -1 : 1;
  for (const std::size_t corner : {side, (side + 1) % sides.size()}) {
    const glm::dvec2 before = sides[(corner + sides.size() - 1) % sides.size()].normal(),
                     after = sides[corner].normal();
    outline.corners[corner] +=
        inwards * depth * (before + after) / std::max(1 + glm::dot(before, after), 0.01);
  }
}

}  // namespace

bool boxes_within(const Side& a, const Side& b, double gap) {
  return glm::all(glm::lessThanEqual(glm::max(glm::min(a.from, a.to), glm::min(b.from, b.to)),
                                     glm::min(glm::max(a.from, a.to), glm::max(b.from, b.to)) + gap));
}

Contact contact_between(const Body& a, const Body& b, ForceLaw law) {
  const Side box_a = a.diagonal(), box_b = b.diagonal();
  const double tolerance = tolerance_between(box_a, box_b);
  if (!boxes_within(box_a, box_b, tolerance)) return Contact::apart;
  const Outline of_a = a.shape.outline(), of_b = b.shape.outline();
  if (gap_between(of_a, of_b) > tolerance) {
    const bool buried =
        a.shape.contains({of_b.any_point(), 0}, law) || b.shape.contains({of_a.any_point(), 0}, law);
    return buried ? Contact::overlapping : Contact::apart;
  }
  const double depth = 0.1 * tolerance;
  const bool overlap = sides_cross(of_a, of_b, depth) || intrudes(a.shape, b.shape, law, depth) ||
                       intrudes(b.shape, a.shape, law, depth);
  return overlap ? Contact::overlapping : Contact::touching;
}

bool lies_within(const Body& inner, const Body& outer) {
  const double tolerance = tolerance_between(inner.diagonal(), outer.diagonal());
  const glm::dvec3 point(inner.shape.outline().any_point(), 0);
  if (glm::length(outer.shape.offset_to(point)) > tolerance) return outer.shape.encloses(point);
  return Passage(inner.shape, outer.shape, ForceLaw::line, tolerance).inside;
}

Outline outline_clear_of_others(const Bodies& bodies, std::size_t conductor) {
  const Body& own = bodies[conductor];
  const Side box = own.diagonal();
  Outline outline = own.shape.outline();
  std::vector<glm::dvec2>& corners = outline.corners;
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  if (corners.size() > 2 && corners.front() == corners.back()) corners.pop_back();
  const std::vector<Side> sides = outline.sides();
  for (std::size_t i = 0; i < bodies.size() && !sides.empty(); ++i) {
    if (i == conductor || !bodies[i].is_conductor()) continue;
    const double tolerance = tolerance_between(box, bodies[i].diagonal()), depth = 0.3 * tolerance;
    if (!boxes_within(box, bodies[i].diagonal(), tolerance)) continue;
    const Outline other = bodies[i].shape.outline();
    // A polygon gives way to what is outside it, and a plate to an earlier plate.
    if (outline.closed ? lies_within(bodies[i], own) : other.closed || i > conductor) continue;
    const std::vector<Side> others = other.sides();
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (std::ranges::none_of(others, [&](const Side& of) { return are_flush(sides[side], of, tolerance); }))
        continue;
      if (outline.closed) {
        draw_back(outline, sides, side, depth);
        continue;
      }
      const glm::dvec2 normal = -others[0].normal();
      const bool is_behind = glm::dot(normal, sides[0].at(0.5) - others[0].from) < -1e-6 * tolerance;
      for (glm::dvec2& corner : corners) corner += (is_behind ? -depth : depth) * normal;
    }
  }
  return outline;
}

glm::dvec2 shift_to_contact(const Body& conductor, const Bodies& bodies, ForceLaw law, double reach) {
  std::vector<const Body*> near;
  for (const Body& other : bodies) {
    if (other.is_conductor() && other.id != conductor.id &&
        boxes_within(conductor.diagonal(), other.diagonal(), reach))
      near.push_back(&other);
  }
  const auto closest_after = [&](glm::dvec2 shift) {
    Body moved = conductor;
    moved.shape.shift(shift);
    Contact closest = Contact::apart;
    for (const Body* other : near) closest = std::max(closest, contact_between(moved, *other, law));
    return closest;
  };
  if (closest_after({0, 0}) != Contact::overlapping) return {0, 0};
  // Rings of growing radius find a way out. Along it, the middle of the stretch of contact is taken.
  constexpr int kRings = 12, kDirections = 32, kBisections = 32;
  for (int i = 0; i < kRings * kDirections; ++i) {
    const int ring = 1 + i / kDirections;
    const double angle = 2 * std::numbers::pi * i / kDirections;
    // Rounding makes the directions along the axes exact.
    const glm::dvec2 direction = glm::round(1e6 * glm::dvec2(std::cos(angle), std::sin(angle))) / 1e6;
    const glm::dvec2 way_out = reach * ring / kRings * direction;
    if (closest_after(way_out) != Contact::apart) continue;
    const auto end_of = [&](Contact contact) {
      glm::dvec2 in(0), out = way_out;
      for (int step = 0; step < kBisections; ++step) {
        const glm::dvec2 middle = 0.5 * (in + out);
        (closest_after(middle) < contact ? out : in) = middle;
      }
      return out;
    };
    const glm::dvec2 shift = 0.5 * (end_of(Contact::overlapping) + end_of(Contact::touching));
    if (closest_after(shift) == Contact::touching) return shift;
  }
  return {0, 0};
}

}  // namespace efield
