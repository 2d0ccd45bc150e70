#include <cmath>

#include "figure/layers/layers.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// Calls `visit` with the axis, the coordinate and the pixel position of each grid line in view.
template <class Visit>
void for_each_grid_line(const Canvas& canvas, const Visit& visit) {
  const Viewport viewport = canvas.viewport().in_slice_axes();
  const double spacing = grid_spacing(viewport, canvas.px(1));
  for (int axis = 0; axis < 2; ++axis) {
    const double middle = std::round(viewport.view.centre[axis] / spacing);
    const int reach = static_cast<int>(0.5 * viewport.size()[axis] * viewport.pixel_size() / spacing) + 1;
    for (int i = -reach; i <= reach; ++i) {
      const double coordinate = (middle + i) * spacing;
      visit(axis, coordinate, canvas.to_pixel(glm::dvec2(coordinate))[axis]);
    }
  }
}

}  // namespace

double grid_spacing(const Viewport& viewport, double scale) {
  return round_down_125(160 * scale * viewport.pixel_size());
}

void draw_grid(Canvas& canvas) {
  const Point size = canvas.viewport().size();
  for_each_grid_line(canvas, [&](int axis, double coordinate, double pixel) {
    const Pen pen{canvas.theme().ink.faded(coordinate == 0 ? 0.5 : 0.16), 1};
    const double crisp = std::floor(pixel) + 0.5;
    canvas.line(axis == 0 ? Point(crisp, 0) : Point(0, crisp),
                axis == 0 ? Point(crisp, size.y) : Point(size.x, crisp), pen);
  });
}

void draw_grid_labels(Canvas& canvas) {
  const TextStyle text_style{canvas.theme().muted, 11.5};
  const double spacing = grid_spacing(canvas.viewport(), canvas.px(1));
  const Rect area = canvas.free_area();
  const Point origin = canvas.to_pixel(glm::dvec2(0));
  for_each_grid_line(canvas, [&](int axis, double coordinate, double pixel) {
    if (coordinate == 0) return;
    const int digits = 2 + static_cast<int>(std::log10(std::abs(coordinate) / spacing + 1));
    std::string text = format_quantity(coordinate, Dimension::length, std::min(digits, 15));
    const Point size = canvas.tag_size(text, text_style);
    // Labels go beside the axis or, if the axis is out of view, along the nearest edge.
    Point at = origin + Point(-0.5, 0.5) * (size + canvas.px(6));
    at[1 - axis] = std::max(area.low[1 - axis] + 0.5 * size[1 - axis],
                            std::min(at[1 - axis], area.high[1 - axis] - 0.5 * size[1 - axis]));
    at[axis] = pixel;
    if (const Rect rect = Rect::around(at, size); canvas.is_free(rect))
      canvas.tag(rect, std::move(text), text_style);
  });
}

}  // namespace efield
