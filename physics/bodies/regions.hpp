// The fields of bounded regions. A bounded, uniform E has no potential, so it is no part of the solved field.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

inline constexpr std::string_view kRegionRemark =
    "a region's electric field acts on charges and probes only; V, flux, lines, colours and conductors "
    "leave it out";

bool region_contains(const Body& region, glm::dvec2 point);
/// The sum over the regions that contain the point.
RegionFields region_fields_at(const Bodies& regions, glm::dvec2 point);
bool has_electric_region(const World& world);

/// Finds where a path leaves the fields in which it starts.
class RegionEdges {
 public:
  explicit RegionEdges(const Bodies& regions);

  /// `path` gives the points of a nearly straight path, for shares from 0 to 1. Returns the share just beyond
  /// the first edge at which the fields change, or 1 if there is none.
  [[nodiscard]] double first_change(const std::function<glm::dvec2(double)>& path) const;

 private:
  /// The shares at which a straight line crosses any edge, in rising order.
  [[nodiscard]] std::vector<double> crossings(const Side& chord) const;

  Bodies regions_;
  std::vector<Side> sides_;
  std::vector<Circle> circles_;
};

}  // namespace efield
