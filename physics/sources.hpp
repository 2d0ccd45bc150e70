// From the scene's types to the kernels'.
#pragma once

#include <span>
#include <vector>

#include "kernels/field/field_evaluator.hpp"
#include "kernels/sources.hpp"
#include "physics/boundary/boundary_problem.hpp"
#include "scene/scene.hpp"
#include "scene/viewport.hpp"

namespace efield {

inline Double3 plain(glm::dvec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 to_glm(Double3 v) { return {v.x, v.y, v.z}; }

inline glm::dvec2 in_plane(const PointSource& source) { return {source.position.x, source.position.y}; }
inline float sign_of(const Charge& charge) { return charge.q > 0 ? 1.0F : (charge.q < 0 ? -1.0F : 0.0F); }

/// A scene with more charges than this is a large scene: the window may not walk through all of them in a
/// frame.
inline constexpr std::size_t kLargestSmallScene = 4096;
inline bool is_large_scene(const World& world) { return world.charges.size() > kLargestSmallScene; }

/// Over some charges. Test charges count only as movers.
struct ChargeTotals {
  double positive = 0, negative = 0;  ///< Summed apart, so that a neutral scene comes out as exactly zero.
  double largest = 0;
  double top_speed2 = 0;
  std::size_t sources = 0, movers = 0;
  double lowest_z = HUGE_VAL, highest_z = -HUGE_VAL;  ///< Of the sources.

  [[nodiscard]] double net_charge() const { return positive + negative; }
};

inline constexpr std::string_view kNoGroundRemark =
    "under the line law only a difference between conductors' potentials makes a field; add a ground";

struct IndexedSource {
  PointSource source;
  std::size_t charge;
};

struct WorldSources {
  /// One source for each charge, in order. A test charge has no strength.
  Sources charges;
  /// What makes the field. Unless there is a large scene of sources, it has no test charges, and charges on
  /// one point have become one source, so that an opposite pair leaves no field at all instead of rounding
  /// noise.
  Sources field;
  ChargeTotals totals;

  BoundaryProblem::Ptr problem;  ///< Null without bodies and a uniform field.
  std::vector<ConductorState> conductors;
  bool is_empty_outside = false;
  /// With one, there is no field to show, and `field` is empty.
  std::optional<Fault> fault;

  /// Of charges and bodies together.
  [[nodiscard]] double net_charge() const;
  /// The state of the conductor that is this body, with zero for what is only the solver's error.
  [[nodiscard]] ConductorState shown_state(std::size_t body) const;
  /// The potential of the conductor that keeps all field from the point, if one does.
  [[nodiscard]] std::optional<double> shielded_potential(glm::dvec3 point) const;
  [[nodiscard]] bool is_in_metal(glm::dvec3 point) const;
  /// Whether a held conductor makes no field, because the line law has nothing for it to be held against.
  [[nodiscard]] bool lacks_ground() const;
  /// Whether any source lies off the plane at this height, so that the field may leave it.
  [[nodiscard]] bool reaches_off(double z) const;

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
