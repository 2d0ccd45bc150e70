// The layers of a figure. Each draws one thing onto the canvas.
#pragma once

#include <span>

#include "figure/draw/canvas.hpp"
#include "figure/layers/charges_in_view.hpp"
#include "figure/scales.hpp"
#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/playback/recording.hpp"

namespace efield {

/// The distance between grid lines. Snapping goes to a fifth of it.
double grid_spacing(const Viewport& viewport, double scale);
void draw_grid(Canvas& canvas);
void draw_grid_labels(Canvas& canvas);

Pen contour_pen(const Theme& theme);
void draw_contours(Canvas& canvas, std::span<const Contour> contours, const Pen& pen);
/// Labels each contour once, at a place where the label clears the neighbouring contours, `step` volts away.
void label_contours(Canvas& canvas, std::span<const Contour> contours, const Sources& sources, double step);

void draw_field_lines(Canvas& canvas, std::span<const FieldLine> lines, const Pen& pen);
/// Whether any line in view stops at a null point, which the legend then explains.
bool shows_null_point(const Canvas& canvas, std::span<const FieldLine> lines);
void draw_null_mark(Canvas& canvas, Point at);

struct FieldArrow {
  glm::dvec3 at, field;
};
/// The arrows at these points, without those that a conductor shields.
std::vector<FieldArrow> arrows_at(const SolvedWorld& solved, std::vector<Double3> points,
                                  FieldQuantity quantity, FieldEvaluator& evaluator);
/// How long an arrow is, from 0 to 1 on a logarithmic scale. None for a field too weak to show.
std::optional<double> arrow_share(double strength, const Scales& scales);
/// D and P are divided by the scene's own permittivity, which gives them the scale of E.
std::vector<FieldArrow> sample_arrows(const SolvedWorld& solved, const Viewport& viewport, double scale,
                                      FieldQuantity quantity, FieldEvaluator& evaluator);
void draw_arrows(Canvas& canvas, std::span<const FieldArrow> arrows, const Scales& scales);

void draw_walls(Canvas& canvas, const Walls& walls);
void draw_trails(Canvas& canvas, const Snapshot& snapshot, const Recording& recording);
/// Gives the time and speed of arrival beside each charge that has landed on a conductor, if they are few.
void label_landings(Canvas& canvas, const ChargesInView& charges);
/// Rings the pair whose force the run's single precision cannot resolve, if there is one.
void mark_unresolved_pair(Canvas& canvas, const Snapshot& snapshot);

void draw_charges(Canvas& canvas, const ChargesInView& charges);
/// Pivots, and the "?" markers of masked charges, which no other function draws.
void draw_pivots_and_masks(Canvas& canvas, const ChargesInView& charges);
void reserve_charges(Canvas& canvas, const ChargesInView& charges);
void label_charges(Canvas& canvas, const ChargesInView& charges);

struct Force {
  ChargeId on = 0;
  glm::dvec3 newtons{0};
  std::optional<ChargeId> from;  ///< None for the net force.
};
/// The length in style units of the arrow for Scales::force.
inline constexpr double kForceArrowLength = 80;
/// In multiples of that. An arrow that would be longer is cut short, and dashed.
inline constexpr double kLongestForceArrow = 3.5;
/// The net force on each charge in view, if they are few. For `selected`, also its largest pair forces.
std::vector<Force> measure_forces(const ChargesInView& charges, std::optional<ChargeId> selected);
/// Skips forces on or from charges that no longer exist.
void draw_forces(Canvas& canvas, std::span<const Force> forces, const ChargesInView& charges,
                 const Scales& scales);

struct BodyArrow {
  BodyId on = 0;
  glm::dvec3 newtons{0};
  bool is_inaccurate = false;  ///< As in BodyForce.
};
/// The net force on each conductor and dielectric, if they are few, and if it is not negligible.
std::vector<BodyArrow> measure_body_forces(const SolvedWorld& solved);
/// Each arrow gets its value. `scale` is the force of kForceArrowLength, or else one that suits the largest.
void draw_body_forces(Canvas& canvas, const World& world, std::span<const BodyArrow> forces,
                      std::optional<double> scale);

struct Legend {
  FieldImage field;
  ForceLaw law = ForceLaw::point, force_units = ForceLaw::point;
  std::optional<double> contour_step;
  std::optional<double> force, speed;  ///< What an arrow of kForceArrowLength stands for.
  bool null_points = false;
  std::optional<double> charge_per_line;  ///< Set only when the field lines are thinned.
  std::uint32_t marker_thinning = 1;
  std::vector<std::string> conditions;
};
void draw_legend(Canvas& canvas, const Legend& legend);

}  // namespace efield
