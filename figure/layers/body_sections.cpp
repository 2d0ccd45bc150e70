#include "figure/layers/body_sections.hpp"

#include <numbers>
#include "physics/space/region.hpp"

namespace efield {
namespace {

using std::numbers::pi;

double height_of_view(const Canvas& canvas, const Body& body, ForceLaw law) {
  return law == ForceLaw::point && !body.is_region() ? canvas.viewport().view.centre.z : 0;
}

Circle around_view(const Canvas& canvas) {
  const Viewport& viewport = canvas.viewport();
  return {viewport.view.centre, glm::length(viewport.size()) * viewport.pixel_size()};
}

/// Adds the arc up to, but without, its end. It is smooth only near the picture.
void add_arc(Point centre, double radius, double from, double to, const Rect& picture,
             std::vector<Point>& points) {
  const auto at = [&](double angle) { return centre + radius * Point(std::cos(angle), std::sin(angle)); };
  const double middle = 0.5 * (from + to), sagitta = radius * (to - from) * (to - from) / 8;
  if (sagitta < 0.15 || (to - from < 1 && !picture.grown(radius * (to - from)).contains(at(middle))))
    return points.push_back(at(from));
  add_arc(centre, radius, from, middle, picture, points);
  add_arc(centre, radius, middle, to, picture, points);
}

/// The part of a polygon where `height` is positive (Sutherland and Hodgman).
template <class Height>
std::vector<Point> clipped(const std::vector<Point>& polygon, const Height& height) {
  std::vector<Point> kept;
  for (const Side& side : Outline{polygon, true}.sides()) {
    const double from = height(side.from), to = height(side.to);
    if (from >= 0) kept.push_back(side.from);
    if ((from >= 0) != (to >= 0)) kept.push_back(side.at(from / (from - to)));
  }
  return kept;
}

Paths loops_of(const Canvas& canvas, const Body& body, double z) {
  const Rect picture = canvas.bounds().grown(4);
  if (const auto* plane = body.shape.as<Plane>()) {
    return {
        clipped({picture.low, {picture.high.x, picture.low.y}, picture.high, {picture.low.x, picture.high.y}},
                [&](Point at) { return -plane->height_of(canvas.viewport().to_world(at)); })};
  }
  Paths loops;
  for (const Outline& section : body.shape.sections(z, around_view(canvas))) {
    if (section.closed && !section.corners.empty()) loops.push_back(canvas.to_pixels(section.corners));
    for (const auto& [centre, radius] : section.circles)
      add_arc(canvas.to_pixel(centre), radius / canvas.viewport().pixel_size(), 0, 2 * pi, picture,
              loops.emplace_back());
  }
  for (std::vector<Point>& loop : loops) {
    for (int axis = 0; axis < 2; ++axis) {
      loop = clipped(loop, [&](Point at) { return at[axis] - picture.low[axis]; });
      loop = clipped(loop, [&](Point at) { return picture.high[axis] - at[axis]; });
    }
  }
  return loops;
}

std::vector<std::vector<glm::dvec3>> edges_of(const Shape& shape) {
  std::vector<std::vector<glm::dvec3>> edges;
  const auto* ball = shape.as<Ball>();
  const auto profile =
      ball != nullptr ? AxialProfile{ball->centre, {0, 1, 0}, {{ball->radius, 0}}} : shape.profile();
  for (const glm::dvec2 rim : profile ? profile->rims() : std::vector<glm::dvec2>()) {
    constexpr int kCorners = 96;
    std::vector<glm::dvec3>& edge = edges.emplace_back();
    for (int i = 0; i <= kCorners; ++i) edge.push_back(profile->to_space(rim, 2 * pi * i / kCorners));
  }
  const auto prism = shape.extrusion();
  if (!prism) return edges;
  const double h = 0.5 * prism->depth;
  for (const Side& side : prism->outline.sides()) {
    for (const double z : {-h, h}) edges.push_back({{side.from, z}, {side.to, z}});
  }
  constexpr std::size_t kMostCorners = 12;
  for (const glm::dvec2 corner : prism->outline.corners) {
    if (prism->outline.corners.size() <= kMostCorners) edges.push_back({{corner, -h}, {corner, h}});
  }
  return edges;
}

}  // namespace

Paths sections_in_slice(const Body& body, ForceLaw law, const View& view) {
  const Bounds region = region_of(view, glm::dvec3(2));
  // Just off the slice, so that no side of a cell lies in it.
  const double height = view.in_slice_axes().centre.z + 1.3e-7 * view.height;
  // A thin sheet's back would only repeat its front.
  const GridSettings settings{region, view.height / 48, 2e-3 * view.height,
                              law == ForceLaw::line || body.is_region()};
  if (settings.endless && body.shape.keys().needs_point_law) return {};
  std::vector<Side> sides = section_of(grids_of(body.shape, true, settings), view.slice.axes(), height);
  Paths paths;
  while (!sides.empty()) {
    std::vector<Point>& path = paths.emplace_back(std::vector{sides.back().from});
    for (int turns = 0; turns < 2;) {
      const auto is_end = [&](Point at) { return glm::distance(at, path.back()) < 1e-9 * view.height; };
      const auto next =
          std::ranges::find_if(sides, [&](const Side& side) { return is_end(side.from) || is_end(side.to); });
      if (next == sides.end()) {
        std::ranges::reverse(path), ++turns;
        continue;
      }
      path.push_back(is_end(next->from) ? next->to : next->from);
      *next = sides.back(), sides.pop_back();
    }
    if (path.size() == 1) paths.pop_back(), sides.pop_back();  // it was not a number
  }
  return paths;
}

Paths outlines_of(const Canvas& canvas, const Body& body, ForceLaw law) {
  Paths outlines;
  if (!canvas.viewport().view.is_xy()) {
    for (const auto& path : sections_in_slice(body, law, canvas.viewport().view))
      outlines.push_back(canvas.to_pixels(path));
    return outlines;
  }
  for (const Outline& section : body.shape.sections(height_of_view(canvas, body, law), around_view(canvas))) {
    for (const auto& [centre, radius] : section.circles) {
      if (radius > 0)
        outlines.push_back(
            canvas.arc_in_view(canvas.to_pixel(centre), radius / canvas.viewport().pixel_size()));
    }
    if (section.corners.empty()) continue;
    std::vector<Point>& chain = outlines.emplace_back(canvas.to_pixels(section.corners));
    if (section.closed) chain.push_back(chain[0]);
  }
  return outlines;
}

std::vector<Quad> area_of(const Canvas& canvas, const Body& body, ForceLaw law) {
  std::vector<Side> sides;
  const bool is_exact = canvas.viewport().view.is_xy() || body.shape.is<Plane>();
  for (const std::vector<Point>& loop :
       is_exact ? loops_of(canvas, body, height_of_view(canvas, body, law)) : outlines_of(canvas, body, law))
    std::ranges::copy(Outline{loop, true}.sides(), std::back_inserter(sides));
  return trapezoids_within(sides);
}

Paths depth_hints_of(const Canvas& canvas, const Body& body, ForceLaw law) {
  const Bounds box = body.shape.bounds();
  const double z = canvas.viewport().view.centre.z;
  const bool is_xy = canvas.viewport().view.is_xy();
  if (law == ForceLaw::line || (is_xy && box.size().z == 0 && box.low.z == 0)) return {};
  constexpr double kForeshortening = 0.2, kMostShift = 26;
  const double furthest = std::max(std::abs(box.low.z - z), std::abs(box.high.z - z));
  const double scale =
      !is_xy ? 0
             : std::min(kForeshortening / canvas.viewport().pixel_size(), canvas.px(kMostShift) / furthest);
  // What is round shifts along its axis, which keeps its picture symmetric.
  const auto profile = body.shape.profile();
  const glm::dvec2 axis =
      profile ? glm::dvec2(profile->axis) : (body.shape.is<Ball>() ? glm::dvec2(0, 1) : glm::dvec2(0.7, 0.7));
  Paths hints;
  for (const std::vector<glm::dvec3>& edge : edges_of(body.shape)) {
    std::vector<Point>& hint = hints.emplace_back();
    for (const glm::dvec3 point : edge)
      hint.push_back(canvas.to_pixel(point) - scale * (point.z - z) * Point(axis.x, -axis.y));
  }
  return hints;
}

}  // namespace efield
