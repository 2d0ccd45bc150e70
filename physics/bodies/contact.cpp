#include "physics/bodies/contact.hpp"
#include "physics/bodies/passage.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <numbers>
#include <span>

namespace efield {
namespace {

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

/// For two bodies that are no dielectrics.
bool interpenetrate(const Body& a, const Body& b, ForceLaw law, double tolerance) {
  const Passage first(a, b, law, tolerance), second(b, a, law, tolerance);
  const auto lies_on = [law](const Body& body, const Passage& passage) {
    return body.shape.outline().closed && (body.shape.is_flat() || body.is_solid(law)) && !passage.inside &&
           !passage.outside;
  };
  // Charge may fill a conductor's cavity, or lie snugly round it.
  const bool coincide = a.role == b.role
                            ? lies_on(a, first) || lies_on(b, second)
                            : lies_on(a, first) && lies_on(b, second) && a.is_solid(law) && b.is_solid(law);
  return first.in_material || first.crosses() || second.in_material || second.crosses() || coincide;
}

bool outlines_cross(const Body& a, const Body& b, double tolerance) {
  const auto first = a.shape.extrusion(), second = b.shape.extrusion();
  return first && second && sides_cross(first->outline, second->outline, tolerance);
}

/// Whether a dielectric and another body take up the same space in a way that means nothing.
bool conflicts(const Body& dielectric, const Body& other, ForceLaw law, double tolerance) {
  const Passage own(dielectric, other, law, tolerance), others(other, dielectric, law, tolerance);
  const bool cross = own.crosses() || others.crosses() || outlines_cross(dielectric, other, tolerance);
  if (other.is_dielectric())
    return cross || (!own.inside && !own.outside && !others.inside && !others.outside);
  // Straight sides are cut where they cross, so a plate can dip into a dielectric.
  const bool can_be_cut = law == ForceLaw::line && other.is_conductor() && other.shape.extrusion() &&
                          dielectric.shape.extrusion();
  return own.in_material || (cross && !can_be_cut);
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

double tolerance_between(const Body& a, const Body& b) {
  if (a.shape.is<Plane>() || b.shape.is<Plane>()) return kContactTolerance * std::max(a.size(), b.size());
  return kContactTolerance * std::min(a.size(), b.size());
}

bool come_within(const Body& a, const Body& b, double gap) {
  if (a.shape.is<Plane>() || b.shape.is<Plane>()) return true;
  const Bounds first = a.shape.bounds(), second = b.shape.bounds();
  return glm::all(
      glm::lessThanEqual(glm::max(first.low, second.low), glm::min(first.high, second.high) + gap));
}

Contact contact_between(const Body& a, const Body& b, ForceLaw law) {
  const double tolerance = tolerance_between(a, b);
  if (!come_within(a, b, tolerance)) return Contact::apart;
  bool overlap = false;
  if (a.is_dielectric() || b.is_dielectric()) {
    overlap = a.is_dielectric() ? conflicts(a, b, law, tolerance) : conflicts(b, a, law, tolerance);
  } else {
    const double depth = 0.1 * tolerance;
    overlap = outlines_cross(a, b, depth) || interpenetrate(a, b, law, depth);
  }
  if (overlap) return Contact::overlapping;
  return gap_between(a.shape, b.shape) > tolerance ? Contact::apart : Contact::touching;
}

bool lies_within(const Body& inner, const Body& outer) {
  if (inner.shape.is<Plane>() || outer.shape.is<Plane>()) return false;
  const Passage passage(inner, outer, ForceLaw::line, tolerance_between(inner, outer));
  // What lines a thin wall from the inside lies on it all over.
  return !passage.outside && (passage.inside || !inner.is_conductor());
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
    if (i == conductor || !bodies[i].is_conductor() || !bodies[i].shape.extrusion()) continue;
    const double tolerance = tolerance_between(own, bodies[i]), depth = 0.3 * tolerance;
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

glm::dvec2 shift_to_contact(const Body& body, const Bodies& bodies, ForceLaw law, double reach) {
  std::vector<const Body*> near;
  for (const Body& other : bodies) {
    if (!other.is_charged() && other.id != body.id && come_within(body, other, reach)) near.push_back(&other);
  }
  const auto closest_after = [&](glm::dvec2 shift) {
    Body moved = body;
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
