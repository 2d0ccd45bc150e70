#include "physics/lines/line_request.hpp"

#include <algorithm>
#include <numbers>

namespace efield {

bool is_within(const Circle& circle, glm::dvec2 point) {
  return glm::distance(point, circle.centre) < circle.radius;
}

bool is_within(const Circle& circle, const Body& body) {
  const Outline outline = body.shape.outline();
  if (outline.corners.empty())
    return glm::distance(outline.origin(), circle.centre) + outline.radius() < circle.radius;
  return std::ranges::all_of(outline.corners, [&](glm::dvec2 corner) { return is_within(circle, corner); });
}

double band_depth(const SolvedWorld& solved, const Viewport& viewport) {
  // A conducting sphere in a uniform field captures the flux within √3 radii of its axis.
  double depth = 0;
  for (const Body& body : solved.world.bodies)
    depth = std::max(depth, body.is_conductor() ? std::numbers::sqrt3 * body.shape.outline().radius() : 0);
  return depth > 0 && depth < viewport.view.height ? depth : 0.25 * viewport.view.height;
}

Face edge_of(const SolvedWorld& solved, const Viewport& viewport, const Circle& region) {
  constexpr int kPatches = 360;
  const double z = solved.world.constants.project_for_law(viewport.view.centre).z;
  Face edge = face_of_circle(solved.field, region, z, equal_chords(region, kPatches), true,
                             band_depth(solved, viewport));
  for (std::size_t i = 0; i < edge.patches.size(); ++i) {
    // The field in a shielded region is only the solver's error.
    if (solved.boundary.shielded_potential({edge.point_at(i, 0.5).at, z})) edge.patches[i].strength = 0;
  }
  return edge;
}

std::vector<Face> faces_within(const SolvedWorld& solved, const Viewport& viewport,
                               const LineRequest& request) {
  const ViewRegion view = ViewRegion::of(solved.world, viewport);
  std::vector<Face> faces = conductor_faces(solved, view);
  const std::size_t on_conductors = faces.size();
  std::ranges::move(insulator_faces(solved, view, PassingFlux::included), std::back_inserter(faces));
  for (std::size_t i = 0; i < faces.size() && request.local; ++i) {
    Face& face = faces[i];
    // The flux of a huge sphere is counted in the same band as that through the region's edge.
    const bool is_sphere = i < on_conductors && solved.field.law == ForceLaw::point;
    const bool is_cut = !is_within(request.region, solved.world.bodies[*face.body]);
    const double share =
        is_sphere && is_cut ? std::min(1.0, band_depth(solved, viewport) / face.circle->radius) : 1;
    for (std::size_t patch = 0; patch < face.patches.size(); ++patch)
      face.patches[patch].strength *= is_within(request.region, face.point_at(patch, 0.5).at) ? share : 0;
  }
  return faces;
}

}  // namespace efield
