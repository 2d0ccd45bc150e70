#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// Why a world's field cannot be worked out.
struct Fault {
  std::string cause;
  std::vector<std::size_t> bodies;  ///< Those to blame, if any are.
  bool wants_line_law = false;

  /// The cause, after the keys of those bodies in the world's file.
  [[nodiscard]] std::string with_keys(const World& world) const;
};

/// For a scene that has more than `most` charges beside its conductors.
Fault too_many_sources(std::size_t most);

/// Looks for shapes that are degenerate, that overlap, or that the law does not have.
std::optional<Fault> find_shape_fault(const World& world);

}  // namespace efield
