#include "kernels/grid_sources.hpp"

#include <algorithm>

namespace efield {
namespace {

// Beyond this r⁻³ would leave a float's range, and over any grid the field is linear to 1e-6.
constexpr double kFarPixels = 5e10;
// Keeps r⁻³ finite at a pixel centre that falls exactly on a tiny charge.
constexpr double kLeastRadiusPixels = 1e-8;

float saturated(double value) { return static_cast<float>(clamp_magnitude<double>(value, FLT_MAX)); }

/// Sums, at pixel (0, 0), the sources that the kernels do not get.
class BackgroundSum {
 public:
  void add(Double3 offset, double strength, double radius) {
    const double r2 = dot(offset, offset);
    const Influence<double> unit = PointLaw::anywhere(r2, radius * radius);
    sum_.potential += strength * unit.potential;
    sum_.field = sum_.field + strength * unit.field * offset;
    if (r2 < radius * radius) slope_ += strength * unit.field;
  }

  [[nodiscard]] Background per_pixel(double size) const {
    return {{saturated(sum_.potential), saturated(sum_.field.x), saturated(sum_.field.y)},
            saturated(-sum_.field.x * size),
            saturated(sum_.field.y * size),
            saturated(-0.5 * slope_ * size * size),
            saturated(slope_ * size)};
  }

 private:
  FieldSample sum_;
  double slope_ = 0;
};

}  // namespace

GridSources::GridSources(const Sources& sources, const PixelGrid& grid) {
  const PointSources& points = sources.points;
  const double per_pixel = 1 / grid.pixel_size;
  const double radius = std::max(sources.radius * per_pixel, kLeastRadiusPixels);
  const auto pixel_offset = [&](std::size_t i) {
    return per_pixel * (points.position(i) - grid.anchor) - Double3{grid.left, grid.top, 0};
  };
  const auto is_far = [&](Double3 at) {
    return radius > kFarPixels || dot(at, at) > kFarPixels * kFarPixels;
  };

  double largest = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_far(pixel_offset(i))) largest = std::max(largest, std::abs(points.strength[i]));
  }

  BackgroundSum background;
  list_.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Double3 at = pixel_offset(i);
    if (is_far(at)) {
      background.add(-grid.pixel_size * at, points.strength[i], sources.radius);
    } else if (points.strength[i] != 0) {
      const auto column = static_cast<float>(at.x);
      const auto row = static_cast<float>(-at.y);
      list_.push_back({column, static_cast<float>(at.x - column), row, static_cast<float>(-at.y - row),
                       static_cast<float>(at.z * at.z), static_cast<float>(points.strength[i] / largest)});
    }
  }

  common_.radius2 = saturated(radius * radius);
  common_.background = background.per_pixel(grid.pixel_size);
  common_.units = {saturated(std::sqrt(largest * per_pixel)), saturated(std::sqrt(largest) * per_pixel)};
  common_.width = grid.width;
  common_.height = grid.height;
}

std::vector<FieldPass> GridSources::passes(const GridSource* sources, float* planes,
                                           int sources_per_pass) const {
  std::vector<FieldPass> passes;
  const int total = static_cast<int>(list_.size());
  for (int start = 0; start == 0 || start < total; start += sources_per_pass) {
    FieldPass pass = common_;
    pass.sources = sources + start;
    pass.count = std::min(sources_per_pass, total - start);
    pass.first = start == 0;
    pass.planes = planes;
    passes.push_back(pass);
  }
  return passes;
}

}  // namespace efield
