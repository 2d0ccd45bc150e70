// The force between two parts of a solved world's charge, free and bound, as if in a uniform medium.
#pragma once

#include <functional>

#include "physics/solved_world.hpp"

namespace efield {

/// A sum of forces, in strength × field, with the sum of their sizes to judge its rounding by.
struct ForceSum {
  glm::dvec3 net{0};
  double gross = 0;

  void add(glm::dvec3 force) { net += force, gross += glm::length(force); }
  void add(double factor, const ForceSum& other) {
    net += factor * other.net, gross += std::abs(factor) * other.gross;
  }
};

/// Some of the extended sources, by their indices, and the point charges in some places.
struct SourceSet {
  std::function<bool(std::size_t)> has_source;
  std::function<bool(glm::dvec3)> has_point = [](glm::dvec3 /*at*/) { return false; };
};

/// The force on the set from all other sources, and from the applied field if `with_applied`.
ForceSum force_on_set(const SolvedWorld& solved, const SourceSet& set, bool with_applied = true);

}  // namespace efield
