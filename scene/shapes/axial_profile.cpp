#include "scene/shapes/axial_profile.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace efield {
namespace {

/// A unit vector at right angles to the axis and to z.
glm::dvec3 level_direction(glm::dvec3 axis) {
  return axis.x == 0 && axis.y == 0 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(axis.y, -axis.x, 0));
}

std::vector<Outline> sections_across_axis(const AxialProfile& profile, double z) {
  const double height = (z - profile.centre.z) * profile.axis.z;
  std::vector<double> radii;
  for (std::size_t i = 0; i < profile.points.size(); ++i) {
    const glm::dvec2 to = profile.points[i], from = profile.points[i > 0 ? i - 1 : 0];
    if (to.y == height) radii.push_back(to.x);
    if ((from.y - height) * (to.y - height) < 0)
      radii.push_back(Side{from, to}.at((height - from.y) / (to.y - from.y)).x);
  }
  std::ranges::sort(radii, std::greater());
  radii.erase(std::ranges::unique(radii).begin(), radii.end());
  Outline outline{.closed = true};
  for (const double radius : radii) {
    if (radius > 0) outline.circles.push_back({profile.centre, radius});
  }
  return outline.circles.empty() ? std::vector<Outline>() : std::vector{outline};
}

/// Follows the profile, and joins the two points at which each of its circles crosses a plane into outlines.
class SectionTracer {
 public:
  SectionTracer(const AxialProfile& profile, double z)
      : profile_(profile),
        level_(level_direction(profile.axis)),
        rising_(glm::cross(profile.axis, level_)),
        z_(z) {}

  std::vector<Outline> trace() && {
    const std::vector<glm::dvec2>& points = profile_.points;
    if (reaches(points[0])) add(points[0]);
    for (std::size_t i = 1; i < points.size(); ++i) follow({points[i - 1], points[i]});
    if (!right_.empty()) end_run(false);
    return std::move(outlines_);
  }

 private:
  /// How far from the axis, along rising_, the plane is at this point's height.
  [[nodiscard]] double miss(glm::dvec2 point) const {
    return (z_ - profile_.centre.z - point.y * profile_.axis.z) / rising_.z;
  }
  [[nodiscard]] bool reaches(glm::dvec2 point) const { return point.x > std::abs(miss(point)); }

  void add(glm::dvec2 point) {
    const double off = miss(point), half = std::sqrt(std::max(point.x * point.x - off * off, 0.0));
    const glm::dvec3 middle = profile_.centre + point.y * profile_.axis + off * rising_;
    right_.emplace_back(middle + half * level_), left_.emplace_back(middle - half * level_);
  }

  /// The circles reach the plane between two shares of a side, since both conditions for that are linear.
  void follow(const Side& side) {
    double first = 0, last = 1;
    for (const double sign : {-1.0, 1.0}) {
      const double from = side.from.x - sign * miss(side.from), to = side.to.x - sign * miss(side.to);
      if (from <= 0 && to <= 0) return;
      if (from <= 0) first = std::max(first, from / (from - to));
      if (to <= 0) last = std::min(last, from / (from - to));
    }
    if (first >= last) return;
    if (right_.empty()) starts_joined_ = true, add(side.at(first));
    // The section curves fastest at its ends, unless the plane holds the axis.
    const int parts = miss(side.from) == 0 && miss(side.to) == 0 ? 1 : (profile_.points.size() > 16 ? 6 : 32);
    for (int i = 1; i <= parts; ++i)
      add(side.at(std::lerp(first, last, 0.5 - 0.5 * std::cos(std::numbers::pi * i / parts))));
    if (!reaches(side.to)) end_run(true);
  }

  void end_run(bool ends_joined) {
    if (!starts_joined_ && !ends_joined) {
      const bool loop = profile_.is_loop();
      for (auto* half : {&right_, &left_})
        outlines_.push_back({{half->begin(), half->end() - (loop ? 1 : 0)}, loop});
    } else {
      if (!ends_joined) std::ranges::reverse(right_), std::ranges::reverse(left_);
      const bool closed = starts_joined_ && ends_joined;
      right_.insert(right_.end(), left_.rbegin() + 1, left_.rend() - (closed ? 1 : 0));
      outlines_.push_back({right_, closed});
    }
    right_.clear(), left_.clear();
  }

