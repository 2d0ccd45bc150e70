#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "physics/boundary/faces/face.hpp"
#include "physics/lines/field_lines.hpp"
#include "physics/lines/neighbourhood.hpp"
#include "physics/lines/source_extent.hpp"

namespace efield {

struct Trace {
  std::vector<glm::dvec2> points;
  LineEnd end = LineEnd::unfinished;
  std::size_t source = 0;  ///< The index of the source at which it ended, if `end` is charge.
};

struct TraceOptions {
  double tolerance = 2e-6;  ///< The error of a step, as a fraction of the distance to the nearest charge.
  bool smooth = true;       ///< Whether to add points between the steps, for drawing.
  bool seeks_null = false;  ///< Whether to end at a null that the line would just miss.
};

/// Follows the field's direction in the viewport's plane, by the Dormand-Prince method on the exact field.
/// Lines pass through dielectrics, and end on the surface of a solid whose charge takes them in.
class LineTracer {
 public:
  /// Lines are traced within `region` or, if `distant` is given, within its square. `solved` and `distant`
  /// must outlive the tracer.
  LineTracer(const SolvedWorld& solved, const Viewport& viewport, const Circle& region,
             const DistantField* distant = nullptr);

  /// Makes lines end on a charged body, even where the field would carry them through.
  void stop_lines_at(std::size_t body) { opaque_bodies_.push_back(body); }

  [[nodiscard]] const Circle& region() const { return region_; }
  /// Lines start and end on a circle of this radius around a source.
  [[nodiscard]] double rim_radius(std::size_t source) const;

  /// `direction` is +1 along the field and -1 against it.
  [[nodiscard]] Trace trace(glm::dvec2 start, double direction, const TraceOptions& options = {}) const;
  /// Traces from a point of a body's face. The trace has no points if the field does not lead away from it.
  [[nodiscard]] Trace trace_from_body(const FacePoint& root, const TraceOptions& options = {}) const;

 private:
  struct Node {
    glm::dvec2 point;
    glm::dvec2 field;
    glm::dvec2 heading;  ///< The unit direction of travel, or zero where the field vanishes.
    double clearance;
    double surface_gap;

    /// The length over which the field changes.
    [[nodiscard]] double scale() const { return std::min(clearance, surface_gap); }
  };
  class Walk;
  [[nodiscard]] Node node_at(glm::dvec2 point, double direction) const;
  [[nodiscard]] std::optional<std::size_t> arrival(const Node& node, double direction) const;
  [[nodiscard]] const ExtendedSource& nearest_source(glm::dvec2 point) const;
  /// Tracing stops at this distance from a surface, and the line is joined straight to it.
  [[nodiscard]] double rim_at(double clearance, double patch_length) const;
  /// Returns whether the line ends on a body. If it passes through one, `node` is moved beyond it.
  bool meet_surface(Node& node, double direction, std::vector<glm::dvec2>& points) const;
  /// Returns whether a line has entered a charged solid on which it ends, and then cuts its points back to
  /// the surface. `first_new` is the first point that has not been tested.
  bool enter_solid(std::size_t first_new, double direction, std::vector<glm::dvec2>& points) const;
  void add_curve(const Node& from, const Node& to, double length, std::vector<glm::dvec2>& points) const;

  const Sources& sources_;
  const BoundarySolution& boundary_;
  const DistantField* distant_;
  Viewport viewport_;
  Circle region_;
  double plane_;
  std::vector<std::size_t> opaque_bodies_, charged_solids_;
  double least_rim_ = 0;
  double widest_rim_distance_ = 0;
  double surface_rim_ = 0;  ///< The widest that rim_at() can be.
};

}  // namespace efield
