#include "physics/lines/line_seeds.hpp"
#include "physics/lines/source_extent.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace efield {
namespace {

using std::numbers::pi;

/// A fixed number in [0, 1) for each charge, spread evenly over successive ids.
double dither(ChargeId id) { return std::fmod(id * std::numbers::phi, 1.0); }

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

void seed_charges(Seeding& seeding, const SolvedWorld& solved, const Viewport& viewport, double margin) {
  const PointSources& points = solved.field.points;
  // For two charges the seeds follow their axis, which keeps the picture symmetric.
  const glm::dvec2 axis = points.size() == 2 ? in_plane(points[1]) - in_plane(points[0]) : glm::dvec2(1, 0);
  const double reference = std::atan2(axis.y, axis.x);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!near_view(points, i, viewport, margin) || solved.boundary.is_in_metal(to_glm(points[i].position)))
      continue;
    const double share = std::abs(solved.boundary.free_strength_of(points[i])) / seeding.strength_per_line;
    const double chance = dither(solved.world.charges[solved.charge_index(i)].id);
    const int lines = static_cast<int>(std::floor(share + (seeding.thinned ? chance : 0.5)));
    // The offset of half a spacing keeps lines off the axis, where they would run into a null point or to
    // infinity.
    const double offset = seeding.thinned ? std::fmod(1000 * chance, 1.0) : 0.5;
    for (int line = 0; line < lines; ++line) {
      seeding.seeds.push_back({i, reference + 2 * pi * (line + offset) / lines});
    }
  }
}

}  // namespace

Seeding seed_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                   double affordable) {
  const PointSources& points = solved.field.points;
  const ViewRegion view = ViewRegion::of(solved.world, viewport);
  std::vector<Face> faces(request.conductor_faces.begin(), request.conductor_faces.end());
  std::ranges::move(insulator_faces(solved, view, PassingFlux::left_out), std::back_inserter(faces));
  for (Face& face : faces) fit_plane_to_region(solved, viewport, request.region, face);
  if (field_at_infinity(solved.field) > 0) faces.push_back(edge_of(solved, viewport, request.region));
  double on_charges = 0, on_faces = 0;
  for (std::size_t i = 0; i < points.size(); ++i) on_charges += std::abs(points[i].strength);
  for (const Face& face : faces) on_faces += face.strength();

  Seeding seeding{.strength_per_line = std::abs(request.strength_per_line)};
  seeding.thinned = on_charges + on_faces > affordable * seeding.strength_per_line;
  while (on_faces > affordable * seeding.strength_per_line) seeding.strength_per_line *= 2;
  seed_charges(seeding, solved, viewport,
               seeding.thinned ? thin(seeding, points, viewport, affordable) : HUGE_VAL);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const double rounding = seeding.thinned ? dither(static_cast<ChargeId>(i)) : 0.5;
    std::ranges::copy(spread_over(faces[i], seeding.strength_per_line, rounding),
                      std::back_inserter(faces[i].body ? seeding.on_bodies : seeding.on_edge));
  }
  return seeding;
}

}  // namespace efield