  const AxialProfile& profile_;
  glm::dvec3 level_, rising_;
  double z_;
  std::vector<glm::dvec2> right_, left_;
  bool starts_joined_ = false;
  std::vector<Outline> outlines_;
};

}  // namespace

bool is_sharp_turn(const Side& before, const Side& after) {
  constexpr double kCosineOf20Degrees = 0.94;
  return glm::dot(before.normal(), after.normal()) < kCosineOf20Degrees;
}

glm::dvec2 AxialProfile::to_profile(glm::dvec3 point) const {
  const double height = glm::dot(point - centre, axis);
  return {glm::length(point - centre - height * axis), height};
}

glm::dvec3 AxialProfile::to_space(glm::dvec2 point, double radians) const {
  const glm::dvec3 level = level_direction(axis);
  return centre + point.y * axis +
         point.x * (std::cos(radians) * level + std::sin(radians) * glm::cross(axis, level));
}

double AxialProfile::reach_along(glm::dvec3 direction) const {
  const glm::dvec2 parts(glm::length(glm::cross(direction, axis)), glm::dot(direction, axis));
  double reach = -HUGE_VAL;
  for (const glm::dvec2 point : points) reach = std::max(reach, glm::dot(point, parts));
  return glm::dot(centre, direction) + reach;
}

Bounds AxialProfile::bounds() const {
  Bounds box;
  for (int i = 0; i < 3; ++i) {
    glm::dvec3 direction(0);
    direction[i] = 1;
    box.low[i] = -reach_along(-direction), box.high[i] = reach_along(direction);
  }
  return box;
}

glm::dvec3 AxialProfile::offset_to(glm::dvec3 point) const {
  const glm::dvec2 at = to_profile(point);
  glm::dvec2 least = at - points[0];
  for (std::size_t i = 1; i < points.size(); ++i) {
    const glm::dvec2 offset = at - Side{points[i - 1], points[i]}.nearest(at);
    if (glm::dot(offset, offset) < glm::dot(least, least)) least = offset;
  }
  return least.y * axis +
         least.x * (at.x > 0 ? (point - centre - at.y * axis) / at.x : level_direction(axis));
}

bool AxialProfile::encloses(glm::dvec3 point) const {
  // The axis closes the polygon, but is no part of the surface.
  const glm::dvec2 at = to_profile(point);
  return is_closed() && is_in_polygon(points, {std::max(at.x, 1e-100), at.y});
}

std::vector<Outline> AxialProfile::sections(double z) const {
  if (axis.x == 0 && axis.y == 0) return sections_across_axis(*this, z);
  if (!is_loop()) return SectionTracer(*this, z).trace();
  // A loop must start outside the section, if it can, or one outline would come in two parts.
  AxialProfile from_outside = *this;
  std::vector<glm::dvec2>& loop = from_outside.points;
  loop.pop_back();
  const auto spare = [&](glm::dvec2 point) {
    return point.x * std::hypot(axis.x, axis.y) - std::abs(z - centre.z - point.y * axis.z);
  };
  std::ranges::rotate(loop, std::ranges::min_element(loop, {}, spare));
  loop.push_back(loop.front());
  return SectionTracer(from_outside, z).trace();
}

std::vector<glm::dvec2> AxialProfile::rims() const {
  std::vector<glm::dvec2> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool is_end = i == 0 || i + 1 == points.size();
    if (points[i].x > 0 &&
        (is_end ? !is_loop() : is_sharp_turn({points[i - 1], points[i]}, {points[i], points[i + 1]})))
      found.push_back(points[i]);
  }
  const glm::dvec2 widest = std::ranges::max(points, {}, [](glm::dvec2 point) { return point.x; });
  if (std::ranges::count(found, widest) == 0) found.push_back(widest);
  return found;
}

}  // namespace efield
