#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// Which conductors are joined, and which conductor is around each body. Conductors that wires or contact
/// join form a *group*, which has one potential; a lone conductor is a group of one. All indices of bodies
/// are those in the world.
class BodyTopology {
 public:
  explicit BodyTopology(const World& world);

  [[nodiscard]] std::size_t first_conductor() const { return first_conductor_; }
  [[nodiscard]] std::size_t group_count() const { return groups_.size(); }
  /// Groups are numbered in the order of their first members.
  [[nodiscard]] std::size_t group_of(std::size_t conductor) const { return places_[conductor].group; }
  [[nodiscard]] std::span<const std::size_t> members(std::size_t group) const { return groups_[group]; }
  [[nodiscard]] bool is_joined(std::size_t conductor) const {
    return members(group_of(conductor)).size() > 1;
  }
  [[nodiscard]] bool touches_another(std::size_t conductor) const { return places_[conductor].touches; }

  /// The conducting plane.
  [[nodiscard]] std::optional<std::size_t> plane() const { return plane_; }

  /// The innermost conductor around a body.
  [[nodiscard]] std::optional<std::size_t> parent_of(std::size_t body) const { return places_[body].parent; }
  /// How many conductors are around a body.
  [[nodiscard]] std::size_t depth_of(std::size_t body) const { return places_[body].depth; }

 private:
  struct Place {
    std::size_t group = 0, depth = 0;
    std::optional<std::size_t> parent;
    bool touches = false;
  };

  void find_groups(const World& world);
  void find_parents(const Bodies& bodies);

  std::size_t first_conductor_;
  std::optional<std::size_t> plane_;
  std::vector<Place> places_;
  std::vector<std::vector<std::size_t>> groups_;
};

}  // namespace efield
