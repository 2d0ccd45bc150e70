#include "kernels/field/pixel_frame.hpp"

#include <algorithm>

namespace efield {
namespace {

// Keeps r⁻³ finite at a pixel centre that falls exactly on a tiny charge.
constexpr double kLeastRadiusPixels = 1e-8;

float saturated(double value) { return static_cast<float>(clamp_magnitude<double>(value, FLT_MAX)); }

}  // namespace

PixelFrame::PixelFrame(const Sources& sources, const PixelGrid& grid)
    : grid_(grid), law_(sources.law), radius_(sources.radius), per_pixel_(1 / grid.pixel_size) {
  grid_.anchor = project_for_law(law_, grid_.anchor);
  if (!sources.extended) return;
  extended_.largest = sources.extended->largest_strength();
  extended_.background =
      sources.extended->applied_at(grid_.anchor + grid.pixel_size * Double3{grid.left, grid.top, 0});
}

FieldPass PixelFrame::pass(const SourceStatistics& statistics, const GridSource* sources, int count,
                           float* planes) const {
  const double size = grid_.pixel_size;
  const double radius = std::max(radius_ * per_pixel_, kLeastRadiusPixels);
  const bool line = law_ == ForceLaw::line;
  const double potential_unit = statistics.largest * (line ? 1 : per_pixel_);
  // Under the line law the kernels have their zero of potential at one pixel; shift it to one metre.
  const double potential = statistics.background.potential - (line ? 2 * statistics.net * std::log(size) : 0);
  const Double3 field = statistics.background.field;
  return {.sources = sources,
          .count = count,
          .first = true,
          .law = law_,
          .radius2 = saturated(radius * radius),
          .background = {{saturated(potential), saturated(field.x), saturated(field.y)},
                         saturated(-field.x * size),
                         saturated(field.y * size),
                         saturated(-0.5 * statistics.background_slope * size * size),
                         saturated(statistics.background_slope * size)},
          .units = {saturated(std::sqrt(potential_unit)), saturated(std::sqrt(potential_unit * per_pixel_))},
          .width = grid_.width,
          .height = grid_.height,
          .planes = planes,
          .common_height2 = statistics.lowest == statistics.highest
                                ? saturated(statistics.lowest * statistics.lowest)
                                : -1};
}

}  // namespace efield
