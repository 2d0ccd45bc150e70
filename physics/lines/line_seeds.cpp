#include "physics/lines/line_seeds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "platform/errors.hpp"

namespace efield {
namespace {

using std::numbers::pi;

constexpr double kMostLines = 640;
constexpr double kMostUnlimitedLines = 200'000;

/// How many lines fit the time budget. A line takes a few hundred evaluations of every source.
double affordable_lines(const SolvedWorld& solved) {
  // The first budget is about 20 ms on two cores. The second is higher because a large scene's lines are
  // traced in the background.
  constexpr double kBudget = 160'000, kLargeSceneBudget = 3'000'000;
  const auto count = static_cast<double>(solved.field.cost());
  if (!is_large_scene(solved.world)) return kBudget / count;
  // With all of a large scene in view, lines are mostly specks between neighbours, so more would add nothing.
  return std::min(kLargeSceneBudget / count,
                  count > kLargestSmallScene ? kBudget / kLargestSmallScene : HUGE_VAL);
}

/// A fixed number in [0, 1) for each charge, spread evenly over successive ids.
double dither(ChargeId id) { return std::fmod(id * std::numbers::phi, 1.0); }

/// The number of lines for the largest charge that leaves the picture neither bare nor cluttered.
/// `units_of_largest` is the total |q| divided by the largest |q|.
int suitable_count(double units_of_largest) {
  for (const int count : {24, 16, 12, 8, 6}) {
    if (count * units_of_largest <= (count == 24 ? 80 : 200)) return count;
  }
  return 4;
}

double angle_of(glm::dvec2 direction) { return std::atan2(direction.y, direction.x); }

/// The angle from which seeds are laid out. It is fixed, so that seeds keep still during a drag. For exactly
/// two charges it follows their axis, which keeps the picture symmetric.
double reference_angle(const PointSources& points) {
  return points.size() == 2 ? angle_of(in_plane(points[1]) - in_plane(points[0])) : 0;
}

bool near_view(const PointSources& points, std::size_t i, const Viewport& viewport, double margin) {
  return viewport.shows(viewport.to_pixel(in_plane(points[i])), margin);
}

/// Spends a limited number of lines on the charges nearest to the view. Returns the margin around the view,
/// in pixels, within which charges get lines. The margin and the strength per line change by doubling, so the
/// lines stay the same while the scene changes a little.
double thin(Seeding& seeding, const PointSources& points, const Viewport& viewport, double affordable) {
  double margin = 0.125 * viewport.height;
  double gross = 0;
  for (int widening = 0; widening < 24 && gross < 0.5 * affordable * seeding.strength_per_line; ++widening) {
    margin *= 2;
    gross = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
      gross += near_view(points, i, viewport, margin) ? std::abs(points[i].strength) : 0;
  }
  while (gross > affordable * seeding.strength_per_line) seeding.strength_per_line *= 2;
  return margin;
}

/// Under the line law a field line is a level curve of the flux function Σ nθ, where n is a source's number
/// of lines and θ is the angle of the point as seen from that source. Seeding every source on the same
/// levels, 2π apart, keeps the spacing even between lines of different sources too.
class FluxLevels {
 public:
  FluxLevels(const PointSources& points, std::size_t own, double strength_per_line, double rim)
      : points_(points), own_(own), rim_(rim) {
    const auto lines_of = [&](std::size_t i) { return std::round(points[i].strength / strength_per_line); };
    const double reference = reference_angle(points);
    double others = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i == own) continue;
      others += lines_of(i) * (angle_of(offset_of(i)) - reference);
      field_ratio_ += std::abs(points[i].strength / points[own].strength) * rim /
                      std::max(glm::length(offset_of(i)) - rim, 1e-3 * rim);
    }
    first_ = reference + std::remainder(pi - others, 2 * pi) / lines_of(own);
  }

  [[nodiscard]] double angle(int line, int lines) const {
    // `even` is the angle for a rim of zero radius. The other sources' flux through a finite rim shifts it,
    // which a fixed-point iteration corrects.
    const double even = first_ + 2 * pi * line / lines;
    double angle = even;
    for (double error = field_ratio_; field_ratio_ < 0.5 && error > 1e-6; error *= field_ratio_)
      angle = even - flux_across(angle);
    return angle;
  }

 private:
  [[nodiscard]] glm::dvec2 offset_of(std::size_t i) const {
    return in_plane(points_[own_]) - in_plane(points_[i]);
  }

  /// The other sources' flux between the centre and this point of the rim, expressed as the angle over which
  /// this source emits the same flux.
  [[nodiscard]] double flux_across(double angle) const {
    const glm::dvec2 out = rim_ * glm::dvec2(std::cos(angle), std::sin(angle));
    double sum = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const glm::dvec2 from = offset_of(i);
      if (i != own_)
        sum += points_[i].strength * std::atan2(from.x * out.y - from.y * out.x, glm::dot(from, from + out));
    }
    return sum / points_[own_].strength;
  }

  const PointSources& points_;
  std::size_t own_;
  double rim_;
  double first_ = 0;
  double field_ratio_ = 0;  ///< A bound on the other sources' field at the rim, relative to this source's.
};

