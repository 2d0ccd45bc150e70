#include "figure/layers/region_layer.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "figure/layers/body_layer.hpp"
#include "physics/bodies/regions.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kMarkSpacing = 52, kArrowLength = 28;
constexpr std::size_t kMostLabelledRegions = 8;

Rect box_of(const Canvas& canvas, const Body& region) {
  const Side diagonal = region.diagonal();
  const Point from = canvas.to_pixel(diagonal.from), to = canvas.to_pixel(diagonal.to);
  return {glm::min(from, to), glm::max(from, to)};
}

/// The marks lie on a grid about the region's middle, so that a narrow region has a row of them.
void draw_marks(Canvas& canvas, const Body& region, const Bodies& all) {
  const RegionFields& fields = region.fields;
  const Rect box = box_of(canvas, region), view = canvas.bounds();
  const double narrowest = std::min(box.size().x, box.size().y), spacing = canvas.px(kMarkSpacing);
  if (!box.overlaps(view) || narrowest < canvas.px(10)) return;
  const double half_arrow = std::min(0.5 * canvas.px(kArrowLength), 0.4 * narrowest);
  const double margin = 1.1 * half_arrow * canvas.viewport().pixel_size();
  const Point low = glm::max(box.low, view.low - spacing), high = glm::min(box.high, view.high + spacing);
  const Point first = low + glm::mod(box.centre() - low, spacing);
  const glm::ivec2 phase(glm::mod(glm::round((first - box.centre()) / spacing), 2.0));
  const bool has_electric = fields.electric != glm::dvec2(0);
  // Within a smaller region, only its marks are drawn.
  const auto is_covered = [&](glm::dvec2 point) {
    return std::ranges::any_of(all, [&](const Body& other) {
      return region_contains(other, point) && other.diagonal().length() < 0.9 * region.diagonal().length();
    });
  };
  for (int row = 0; first.y + row * spacing < high.y; ++row) {
    for (int column = 0; first.x + column * spacing < high.x; ++column) {
      const Point at = first + spacing * Point(column, row);
      const glm::dvec2 point = canvas.viewport().to_world(at);
      if (!region_contains(region, point) || glm::length(region.shape.offset_to({point, 0})) < margin)
        continue;
      if (is_covered(point)) continue;
      // With both fields, the two marks alternate.
      if (has_electric && (fields.bz == 0 || (row + column + phase.x + phase.y) % 2 == 0)) {
        const Point half = half_arrow * glm::normalize(Point(fields.electric.x, -fields.electric.y));
        canvas.arrow(at - half, at + half, {canvas.theme().line.faded(0.7), 1.4});
      } else if (fields.bz != 0) {
        draw_magnetic_mark(canvas, at, fields.bz, {canvas.theme().muted.faded(0.7), 1.2});
      }
    }
  }
}

}  // namespace

void draw_magnetic_mark(Canvas& canvas, Point at, double bz, const Pen& pen) {
  const double radius = canvas.px(kMagneticMarkRadius), arm = 0.68 * radius;
  canvas.circle(at, radius, pen);
  if (bz > 0) canvas.annulus(at, 0, canvas.px(2), pen.colour);
  for (int way = -1; way <= 1 && bz < 0; way += 2)
    canvas.line(at - arm * Point(1, way), at + arm * Point(1, way), pen);
}

std::vector<std::string> fields_in_words(const RegionFields& fields, const View& view) {
  std::vector<std::string> rows;
  if (fields.electric != glm::dvec2(0)) {
    rows.push_back("E = " + format_quantity(glm::length(fields.electric), Dimension::field) + " at " +
                   format_angle(fields.electric.x, fields.electric.y));
  }
  if (fields.bz != 0) {
    const std::array ways = view.is_xy() ? std::array{" out of the screen", " into the screen"}
                                         : std::array{" along +z", " along −z"};
    rows.push_back("B = " + format_quantity(std::abs(fields.bz), Dimension::magnetic_field) +
                   ways[fields.bz > 0 ? 0 : 1]);
  }
  return rows;
}

void draw_regions(Canvas& canvas, const World& world) {
  for (const Body& region : shown_bodies(canvas, world.regions)) {
    if (canvas.viewport().view.is_xy()) draw_marks(canvas, region, world.regions);
    for (const std::vector<Point>& outline : outlines_of(canvas, region, world.constants.law))
      canvas.path(outline, {canvas.theme().muted, 1.8, 7});
  }
}

void label_regions(Canvas& canvas, const World& world) {
  for (const Body& region : world.regions) {
    if (world.regions.size() > kMostLabelledRegions && region.label.empty()) continue;
    std::vector<std::string> rows = fields_in_words(region.fields, canvas.viewport().view);
    if (rows.empty()) rows.emplace_back("no field");
    if (!region.label.empty()) rows.insert(rows.begin(), region.label);
    draw_caption(canvas, world, region, std::move(rows));
  }
}

}  // namespace efield
