#pragma once

#include <optional>
#include <vector>

#include "physics/lines/neighbourhood.hpp"

namespace efield {

/// Why a line stops.
enum class LineEnd {
  charge,
  body,
  far_away,
  null_point,  ///< The field in the plane vanishes here.
  unfinished,  ///< The step budget ran out.
};

struct Trace {
  std::vector<glm::dvec2> points;
  LineEnd end = LineEnd::unfinished;
  std::size_t source = 0;  ///< The index of the source at which it ended, if `end` is charge.
};

/// Follows the field's direction in the viewport's plane, by the Dormand-Prince method on the exact field.
class LineTracer {
 public:
  /// `sources` and `distant` must outlive the tracer. If `distant` is given, lines stop at the edge of its
  /// square.
  LineTracer(const Sources& sources, const Viewport& viewport, int max_steps,
             const DistantField* distant = nullptr);

  /// Lines start and end on a circle of this radius around a source.
  [[nodiscard]] double rim_radius(std::size_t source) const;

  /// Tracing stops at this distance from a body's surface, and the line is joined straight to the surface.
  [[nodiscard]] double surface_rim() const { return surface_rim_; }
  /// The centre and radius of the circle beyond which a line has escaped. A uniform field's lines enter here.
  [[nodiscard]] glm::dvec2 centre() const { return centre_; }
  [[nodiscard]] double escape_distance() const { return escape_distance_; }

  /// `direction` is +1 along the field and -1 against it. Points are close enough for a smooth curve.
  [[nodiscard]] Trace trace(glm::dvec2 start, double direction) const;

 private:
  struct Node;
  [[nodiscard]] Node node_at(glm::dvec2 point, double direction) const;
  [[nodiscard]] Node step(const Node& from, double length, double direction, double& error) const;
  [[nodiscard]] std::optional<std::size_t> arrival(const Node& node, double direction) const;
  /// Returns whether the line ends on a body. If it passes through one, `node` is moved beyond it.
  bool meet_surface(Node& node, double direction, std::vector<glm::dvec2>& points) const;
  void add_curve(const Node& from, const Node& to, double length, std::vector<glm::dvec2>& points) const;

  const Sources& sources_;
  const DistantField* distant_;
  Viewport viewport_;
  double plane_;
  int max_steps_;
  glm::dvec2 centre_{0};
  double escape_distance_ = 0;
  double least_rim_ = 0;
  double widest_rim_distance_ = 0;
  double surface_rim_ = 0;
};

}  // namespace efield
