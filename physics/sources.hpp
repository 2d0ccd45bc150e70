// From the scene's types to the kernels'.
#pragma once

#include <vector>

#include "kernels/field_evaluator.hpp"
#include "kernels/sources.hpp"
#include "scene/scene.hpp"
#include "scene/viewport.hpp"

namespace efield {

inline Double3 plain(glm::dvec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 to_glm(Double3 v) { return {v.x, v.y, v.z}; }

struct WorldSources {
  Sources field;
  std::vector<std::size_t> charge_index;  ///< For each point source, the charge that it stands for.
};

/// Leaves out test charges. In all but huge scenes, charges on one point become one source, so that an
/// opposite pair leaves no field at all instead of rounding noise.
WorldSources gather_sources(const World& world);

/// The centres of the viewport's pixels or, with a stride, of blocks of stride × stride pixels.
PixelGrid pixel_grid(const Viewport& viewport, int stride = 1);

}  // namespace efield
