// Field lines, equipotential surfaces and arrows in space.
#include <algorithm>
#include <cmath>

#include "figure/space/curves.hpp"
#include "figure/space/space_layers.hpp"
#include "figure/space/surfaces.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

bool ends_on_source(LineEnd end) { return end == LineEnd::charge || end == LineEnd::body; }

/// How far along a line its arrowhead goes: a fixed way from its source, so that the heads form a shell.
double head_distance(const SpaceLine& line, std::span<const double> distances, const View& view) {
  const double length = distances.back(), shell = 0.24 * view.height;
  if (ends_on_source(line.start)) return std::min(shell, 0.5 * length);
  if (ends_on_source(line.end)) return std::max(length - shell, 0.5 * length);
  const auto nearest = std::ranges::min_element(
      line.points, {}, [&](glm::dvec3 point) { return glm::distance(point, view.centre); });
  return distances[nearest - line.points.begin()];
}

Colour colour_of_level(const Theme& theme, double level) {
  return level == 0 ? theme.contour : theme.series[level < 0 ? 1 : 0];
}

}  // namespace

void draw_space_line(DepthCanvas& space, const SpaceLine& line, const Pen& pen) {
  if (line.points.size() < 2) return;
  draw_curve(space, line.points, pen, CurveLook::field_line);
  std::vector<double> distances{0};
  for (std::size_t i = 1; i < line.points.size(); ++i)
    distances.push_back(distances.back() + glm::distance(line.points[i - 1], line.points[i]));
  const double head = space.metres(5.5 + 3.4 * pen.width);
  if (!(distances.back() > 4 * head)) return;
  const double wanted = head_distance(line, distances, space.canvas().viewport().view);
  const auto after = std::min<std::size_t>(std::ranges::upper_bound(distances, wanted) - distances.begin(),
                                           distances.size() - 1);
  if (distances[after] == distances[after - 1]) return;
  const glm::dvec3 along = glm::normalize(line.points[after] - line.points[after - 1]),
                   at = line.points[after - 1] + (wanted - distances[after - 1]) * along;
  const Projection& projection = space.canvas().projection();
  const double presence =
      projection.relief() ? (projection.relief()->covers(at) ? 1 : 0) : presence_at(space, at);
  if (presence < 0.3) return;
  const glm::dvec3 half =
      0.5 * head *
      glm::normalize(projection.placed(at + 0.5 * head * along) - projection.placed(at - 0.5 * head * along));
  Colour solid = pen.colour;
  solid.a = 255;
  draw_cone(space, projection.placed(at) - half, projection.placed(at) + half,
            mixed(space.theme().background, solid, 0.2 + 0.8 * presence));
}

void draw_space_lines(DepthCanvas& space, std::span<const SpaceLine> lines) {
  const double crowding = std::clamp((static_cast<double>(lines.size()) - 60) / 200, 0.0, 1.0);
  const Pen pen{mixed(space.theme().line, space.theme().ink, 0.6 * (1 - crowding)), 1.5 - 0.45 * crowding};
  const std::size_t parts = std::min<std::size_t>(lines.size() / 40 + 1, 4);
  space.draw_in_parts(parts, [&](DepthCanvas& part, std::size_t first) {
    for (std::size_t i = first; i < lines.size(); i += parts) draw_space_line(part, lines[i], pen);
  });
}

void draw_equipotentials(DepthCanvas& space, std::span<const Equipotential> surfaces, bool cut_away) {
  double largest = 1e-300;
  for (const Equipotential& surface : surfaces) largest = std::max(largest, std::abs(surface.level));
  space.draw_in_parts(surfaces.size(), [&](DepthCanvas& part, std::size_t i) {
    const Equipotential& surface = surfaces[i];
    // The inner surfaces are the more opaque, so that they show through the outer ones.
    const double share = std::abs(surface.level) / largest,
                 opacity = (0.05 + 0.13 * share * share) * (cut_away ? 1.5 : 1);
    const Colour colour = colour_of_level(space.theme(), surface.level);
    draw_surface(part, surface.mesh, std::array{colour.faded(opacity)},
                 {true, {colour.faded(0.55 + 0.3 * share), 1}, cut_away});
  });
}

void label_surfaces(Canvas& canvas, const SpaceGeometry& geometry, const World& world) {
  if (!geometry.surfaces) return;
  const View& view = canvas.viewport().view;
  const glm::dvec3 normal = canvas.projection().slice_axes().towards,
                   towards = canvas.projection().axes().towards;
  for (const Equipotential& surface : *geometry.surfaces) {
    const TextStyle text_style{canvas.theme().ink, 12};
    const std::string text = world.is_molecule() ? (surface.level > 0 ? "+kT/e" : "−kT/e")
                                                 : format_signed(surface.level, Dimension::voltage);
    const Point size = canvas.tag_size(text, text_style);
    // On the surface's outline, as high up as there is room or, for one that lies low, as low down.
    std::vector<Point> places;
    for (const SurfaceGrid::Node& vertex : surface.mesh.vertices) {
      const bool is_cut_away =
          view.camera.cutaway &&
          glm::dot(vertex.at - view.slice_centre(), normal) * glm::dot(towards, normal) > 0;
      if (std::abs(glm::dot(vertex.normal, towards)) < 0.1 && !is_cut_away)
        places.push_back(canvas.to_pixel(vertex.at));
    }
    std::ranges::sort(places, {}, [](Point at) { return at.y; });
    if (!places.empty() && 0.5 * (places.front().y + places.back().y) > 0.56 * canvas.viewport().height)
      std::ranges::reverse(places);
    // A molecule's surfaces have many parts, of which the outermost is the surest to show.
    if (world.is_molecule())
      std::ranges::sort(places, {}, [&](Point at) { return -glm::distance(at, canvas.bounds().centre()); });
    const auto is_free = [&](Point at) {
      return canvas.free_area().contains(at) && canvas.is_free(Rect::around(at, size));
    };
    if (const auto place = std::ranges::find_if(places, is_free); place != places.end())
      canvas.tag(Rect::around(*place, size), text, text_style);
  }
}

void draw_space_arrows(DepthCanvas& space, std::span<const FieldArrow> arrows, double spacing,
                       const Scales& scales) {
  const Theme& theme = space.theme();
  for (const FieldArrow& arrow : arrows) {
    const std::optional<double> share = arrow_share(glm::length(arrow.field), scales);
    if (!share) continue;
    const double presence =
        space.canvas().projection().relief() ? 1 : std::max(presence_at(space, arrow.at), 0.3);
    const glm::dvec3 half = spacing * (0.13 + 0.24 * *share) * glm::normalize(arrow.field);
    draw_solid_arrow(
        space, arrow.at - half, arrow.at + half,
        {mixed(theme.background, theme.ink, presence * (0.55 + 0.45 * *share)), 0.9 + 1.0 * *share});
  }
}

}  // namespace efield
