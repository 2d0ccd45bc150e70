// From the scene's types to the kernels'.
#pragma once

#include <span>
#include <vector>

#include "kernels/field_evaluator.hpp"
#include "kernels/sources.hpp"
#include "scene/scene.hpp"
#include "scene/viewport.hpp"

namespace efield {

inline Double3 plain(glm::dvec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 to_glm(Double3 v) { return {v.x, v.y, v.z}; }

inline glm::dvec2 in_plane(const PointSource& source) { return {source.position.x, source.position.y}; }
inline float sign_of(const Charge& charge) { return charge.q > 0 ? 1.0F : (charge.q < 0 ? -1.0F : 0.0F); }

/// A scene with more charges than this is a crowd: the window may not walk through all of them in a frame.
inline constexpr std::size_t kLargestSmallScene = 4096;
inline bool is_crowd(const World& world) { return world.charges.size() > kLargestSmallScene; }

/// Over some charges. Test charges count only as movers.
struct ChargeTotals {
  double positive = 0, negative = 0;  ///< Summed apart, so that a neutral scene comes out as exactly zero.
  double largest = 0;
  double top_speed2 = 0;
  std::size_t sources = 0, movers = 0;

  [[nodiscard]] double net_charge() const { return positive + negative; }
};

struct IndexedSource {
  PointSource source;
  std::size_t charge;
};

struct WorldSources {
  /// One source for each charge, in order. A test charge has no strength.
  Sources charges;
  /// What makes the field. Unless there is a crowd of sources, it has no test charges, and charges on one
  /// point have become one source, so that an opposite pair leaves no field at all instead of rounding noise.
  Sources field;
  ChargeTotals totals;

  /// The charge that one of the field's sources stands for.
  [[nodiscard]] std::size_t charge_index(std::size_t source) const {
    return charge_indices.empty() ? source : charge_indices[source];
  }

  void set_field(std::span<const IndexedSource> list);

  std::vector<std::size_t> charge_indices;  ///< Empty where `field` is `charges`.
  World origin;
  std::vector<ChargeTotals> block_totals;
};

/// Takes over from `earlier` whatever the world has in common with that one, so an edit costs little in any
/// scene.
WorldSources gather_sources(const World& world, const WorldSources& earlier = {});

/// The centres of the viewport's pixels or, with a stride, of blocks of stride × stride pixels.
PixelGrid pixel_grid(const Viewport& viewport, int stride = 1);

}  // namespace efield
