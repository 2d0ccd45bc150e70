// Cuts straight sides where other bodies meet them, so that each piece has one medium on either side.
#pragma once

#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// The shares of a side, rising from 0 to 1, at which the `others` cross it, or end within `reach` of it. No
/// two are closer than `tolerance`, which is a length.
std::vector<double> cuts_of(const Side& side, std::span<const Side> others, double reach, double tolerance);

/// Moves each corner that is within `tolerance` of the `others` onto them, so that no sliver is left between.
void snap_corners(Outline& outline, std::span<const Side> others, double tolerance);

/// The outline of an extruded body as it is to be meshed: a conductor's clear of those that it lies flush on,
/// and a dielectric's snapped to the conductors and the earlier dielectrics that it touches.
Outline outline_to_mesh(const Bodies& bodies, std::size_t body);

struct CutOutline {
  std::vector<Side> pieces;           ///< Anticlockwise.
  std::vector<glm::dvec2> crossings;  ///< The cuts that are at no body's corner.
};
/// Cuts outline_to_mesh() where a dielectric's surface begins or ends on it, or where it is a dielectric's.
CutOutline cut_at_dielectrics(const Bodies& bodies, std::size_t body);

}  // namespace efield
