// The layers of a figure. Each draws one thing onto the canvas.
#pragma once

#include <span>

#include "figure/canvas.hpp"
#include "figure/scales.hpp"
#include "physics/contours.hpp"
#include "physics/field_lines.hpp"
#include "physics/recording.hpp"

namespace efield {

/// The distance between grid lines. Snapping goes to a fifth of it.
double grid_spacing(const Viewport& viewport, double scale);
void draw_grid(Canvas& canvas);
void draw_grid_labels(Canvas& canvas);

Pen contour_pen(const Theme& theme);
void draw_contours(Canvas& canvas, std::span<const Contour> contours, const Pen& pen);
/// Labels each contour once, where it is `step` volts from its neighbours with room to spare.
void label_contours(Canvas& canvas, std::span<const Contour> contours, const Sources& sources, double step);

void draw_field_lines(Canvas& canvas, std::span<const FieldLine> lines, const Pen& pen);
/// Whether any line in view stops at a null point, which the legend then explains.
bool shows_null_point(const Canvas& canvas, std::span<const FieldLine> lines);
void draw_null_mark(Canvas& canvas, Point at);

struct FieldArrow {
  Point at;
  glm::dvec2 field;
};
std::vector<FieldArrow> sample_arrows(const Sources& sources, const Viewport& viewport, double scale,
                                      FieldEvaluator& evaluator);
void draw_arrows(Canvas& canvas, std::span<const FieldArrow> arrows, const Scales& scales);

void draw_walls(Canvas& canvas, const Walls& walls);
void draw_trails(Canvas& canvas, const Snapshot& snapshot, const Recording& recording);

/// How large charges are drawn: smaller in a crowd, and a little larger for a larger |q|.
class MarkerSizes {
 public:
  MarkerSizes(const World& world, const Viewport& viewport, double scale);
  [[nodiscard]] double radius(const Charge& charge) const;
  [[nodiscard]] std::size_t in_view() const { return in_view_; }

 private:
  double full_radius_ = 0;
  double largest_q_ = 0;
  std::size_t in_view_ = 0;
};
void draw_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes);
void reserve_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes);
void label_charges(Canvas& canvas, const World& world, const MarkerSizes& sizes);

/// The length in style units of the arrow for Scales::force.
inline constexpr double kForceArrowLength = 80;
void draw_net_force(Canvas& canvas, const World& world, std::size_t index, const MarkerSizes& sizes,
                    const Scales& scales);
/// The net force on each charge in view, and the parts that it has on `selected`.
void draw_forces(Canvas& canvas, const World& world, const MarkerSizes& sizes, const Scales& scales,
                 std::optional<std::size_t> selected);

struct Legend {
  std::string_view title;
  std::optional<double> time;
  FieldImage field;
  std::optional<double> contour_step;
  std::optional<double> force;
  bool null_points = false;
  std::optional<double> charge_per_line;  ///< Given where lines are thinned.
};
void draw_legend(Canvas& canvas, const Legend& legend);

}  // namespace efield
