#pragma once

#include <array>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// The permittivities on the two sides of a surface, relative to the scene's own.
struct Sides {
  double front = 1, back = 1;

  [[nodiscard]] double mean() const { return 0.5 * (front + back); }
  [[nodiscard]] double jump() const { return front - back; }
  bool operator==(const Sides&) const = default;
};

/// A point of a surface, and the unit normal towards its front.
struct SurfacePoint {
  glm::dvec3 at, normal;
};

/// The permittivity at each place, relative to the scene's own. Of nested dielectrics, the innermost counts.
class Media {
 public:
  Media() = default;
  Media(Bodies bodies, const Constants& constants);

  [[nodiscard]] bool is_uniform() const { return dielectrics_.empty(); }
  /// Their indices among the bodies. Each comes before those around it.
  [[nodiscard]] std::span<const std::size_t> dielectrics() const { return dielectrics_; }
  /// The index among the bodies of the dielectric at a point.
  [[nodiscard]] std::optional<std::size_t> dielectric_at(glm::dvec3 point) const;
  [[nodiscard]] double at(glm::dvec3 point) const;
  /// That in a charged body, which must lie in one medium.
  [[nodiscard]] double around(const Body& charged) const;
  /// The point itself or, if it lies right on a dielectric's surface, one just to a side.
  [[nodiscard]] glm::dvec3 off_surfaces(glm::dvec3 point) const;

  /// What is on each side of a piece of a body's surface, given by two of its points. None if the piece needs
  /// no element: it divides equal media, or lies in metal, or flush on a surface that takes its place.
  [[nodiscard]] std::optional<Sides> sides_of(std::size_t body,
                                              const std::array<SurfacePoint, 2>& piece) const;

 private:
  Bodies bodies_;
  Constants constants_;
  std::vector<std::size_t> dielectrics_;
  std::optional<std::size_t> plane_;  ///< The conducting plane.
};

/// Where to take the two points for Media::sides_of(). No symmetry puts a point of contact on both.
inline constexpr std::array kPieceShares{0.31, 0.73};

}  // namespace efield
