// What stays put in a scene: continuous charge and conductors. All of it lies in the plane z = 0 or, under
// the line law, extends along z.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/force_law.hpp"

namespace efield {

enum class Outline { segment, circle, polygon };
inline constexpr std::array<std::string_view, 3> kOutlineNames{"segment", "circle", "polygon"};

inline constexpr std::size_t kMaxBodies = 2000;
inline constexpr std::size_t kMaxConductors = 200;
inline constexpr std::size_t kMaxCorners = 2000;

struct Side {
  glm::dvec2 from, to;

  [[nodiscard]] double length() const;
  [[nodiscard]] glm::dvec2 at(double share) const { return from + share * (to - from); }
  /// To the right, which is outwards on an anticlockwise outline.
  [[nodiscard]] glm::dvec2 normal() const;
  [[nodiscard]] glm::dvec2 nearest(glm::dvec2 point) const;
};

/// Zero if they cross.
double gap_between(const Side& a, const Side& b);

/// A charged segment or ring, or a conductor. Members that it does not use keep their defaults.
struct Body {
  Outline outline = Outline::segment;
  bool conducting = false;
  std::vector<glm::dvec2> points;  ///< The ends, the centre or the corners.
  double radius = 0;
  double inner_radius = 0;  ///< Of the cavity in a conducting circle with a thick wall.
  double q = 0;
  std::optional<double> potential;  ///< At which a conductor is held. Then `q` is unused.
  std::string label;

  [[nodiscard]] bool is_circle() const { return outline == Outline::circle; }
  /// The key of its list in a scene file.
  [[nodiscard]] std::string_view list_name() const;
  /// What it is, in a word or two.
  [[nodiscard]] std::string_view kind_name(ForceLaw law) const;

  /// A circle has none.
  [[nodiscard]] std::size_t side_count() const;
  [[nodiscard]] Side side(std::size_t i) const { return {points[i], points[(i + 1) % points.size()]}; }
  /// The outer radius, then any inner one.
  [[nodiscard]] std::vector<double> radii() const;
  /// The corners of the box around it.
  [[nodiscard]] Side diagonal() const;
  /// Positive if the corners go anticlockwise.
  [[nodiscard]] double polygon_area() const;
  /// Some point of the outline.
  [[nodiscard]] glm::dvec2 rim_point() const { return points[0] + glm::dvec2(radius, 0); }

  /// These take a point without what the law ignores, so a circle with z left in is a sphere or a flat ring.
  /// From the nearest point of its surface.
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  /// Within the outer outline.
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  /// Within solid metal. Under the line law only a thick wall has any.
  [[nodiscard]] bool embeds(glm::dvec3 point, ForceLaw law) const;

  void shift(glm::dvec2 by) {
    for (glm::dvec2& point : points) point += by;
  }

  bool operator==(const Body&) const = default;
};

/// The least distance between two outlines.
double gap_between(const Body& a, const Body& b);

}  // namespace efield
