#include "physics/bodies/passage.hpp"

#include <algorithm>
#include <numbers>

namespace efield {
namespace {

using std::numbers::pi;

constexpr double kFarBeyondAnyScene = 1e60;

/// Into how many parts each of `count` pieces is cut, for about `total` in all.
int parts_for(std::size_t count, int total) { return std::clamp(total / static_cast<int>(count), 1, 8); }

void add_points_of(const Extrusion& extrusion, std::vector<glm::dvec3>& points) {
  const std::vector<Side> sides = extrusion.outline.sides();
  const int along = parts_for(sides.size(), 48),
            levels = extrusion.depth > 0 ? parts_for(sides.size(), 200) : 0;
  for (const Side& side : sides) {
    for (int i = 0; i <= along; ++i) {
      for (int j = 0; j <= levels; ++j)
        points.emplace_back(side.at(1.0 * i / along),
                            extrusion.depth * (1.0 * j / std::max(levels, 1) - 0.5));
    }
  }
  if (!extrusion.outline.closed || extrusion.depth == 0) return;
  const auto trapezoids = trapezoids_of(extrusion.outline);
  const int across = parts_for(trapezoids.size() + 1, 12);
  for (const auto& [a, b, c, d] : trapezoids) {
    for (int i = 0; i < across * across; ++i) {
      const int row = i / across;
      const double u = (i % across + 0.5) / across, v = (row + 0.5) / across;
      for (const double end : {-0.5, 0.5})
        points.emplace_back(glm::mix(glm::mix(a, b, u), glm::mix(d, c, u), v), end * extrusion.depth);
    }
  }
}

void add_points_of(const AxialProfile& profile, std::vector<glm::dvec3>& points) {
  const std::vector<glm::dvec2>& line = profile.points;
  const int along = parts_for(line.size(), 20), angles = line.size() == 1 ? 256 : 24;
  const auto add_circle = [&](glm::dvec2 point) {
    for (int i = 0; i < (point.x > 0 ? angles : 1); ++i)
      points.push_back(profile.to_space(point, 2 * pi * i / angles));
  };
  for (std::size_t i = 0; i + 1 < line.size(); i += 1 + line.size() / 40) {
    for (int j = 0; j < along; ++j) add_circle(glm::mix(line[i], line[i + 1], 1.0 * j / along));
  }
  add_circle(line.back());
}

void add_points_of(const Ball& ball, std::vector<glm::dvec3>& points) {
  constexpr int kCount = 100;
  for (const Circle& circle : ball.outline(ball.centre.z).circles) {
    for (int i = 0; i < kCount; ++i) {
      const double z = (2.0 * i + 1) / kCount - 1, angle = 2 * pi * std::numbers::phi * i;
      points.push_back(
          ball.centre +
          circle.radius * glm::dvec3(std::sqrt(1 - z * z) * glm::dvec2(std::cos(angle), std::sin(angle)), z));
    }
  }
}

glm::dvec3 nearest_on(const Shape& shape, glm::dvec3 point) { return point - shape.offset_to(point); }

/// Points of an outline, among which are the nearest to `centre` and the furthest from it.
std::vector<glm::dvec3> telling_points(const Outline& outline, glm::dvec2 centre) {
  std::vector<glm::dvec3> points;
  for (const Side& side : outline.sides()) {
    for (const glm::dvec2 point : {side.from, side.at(0.5), side.nearest(centre), side.to})
      points.emplace_back(point, 0);
  }
  for (const Circle& circle : outline.circles) {
    const glm::dvec2 way =
        centre == circle.centre ? glm::dvec2(1, 0) : glm::normalize(centre - circle.centre);
    for (const glm::dvec2 out : {way, -way, {-way.y, way.x}})
      points.emplace_back(circle.centre + circle.radius * out, 0);
  }
  return points;
}

/// Points of one shape that show where it goes relative to another.
std::vector<glm::dvec3> telling_points(const Shape& of, const Shape& through) {
  if (const auto* plane = through.as<Plane>()) {
    // Only their heights matter, so they need not lie on the shape.
    const double own = glm::dot(plane->centre, plane->axis);
    const double highest = std::min(of.reach_along(plane->axis) - own, kFarBeyondAnyScene),
                 lowest = std::max(-of.reach_along(-plane->axis) - own, -kFarBeyondAnyScene);
    return {plane->centre + highest * plane->axis, plane->centre + lowest * plane->axis};
  }
  if (of.is<Plane>()) return {nearest_on(of, through.bounds().centre())};
  if (of.is_flat() && through.is_flat()) return telling_points(of.outline(), through.outline().origin());
  std::vector<glm::dvec3> points = surface_points(of);
  if (const auto* ball = through.as<Ball>()) points.push_back(nearest_on(of, ball->centre));
  if (const auto* ball = of.as<Ball>()) {
    const glm::dvec3 away = through.offset_to(ball->centre);
    for (const Circle& circle : ball->outline(ball->centre.z).circles) {
      for (const double side : {-circle.radius, circle.radius}) {
        if (away != glm::dvec3(0)) points.push_back(ball->centre + side * glm::normalize(away));
      }
    }
  }
  return points;
}

/// Starts from the point of `a` that is nearest to `b`, and goes back and forth between the two.
double gap_from(const Shape& a, const Shape& b) {
  const auto gap = [&](glm::dvec3 point) { return glm::length(b.offset_to(point)); };
  glm::dvec3 point(0);
  double least = HUGE_VAL;
  for (const glm::dvec3 one : telling_points(a, b)) {
    if (const double own = gap(one); own < least) least = own, point = one;
  }
  constexpr int kRounds = 60;
  for (int i = 0; i < kRounds; ++i) point = nearest_on(a, nearest_on(b, point));
  return std::min(least, gap(point));
}

}  // namespace

std::vector<glm::dvec3> surface_points(const Shape& shape) {
  std::vector<glm::dvec3> points;
  if (const auto extrusion = shape.extrusion()) add_points_of(*extrusion, points);
  if (const auto profile = shape.profile()) add_points_of(*profile, points);
  if (const auto* ball = shape.as<Ball>()) add_points_of(*ball, points);
  if (const auto* plane = shape.as<Plane>()) points.push_back(plane->centre);
  return points;
}

Passage::Passage(const Body& of, const Body& through, ForceLaw law, double tolerance) {
  const bool is_solid = through.is_solid(law);
  for (const glm::dvec3 point : telling_points(of.shape, through.shape)) {
    if (glm::length(through.shape.offset_to(point)) <= tolerance) continue;
    (through.shape.encloses(point) ? inside : outside) = true;
    (is_solid && through.shape.fills(point) ? in_material : in_the_open) = true;
  }
}

double gap_between(const Shape& a, const Shape& b) {
  if (a.is<Plane>() && !b.is<Plane>()) return gap_between(b, a);
  if (const auto* plane = b.as<Plane>()) {
    const double own = glm::dot(plane->centre, plane->axis);
    return std::max({-a.reach_along(-plane->axis) - own, own - a.reach_along(plane->axis), 0.0});
  }
  if (a.is_flat() && b.is_flat()) return gap_between(a.outline(), b.outline());
  return std::min(gap_from(a, b), gap_from(b, a));
}

}  // namespace efield
