#include "figure/layers/surface_charge_layer.hpp"

#include <algorithm>
#include <ranges>

#include "figure/layers/body_layer.hpp"

namespace efield {
namespace {

/// Tints a face by its charge density. Neighbouring patches of the same shade are merged into one stroke.
void tint(Canvas& canvas, const Face& face, double full_density, double offset) {
  constexpr double kShades = 8;
  std::vector<Point> points;
  double shade = 0;
  const auto flush = [&] {
    if (shade != 0)
      canvas.path(points, {canvas.theme().series[shade < 0 ? 1 : 0].faded(std::abs(shade) / kShades), 3});
    points.clear();
  };
  for (const Patch& patch : face.patches) {
    const double next =
        std::round(kShades * std::clamp(patch.strength / patch.side.length() / full_density, -1.0, 1.0));
    const Point shift = canvas.px(offset) * Point(patch.side.normal().x, -patch.side.normal().y);
    const Point from = canvas.to_pixel(patch.side.from) + shift;
    if (next != shade || (!points.empty() && glm::distance(points.back(), from) > canvas.px(1))) flush();
    shade = next;
    if (points.empty()) points.push_back(from);
    points.push_back(canvas.to_pixel(patch.side.to) + shift);
  }
  flush();
}

/// The density that gets the full tint: half as much again as the highest mean over a face's part in view.
double full_density(const Canvas& canvas, std::span<const Face> faces) {
  double full = 0;
  for (const Face& face : faces) {
    double length = 0, gross = 0;
    for (const Patch& patch : face.patches) {
      if (!canvas.bounds().contains(canvas.to_pixel(patch.side.at(0.5)))) continue;
      length += patch.side.length(), gross += std::abs(patch.strength);
    }
    if (length > 0) full = std::max(full, 1.5 * gross / length);
  }
  return full;
}

struct SurfaceSign {
  std::size_t body;
  FacePoint point;
};

/// A sign for each end of a line that lies on a conductor.
std::vector<SurfaceSign> signs_at_ends(const World& world, double z, std::span<const FieldLine> lines) {
  std::vector<SurfaceSign> signs;
  const auto add = [&](glm::dvec2 end, glm::dvec2 next, bool positive) {
    const auto gap = [&](std::size_t body) {
      return world.bodies[body].is_dielectric() ? HUGE_VAL
                                                : glm::length(world.bodies[body].shape.offset_to({end, z}));
    };
    const std::size_t body = std::ranges::min(std::views::iota(std::size_t{0}, world.bodies.size()), {}, gap);
    if (world.bodies[body].is_conductor() && next != end)
      signs.push_back({body, {end, glm::normalize(next - end), positive}});
  };
  for (const FieldLine& line : lines) {
    if (line.start == LineEnd::body) add(line.points[0], line.points[1], true);
    if (line.end == LineEnd::body) add(line.points.back(), line.points[line.points.size() - 2], false);
  }
  return signs;
}

/// Adds a sign to each noticeable stretch of charge on a body that has none of its kind, so that a weakly
/// polarised conductor shows both.
void add_missing_kinds(std::span<const Face> faces, double full_density, std::vector<SurfaceSign>& signs) {
  const std::size_t known = signs.size();
  for (const Face& face : faces) {
    for (const FacePoint& middle :
         middles_of(face, std::max(0.1 * face.strength(), 1e-3 * full_density * face.length()))) {
      const auto same_kind = [&](const SurfaceSign& sign) {
        return sign.body == face.body && sign.point.positive == middle.positive;
      };
      if (std::ranges::none_of(std::span(signs).first(known), same_kind))
        signs.push_back({face.body.value_or(0), middle});
    }
  }
}

/// Where a sign is drawn: in the metal if there is room, and else beside it. None on a body too small for
/// signs.
std::optional<Point> place_of(const Canvas& canvas, const World& world, const SurfaceSign& sign) {
  const Body& body = world.bodies[sign.body];
  const double pixel = canvas.viewport().pixel_size(),
               z = world.constants.project_for_law(canvas.viewport().view.centre).z;
  if (!body.shape.is<Plane>() && body.diagonal().length() < canvas.px(20) * pixel) return std::nullopt;
  const bool fits =
      (body.shape.is<Plane>() || body.size() > canvas.px(74) * pixel) &&
      body.contains({sign.point.at - canvas.px(26) * pixel * sign.point.normal, z}, world.constants.law) &&
      body.shape.fills({sign.point.at - canvas.px(13) * pixel * sign.point.normal, z});
  // Beyond a narrow gap, a sign would seem to belong to the conductor on the other side.
  const glm::dvec3 beside(sign.point.at + canvas.px(kSignRadius + 3) * pixel * sign.point.normal, z);
  const bool has_neighbour = std::ranges::any_of(world.bodies, [&](const Body& other) {
    if (other.is_dielectric())
      return !body.is_solid(world.constants.law) && other.shape.fills(beside) &&
             !other.shape.fills({2.0 * sign.point.at - glm::dvec2(beside), z});
    return other.is_conductor() && other.id != body.id &&
           glm::length(other.shape.offset_to(beside)) < glm::length(body.shape.offset_to(beside));
  });
  const double offset = canvas.px(fits || has_neighbour ? -kSignRadius - 4 : kSignRadius + 3);
  return canvas.to_pixel(sign.point.at) + offset * Point(sign.point.normal.x, -sign.point.normal.y);
}

/// Draws the signs that have room. Those with the most go first, so that a crowd of one kind cannot hide the
/// other, and mirror images fare alike.
void draw_signs(Canvas& canvas, const World& world, std::span<const SurfaceSign> signs) {
  struct Placed {
    Point at;
    bool positive;
    double room = HUGE_VAL;
  };
  std::vector<Placed> placed;
  for (const SurfaceSign& sign : signs) {
    const std::optional<Point> at = place_of(canvas, world, sign);
    if (at && canvas.bounds().contains(*at)) placed.push_back({*at, sign.point.positive});
  }
  for (Placed& one : placed) {
    for (const Placed& other : placed) {
      if (&other != &one && other.positive == one.positive)
        one.room = std::min(one.room, glm::distance(one.at, other.at));
    }
  }
  std::ranges::stable_sort(placed, std::greater(), &Placed::room);
  std::vector<Point> drawn;
  for (const Placed& sign : placed) {
    const auto crowds = [&](Point other) {
      return glm::distance(other, sign.at) < canvas.px(1.8 * kSignRadius);
    };
    if (std::ranges::any_of(drawn, crowds)) continue;
    drawn.push_back(sign.at);
    draw_sign(canvas, sign.at, sign.positive);
  }
}

}  // namespace

void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::span<const FieldLine> lines) {
  const double full = full_density(canvas, faces);
  if (full < 1e-280) return;
  const auto is_concealed = [&](std::size_t body) {
    return !canvas.concealed().shows_value(Thing::body(world.bodies[body].id));
  };
  double largest = 0;
  for (const Face& face : faces) {
    if (!is_concealed(face.body.value_or(0)))
      tint(canvas, face, full, world.bodies[face.body.value_or(0)].is_solid(world.constants.law) ? -2.4 : 3);
    largest = std::max(largest, face.strength());
  }
  constexpr double kSignsOnLargest = 16;
  const double z = world.constants.project_for_law(canvas.viewport().view.centre).z;
  std::vector<SurfaceSign> signs = signs_at_ends(world, z, lines);
  const std::vector<SurfaceSign> at_ends = signs;
  for (const Face& face : faces) {
    if (std::ranges::count(at_ends, face.body.value_or(0), &SurfaceSign::body) > 0) continue;
    for (const FacePoint& point : spread_over(face, largest / kSignsOnLargest))
      signs.push_back({face.body.value_or(0), point});
  }
  add_missing_kinds(faces, full, signs);
  std::erase_if(signs, [&](const SurfaceSign& sign) { return is_concealed(sign.body); });
  draw_signs(canvas, world, signs);
}

void draw_bound_charge(Canvas& canvas, std::span<const Face> faces, double per_sign) {
  const double full = full_density(canvas, faces);
  if (full < 1e-280) return;
  double largest = 0;
  for (const Face& face : faces) tint(canvas, face, full, -2.4), largest = std::max(largest, face.strength());
  constexpr double kFewest = 2.5, kMost = 24;
  const double each = std::clamp(per_sign, largest / kMost, largest / kFewest),
               radius = canvas.px(kSignRadius);
  std::vector<Point> drawn;
  for (const Face& face : faces) {
    for (const FacePoint& point : spread_over(face, each)) {
      const Point at = canvas.to_pixel(point.at) - canvas.px(11) * Point(point.normal.x, -point.normal.y);
      if (std::ranges::any_of(drawn, [&](Point other) { return glm::distance(other, at) < 2.2 * radius; }))
        continue;
      drawn.push_back(at);
      canvas.disc(at, radius, canvas.theme().background, canvas.theme().series[point.positive ? 0 : 1],
                  point.positive ? 1 : -1);
    }
  }
}

}  // namespace efield
