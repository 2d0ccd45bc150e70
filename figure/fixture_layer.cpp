#include "figure/fixture_layer.hpp"

#include <algorithm>
#include <ranges>

#include "scene/quantity.hpp"

namespace efield {
namespace {

constexpr double kWallWidth = 3, kWireWidth = 6, kSignRadius = 6;
constexpr std::size_t kMostLabelled = 8;

/// In pixels.
double section_radius(const Canvas& canvas, const Fixture& fixture, ForceLaw law, double radius) {
  const double z = fixture.conducting && law == ForceLaw::point ? canvas.viewport().view.centre.z : 0;
  return std::sqrt(std::max(radius * radius - z * z, 0.0)) / canvas.viewport().pixel_size();
}

bool is_solid(const Fixture& fixture, ForceLaw law) {
  return fixture.conducting && fixture.is_circle() && (law == ForceLaw::point || fixture.inner_radius > 0);
}

void draw_sign(Canvas& canvas, Point at, bool positive) {
  const Theme& theme = canvas.theme();
  canvas.disc(at, canvas.px(kSignRadius), positive ? theme.positive : theme.negative,
              positive ? theme.positive_ink : theme.negative_ink, positive ? 1 : -1);
}

void draw_signs_along(Canvas& canvas, std::span<const Point> path, bool positive) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
  const double spacing = length / std::max(1.0, std::round(length / canvas.px(64)));
  double ahead = 0.5 * spacing;
  for (std::size_t i = 1; i < path.size() && length > canvas.px(14); ++i) {
    const Side side{path[i - 1], path[i]};
    for (; ahead < side.length(); ahead += spacing)
      draw_sign(canvas, side.at(ahead / side.length()), positive);
    ahead -= side.length();
  }
}

void draw_insulator(Canvas& canvas, const Fixture& fixture, const Constants& constants, bool crowded) {
  const Theme& theme = canvas.theme();
  const bool positive = fixture.q > 0;
  const double thickness = constants.law == ForceLaw::point
                               ? 2 * constants.radius / canvas.viewport().pixel_size() / canvas.px(1)
                               : 0;
  const double width = std::clamp(thickness, crowded ? 2 : kWireWidth, 60.0);
  const Colour fill = fixture.q == 0 ? theme.neutral : (positive ? theme.positive : theme.negative);
  for (const std::vector<Point>& outline : outlines_of(canvas, fixture, constants.law)) {
    if (!crowded) canvas.path(outline, {theme.metal_edge, width + 2});
    canvas.path(outline, {fill, width});
    if (crowded || fixture.q == 0) continue;
    for (const std::vector<Point>& part : clip_path(outline, canvas.bounds()))
      draw_signs_along(canvas, part, positive);
  }
}

void draw_conductor(Canvas& canvas, const Fixture& fixture, ForceLaw law) {
  if (is_solid(fixture, law)) {
    canvas.annulus(canvas.to_pixel(fixture.points[0]),
                   section_radius(canvas, fixture, law, fixture.inner_radius),
                   section_radius(canvas, fixture, law, fixture.radius), canvas.theme().metal);
  }
  for (const std::vector<Point>& outline : outlines_of(canvas, fixture, law))
    canvas.path(outline, {canvas.theme().metal_edge, is_solid(fixture, law) ? 1.8 : kWallWidth});
}

/// Neighbouring patches of one shade make one stroke.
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

std::vector<std::string> caption_of(const WorldSources& sources, std::size_t index) {
  const Fixture& fixture = sources.origin.fixtures[index];
  const Dimension dimension = under(sources.field.law, Dimension::charge);
  if (!fixture.conducting)
    return {fixture.label.empty() ? format_signed(fixture.q, dimension) : fixture.label};
  const ConductorState state = sources.shown_state(index);
  const std::string potential =
      fixture.potential == 0.0
          ? "grounded"
          : (fixture.potential ? "held at " : "") + format_quantity(state.potential, Dimension::voltage);
  const std::string charge =
      state.q != 0 ? format_signed(state.q, dimension) + ", " : (fixture.potential ? "" : "neutral, ");
  std::vector rows{charge + potential};
  if (!fixture.label.empty()) rows.insert(rows.begin(), fixture.label);
  if (state.inner_q != 0)
    rows.push_back("inner " + format_signed(state.inner_q, dimension) + ", outer " +
                   format_signed(state.outer_q, dimension));
  return rows;
}

/// In the middle of solid metal, or else on the side that faces away from the rest of the scene.
std::optional<Rect> caption_place(const Canvas& canvas, const World& world, const Fixture& fixture,
                                  Point size) {
  const Side box = fixture.diagonal();
  const Rect middle = Rect::around(canvas.to_pixel(box.at(0.5)), size);
  const double room =
      2 * section_radius(canvas, fixture, world.constants.law, fixture.radius) - canvas.px(36);
  if (is_solid(fixture, world.constants.law) && fixture.inner_radius == 0 && glm::length(size) < room &&
      canvas.is_free(middle))
    return middle;
  double others = 0;
  for (const Fixture& other : world.fixtures) others += other.diagonal().at(0.5).y - box.at(0.5).y;
  const double up = others > 1e-6 * box.length() ? -1 : 1;
  for (const glm::dvec2 way : {glm::dvec2(0, up), {0, -up}, {1, 0}, {-1, 0}}) {
    const Point edge = canvas.to_pixel(box.at(0.5) + 0.5 * way * (box.to - box.from));
    const Rect rect = Rect::around(edge + Point(way.x, -way.y) * (0.5 * size + canvas.px(18)), size);
    if (canvas.is_free(rect)) return rect;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<Point>> outlines_of(const Canvas& canvas, const Fixture& fixture, ForceLaw law) {
  std::vector<std::vector<Point>> outlines;
  for (const double radius : fixture.radii()) {
    if (const double pixels = section_radius(canvas, fixture, law, radius); pixels > 0)
      outlines.push_back(canvas.arc_in_view(canvas.to_pixel(fixture.points[0]), pixels));
  }
  if (!fixture.is_circle()) outlines = {canvas.to_pixels(fixture.points)};
  if (fixture.outline == Outline::polygon) outlines[0].push_back(outlines[0][0]);
  return outlines;
}

void draw_fixtures(Canvas& canvas, const WorldSources& sources) {
  const World& world = sources.origin;
  constexpr std::size_t kMostWithSigns = 60;
  for (const Fixture& fixture : world.fixtures) {
    fixture.conducting
        ? draw_conductor(canvas, fixture, world.constants.law)
        : draw_insulator(canvas, fixture, world.constants, world.fixtures.size() > kMostWithSigns);
  }
  if (!sources.fault) return;
  for (const std::size_t index : sources.fault->fixtures) {
    for (const std::vector<Point>& outline : outlines_of(canvas, world.fixtures[index], world.constants.law))
      canvas.path(outline, {canvas.theme().series[0], 4, 7, true});
  }
}

void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::optional<double> each) {
  double largest = 0, full_density = 0;
  for (const Face& face : faces) {
    double length = 0, gross = 0;
    for (const Patch& patch : face.patches) length += patch.side.length(), gross += std::abs(patch.strength);
    largest = std::max(largest, face.strength());
    full_density = std::max(full_density, 1.5 * gross / length);
  }
  if (largest < 1e-280) return;
  constexpr double kSignsOnLargest = 16, kMostSigns = 200;
  const double per_sign =
      std::max(each.value_or(largest / kSignsOnLargest),
               largest / (world.constants.law == ForceLaw::line ? kMostSigns : kSignsOnLargest));
  // Seen from so close, the patches of a circle no longer lie on it.
  constexpr double kLargestCirclePixels = 6000;
  auto shown =
      faces | std::views::filter([&](const Face& face) {
        return world.fixtures[*face.fixture].radius < kLargestCirclePixels * canvas.viewport().pixel_size();
      });
  for (const Face& face : shown)
    tint(canvas, face, full_density, is_solid(world.fixtures[*face.fixture], world.constants.law) ? -2.4 : 3);
  std::vector<Point> signs;
  for (const Face& face : shown) {
    const Fixture& fixture = world.fixtures[*face.fixture];
    const double size = (fixture.inner_radius > 0 ? fixture.radius - fixture.inner_radius
                                                  : 0.5 * fixture.diagonal().length()) /
                        canvas.viewport().pixel_size();
    if (fixture.diagonal().length() < canvas.px(30) * canvas.viewport().pixel_size()) continue;
    const double offset = canvas.px(
        is_solid(fixture, world.constants.law) && size > canvas.px(26) ? -kSignRadius - 4 : kSignRadius + 3);
    for (const FacePoint& point : spread_over(face, per_sign)) {
      const Point at = canvas.to_pixel(point.at) + offset * Point(point.normal.x, -point.normal.y);
      const auto crowds = [&](Point other) {
        return glm::distance(other, at) < canvas.px(1.8 * kSignRadius);
      };
      if (!canvas.bounds().contains(at) || std::ranges::any_of(signs, crowds)) continue;
      signs.push_back(at);
      draw_sign(canvas, at, point.positive);
    }
  }
}

void label_fixtures(Canvas& canvas, const WorldSources& sources) {
  const World& world = sources.origin;
  const Lettering lettering{canvas.theme().ink, 14};
  for (std::size_t i = 0; i < world.fixtures.size() && !sources.fault; ++i) {
    if (world.fixtures.size() > kMostLabelled && world.fixtures[i].label.empty()) continue;
    std::vector<std::string> rows = caption_of(sources, i);
    Point size(0);
    for (std::string& row : rows) {
      row = canvas.font().fitted(row, canvas.px(320), canvas.px(lettering.size));
      size = {std::max(size.x, canvas.tag_size(row, lettering).x),
              size.y + canvas.tag_size(row, lettering).y};
    }
    const auto rect = caption_place(canvas, world, world.fixtures[i], size);
    if (!rect) continue;
    canvas.plate(*rect, canvas.theme().plate, 5);
    canvas.reserve(*rect);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double share = (static_cast<double>(row) + 0.5) / static_cast<double>(rows.size());
      canvas.text({rect->centre().x, rect->low.y + share * size.y}, std::move(rows[row]), lettering,
                  Align::centre);
    }
  }
}

void draw_links(Canvas& canvas, const World& world) {
  for (const Link link : world.links) {
    canvas.line(canvas.to_pixel(world.find(link.from)->position),
                canvas.to_pixel(world.find(link.to)->position), {canvas.theme().muted, 4.5, 0, true});
  }
}

}  // namespace efield
