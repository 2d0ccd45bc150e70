#pragma once
// A tilted slice is drawn by turning the sources until it is a plane of constant z. All that serves such a
// plane, from the pixel kernels to the contours, then serves it too.

#include "physics/lines/contours.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// The sources in the axes of a slice. They are the same ones if it is not tilted.
Sources in_axes(const Sources& sources, const Orientation& slice);
/// flat_regions_of() in those axes. `solved` must outlive the result.
FlatRegions flat_regions_in(const SolvedWorld& solved, const Orientation& slice);

}  // namespace efield
