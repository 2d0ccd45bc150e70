#pragma once

#include <span>
#include <vector>

#include "physics/boundary/faces/surface_charge.hpp"

namespace efield {

/// What a picture's lines are to be chosen for.
struct LineRequest {
  Circle region;
  /// Whether `region` is only the view's surroundings, so that it may cut through bodies and leave out
  /// charges.
  bool local = false;
  double strength_per_line = 0;           ///< Negative to reverse every line.
  std::span<const Face> conductor_faces;  ///< For the ViewRegion of the picture.
};

/// Under the point law, the flux of a field that is not a charge's own is counted in a band of twice this
/// depth.
double band_depth(const SolvedWorld& solved, const Viewport& viewport);

/// The flux through the edge of a region, as a face that looks into it.
Face edge_of(const SolvedWorld& solved, const Viewport& viewport, const Circle& region);

/// If the face is a plane's, keeps only its flux within the region, and counts that in a band of suitable
/// depth.
void fit_plane_to_region(const SolvedWorld& solved, const Viewport& viewport, const Circle& region,
                         Face& face);

/// The faces of all bodies, without the flux of any part outside a local region.
std::vector<Face> faces_within(const SolvedWorld& solved, const Viewport& viewport,
                               const LineRequest& request);

/// The distance from a point to the nearest charge other than source `skipped`. Infinite without one.
double distance_to_charges(const PointSources& charges, glm::dvec3 point, std::size_t skipped = SIZE_MAX);

bool is_within(const Circle& circle, glm::dvec2 point);
bool is_within(const Circle& circle, const Body& body);

}  // namespace efield
