#include "physics/lines/line_request.hpp"
#include "physics/lines/source_extent.hpp"

#include <algorithm>
#include <numbers>

namespace efield {
namespace {

/// The depth of the band in which to count a sphere's flux, so that it agrees with the lines around it.
double depth_in_radii(const SolvedWorld& solved, const Viewport& viewport, const Face& face, bool is_cut) {
  const Circle circle = face.circle.value_or(Circle{});
  if (is_cut) return std::min(1.0, band_depth(solved, viewport) / circle.radius);
  // The lines of a charge at a distance d are as dense as the flux in a band of depth d. A sphere draws in
  // those within √3 radii of its axis, and its surface has three times their field.
  const glm::dvec3 centre(circle.centre, 0);
  double nearest = distance_to_charges(solved.field.points, centre);
  if (field_at_infinity(solved.field) > 0) nearest = std::min(nearest, band_depth(solved, viewport));
  for (std::size_t i = 0; i < solved.world.bodies.size(); ++i) {
    const Body& body = solved.world.bodies[i];
    const bool is_joined = body.is_conductor() && solved.boundary.topology->is_joined(i);
    if ((body.q != 0 || body.potential || is_joined) && i != face.body.value_or(0))
      nearest = std::min(nearest, glm::length(body.shape.offset_to(centre)) + body.shape.outline().radius());
  }
  if (std::isinf(nearest) || face.strength() == 0) return 1;
  // That holds for the induced charge. The sphere's own is counted in a band of its own depth.
  const double induced_share = 1 - std::abs(face.net_strength()) / face.strength();
  return std::pow(std::max(1.0, nearest / (std::numbers::sqrt3 * circle.radius)), induced_share);
}

}  // namespace

double distance_to_charges(const PointSources& charges, glm::dvec3 point, std::size_t skipped) {
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < charges.size(); ++i) {
    if (i != skipped) least = std::min(least, glm::distance(point, to_glm(charges[i].position)));
  }
  return least;
}

bool is_within(const Circle& circle, glm::dvec2 point) {
  return glm::distance(point, circle.centre) < circle.radius;
}

bool is_within(const Circle& circle, const Body& body) {
  if (body.shape.is<Plane>()) return false;
  const Outline outline = body.shape.outline();
  if (outline.corners.empty())
    return glm::distance(outline.origin(), circle.centre) + outline.radius() < circle.radius;
  return std::ranges::all_of(outline.corners, [&](glm::dvec2 corner) { return is_within(circle, corner); });
}

double band_depth(const SolvedWorld& solved, const Viewport& viewport) {
  // A conducting sphere in a uniform field captures the flux within √3 radii of its axis.
  double depth = 0;
  for (const Body& body : solved.world.bodies)
    depth = std::max(depth, !body.is_charged() ? std::numbers::sqrt3 * body.shape.outline().radius() : 0);
  return depth > 0 && depth < viewport.view.height ? depth : 0.25 * viewport.view.height;
}

Face edge_of(const SolvedWorld& solved, const Viewport& viewport, const Circle& region) {
  constexpr int kPatches = 360;
  const double z = solved.world.constants.project_for_law(viewport.view.centre).z;
  Face edge = face_of_circle(solved.field, solved.boundary.media, region, z, equal_chords(region, kPatches),
                             true, band_depth(solved, viewport));
  for (std::size_t i = 0; i < edge.patches.size(); ++i) {
    // The field in a shielded region is only the solver's error.
    if (solved.boundary.shielded_potential({edge.point_at(i, 0.5).at, z})) edge.patches[i].strength = 0;
  }
  return edge;
}

void fit_plane_to_region(const SolvedWorld& solved, const Viewport& viewport, const Circle& region,
                         Face& face) {
  const std::size_t body = face.body.value_or(0);
  if (!solved.world.bodies[body].shape.is<Plane>()) return;
  double band = solved.field.law == ForceLaw::line ? 1 : 2 * band_depth(solved, viewport);
  if (solved.field.law == ForceLaw::point && field_at_infinity(solved.field) == 0 &&
      solved.world.bodies[body].is_conductor()) {
    // It gets the lines that its charge is due, unless it has both signs.
    const double strength = solved.world.constants.strength_of(solved.boundary.shown_state(body).q),
                 net = face.net_strength();
    if (strength * net > 0 && std::abs(net) > 0.5 * face.strength()) band = strength / net;
  }
  for (Patch& patch : face.patches) patch.strength *= is_within(region, patch.side.at(0.5)) ? band : 0;
}

std::vector<Face> faces_within(const SolvedWorld& solved, const Viewport& viewport,
                               const LineRequest& request) {
  const ViewRegion view = ViewRegion::of(solved.world, viewport);
  std::vector<Face> faces(request.conductor_faces.begin(), request.conductor_faces.end());
  const std::size_t on_conductors = faces.size();
  std::ranges::move(insulator_faces(solved, view, PassingFlux::included), std::back_inserter(faces));
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Face& face = faces[i];
    const Shape& shape = solved.world.bodies[face.body.value_or(0)].shape;
    fit_plane_to_region(solved, viewport, request.region, face);
    const bool is_cut =
        request.local && !is_within(request.region, solved.world.bodies[face.body.value_or(0)]);
    const bool is_sphere = i < on_conductors && shape.is<Ball>() && solved.field.law == ForceLaw::point;
    const double depth = is_sphere ? depth_in_radii(solved, viewport, face, is_cut) : 1;
    for (std::size_t patch = 0; patch < face.patches.size(); ++patch)
      face.patches[patch].strength *=
          !is_cut || is_within(request.region, face.point_at(patch, 0.5).at) ? depth : 0;
  }
  return faces;
}

}  // namespace efield
