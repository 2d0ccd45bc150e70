#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

enum class Pattern { row, ring, lattice, cloud, ball };
inline constexpr std::array<std::string_view, 5> kPatternNames{"row", "ring", "lattice", "cloud", "ball"};

/// A recipe for many charges.
struct Generator {
  Pattern pattern = Pattern::row;
  int count = 10;  ///< For a lattice, the number along one side.
  glm::dvec3 centre{0};
  double size = 2;              ///< A row's length, a lattice's side, or the diameter of any other pattern.
  std::optional<double> width;  ///< The extent across x, if it differs from `size`.
  glm::dvec3 velocity{0};
  double q = 1e-9;
  double mass = 1e-3;
  bool alternate = false;  ///< Every other charge gets the opposite sign.
  bool fixed = false;
  int seed = 1;  ///< The same seed gives the same cloud on every machine.

  [[nodiscard]] std::size_t total() const;
  /// The mean distance between neighbours.
  [[nodiscard]] double spacing() const;
  /// Whether the charge radius should be half the spacing. With many moving charges, a tiny radius makes the
  /// time steps too short for any motion to be seen.
  [[nodiscard]] bool wants_soft_radius() const { return !fixed && total() > 100; }
};

/// Adds the charges and returns their ids. Throws InputError, and adds none, if they do not fit.
std::vector<ChargeId> generate(const Generator& generator, World& world);

}  // namespace efield