/// The circle through which the lines of a uniform field come in, if there is one.
std::optional<Face> inflow_face(const SolvedWorld& solved, const Viewport& viewport,
                                const LineTracer& tracer) {
  if (!solved.field.extended || !solved.field.extended->has_applied_field()) return std::nullopt;
  // A conducting sphere in a uniform field captures the flux within √3 radii of its axis.
  double depth = 0;
  for (const Body& body : solved.world.bodies)
    depth = std::max(depth, body.is_conductor() ? std::numbers::sqrt3 * body.shape.outline().radius() : 0);
  constexpr int kPatches = 360;
  return face_of_circle(solved.field, {tracer.centre(), viewport.view.centre.z},
                        0.999 * tracer.escape_distance(), true,
                        depth > 0 ? depth : 0.25 * viewport.view.height, kPatches);
}

void seed_charges(Seeding& seeding, const SolvedWorld& solved, const Viewport& viewport, double margin,
                  const LineTracer& tracer) {
  const PointSources& points = solved.field.points;
  const double reference = reference_angle(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!near_view(points, i, viewport, margin) || solved.boundary.is_in_metal(to_glm(points[i].position)))
      continue;
    const double share = std::abs(points[i].strength) / seeding.strength_per_line;
    const double chance = dither(solved.world.charges[solved.charge_index(i)].id);
    const int lines = static_cast<int>(std::floor(share + (seeding.thinned ? chance : 0.5)));
    if (lines > 0 && solved.field.law == ForceLaw::line && !seeding.thinned) {
      const FluxLevels levels(points, i, seeding.strength_per_line, tracer.rim_radius(i));
      for (int line = 0; line < lines; ++line) seeding.seeds.push_back({i, levels.angle(line, lines)});
      continue;
    }
    // The offset of half a spacing keeps lines off the axis, where they would run into a null point or to
    // infinity.
    const double offset = seeding.thinned ? std::fmod(1000 * chance, 1.0) : 0.5;
    for (int line = 0; line < lines; ++line) {
      seeding.seeds.push_back({i, reference + 2 * pi * (line + offset) / lines});
    }
  }
}

}  // namespace

Seeding seed_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                   bool unlimited, const LineTracer& tracer) {
  const PointSources& points = solved.field.points;
  double largest = 0;
  double gross = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    largest = std::max(largest, std::abs(points[i].strength));
    gross += std::abs(points[i].strength);
  }
  std::vector<Face> faces = conductor_faces(solved, viewport.view.centre.z);
  std::ranges::move(insulator_faces(solved, viewport.view.centre.z), std::back_inserter(faces));
  std::vector<double> on_body(solved.world.bodies.size());
  for (const Face& face : faces) {
    // A cavity's face only mirrors the charge in the cavity, so it is not counted again.
    if (!face.inner || !solved.world.bodies[*face.body].is_conductor())
      largest = std::max(largest, on_body[*face.body] += face.strength());
  }
  double off_charges = std::accumulate(on_body.begin(), on_body.end(), 0.0);
  gross += off_charges;
  const std::optional<Face> inflow = inflow_face(solved, viewport, tracer);
  if (inflow) {
    // The part of a uniform field that crosses the view counts as one more charge.
    off_charges += inflow->strength();
    largest = std::max(largest, inflow->strength() * 0.7 * viewport.view.height / tracer.escape_distance());
  }
  if (largest < 1e-280) return {};  // fractions of it would underflow
  Seeding seeding{.strength_per_line = largest / count.value_or(suitable_count(gross / largest))};
  const double wanted = (gross + (inflow ? inflow->strength() : 0)) / seeding.strength_per_line;
  if (unlimited && wanted > kMostUnlimitedLines)
    throw InputError("that count asks for more than 200,000 lines");
  const double affordable = std::min(count ? 8 * kMostLines : kMostLines, affordable_lines(solved));
  seeding.thinned = !unlimited && wanted > affordable;
  while (seeding.thinned && off_charges > affordable * seeding.strength_per_line)
    seeding.strength_per_line *= 2;
  const double margin = seeding.thinned ? thin(seeding, points, viewport, affordable) : HUGE_VAL;

  seed_charges(seeding, solved, viewport, margin, tracer);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    std::ranges::copy(spread_over(faces[i], seeding.strength_per_line,
                                  seeding.thinned ? dither(static_cast<ChargeId>(i)) : 0.5),
                      std::back_inserter(seeding.on_bodies));
  }
  if (inflow) {
    std::ranges::copy_if(spread_over(*inflow, seeding.strength_per_line),
                         std::back_inserter(seeding.incoming), &FacePoint::positive);
  }
  return seeding;
}

}  // namespace efield
