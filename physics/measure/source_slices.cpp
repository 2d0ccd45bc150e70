#include "physics/measure/source_slices.hpp"

#include "kernels/gauss_rule.hpp"
#include "physics/boundary/element_means.hpp"

namespace efield {

SourceSlices::SourceSlices(const ExtendedSource& source)
    : frame_(source),
      is_round_(source.kind == ExtendedSource::Kind::disc || source.kind == ExtendedSource::Kind::cylinder) {
  if (is_round_) frame_.arm = level_normal_to(source.axis);
}

glm::dvec2 SourceSlices::y_range() const {
  const auto& corners = frame_.trapezoid.corners;
  return is_round_ ? glm::dvec2(-frame_.radius, frame_.radius) : glm::dvec2(corners[0].y, corners[3].y);
}

glm::dvec2 SourceSlices::x_range(double y) const {
  if (is_round_)
    return std::sqrt(std::max((frame_.radius - y) * (frame_.radius + y), 0.0)) * glm::dvec2(-1, 1);
  const auto& corners = frame_.trapezoid.corners;
  const double share = (y - corners[0].y) / (corners[3].y - corners[0].y);
  return {std::lerp(corners[0].x, corners[3].x, share), std::lerp(corners[1].x, corners[2].x, share)};
}

double SourceSlices::area() const {
  return is_round_ ? std::numbers::pi * frame_.radius * frame_.radius : frame_.trapezoid.area;
}

Double3 mean_over_source(const ExtendedSource& source, const std::function<Double3(Double3)>& function) {
  using Kind = ExtendedSource::Kind;
  const auto mean_of = [](int panels, const auto& of_share) {
    Double3 sum;
    for (int i = 0; i < panels; ++i)
      sum = sum + gauss_legendre(1.0 * i / panels, (i + 1.0) / panels, of_share);
    return sum;
  };
  if (is_panel_element(source)) {
    ExtendedSource unit = source;
    unit.strength = 1;
    Double3 sum;
    for (const PointSource& node : nodes_of_panel(unit)) sum = sum + node.strength * function(node.position);
    return sum;
  }
  if (source.kind == Kind::strip || is_wire(source)) {
    const auto place = source.kind == Kind::ring ? CircularCurve::at : StraightCurve::at;
    return mean_of(source.induced ? 1 : 32,
                   [&](double share) { return function(source.centre + place(source, share)); });
  }
  const SourceSlices slices(source);
  const double h = slices.half_length();
  const glm::dvec2 ys = slices.y_range();
  const int panels = h > 0 ? 1 : 3;
  const auto along_z = [&](double x, double y) {
    if (h == 0) return function(slices.to_space({x, y, 0}));
    return mean_of(1, [&](double share) { return function(slices.to_space({x, y, h * (2 * share - 1)})); });
  };
  // The cosine removes the square roots at the ends of a circle.
  return mean_of(2 * panels, [&](double turn) {
    const double angle = std::numbers::pi * turn, y = std::lerp(ys[0], ys[1], 0.5 - 0.5 * std::cos(angle));
    const glm::dvec2 xs = slices.x_range(y);
    return 0.5 * std::numbers::pi * std::sin(angle) * (ys[1] - ys[0]) * (xs[1] - xs[0]) / slices.area() *
           mean_of(panels, [&](double share) { return along_z(std::lerp(xs[0], xs[1], share), y); });
  });
}

}  // namespace efield
