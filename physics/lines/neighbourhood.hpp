#pragma once

#include <array>
#include <optional>

#include "physics/solved_world.hpp"

namespace efield {

/// The field of distant sources within a square of the viewing plane. It is interpolated in double precision,
/// from enough Chebyshev nodes to match the direct sum.
class DistantField {
 public:
  /// Fits the field of the sources that are in `all` but not in `near`.
  DistantField(const Sources& all, const Sources& near, glm::dvec3 centre, double half_side);

  [[nodiscard]] bool covers(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 at(glm::dvec2 point) const;

 private:
  static constexpr std::size_t kNodes = 16;
  glm::dvec2 centre_;
  double half_side_;
  std::array<std::array<glm::dvec2, kNodes>, kNodes> coefficients_{};  ///< By the degree in y, then in x.
};

/// What field lines in a small view of a large scene need: the few sources around it, and the field of the
/// rest.
struct Neighbourhood {
  SolvedWorld near;
  DistantField distant;
};

/// Returns none unless the scene is large and most of its sources are far from the view.
std::optional<Neighbourhood> neighbourhood_of(const SolvedWorld& solved, const Viewport& viewport);

}  // namespace efield
