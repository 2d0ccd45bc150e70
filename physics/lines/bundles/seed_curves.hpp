// The places where field lines start and end, each with a coordinate that counts its flux in lines.
#pragma once

#include <optional>
#include <vector>

#include "physics/lines/line_request.hpp"
#include "physics/lines/tracing/line_tracer.hpp"

namespace efield {

/// A place on a seed curve.
struct Endpoint {
  std::size_t curve;
  double flux = 0;  ///< The seed curve's coordinate. Zero if it has none.
};

/// The rim of a charge, a face of a body, the edge of the region, or all the nulls together.
class SeedCurve {
 public:
  /// One without a coordinate. No lines are started from it.
  explicit SeedCurve(LineEnd of_kind) : kind(of_kind) {}
  /// The patches' strengths must be in lines. `origin` is where the coordinate starts, as a fraction of the
  /// face's length.
  SeedCurve(LineEnd of_kind, Face face, double origin);

  /// The coordinate runs from 0 to this, once around the face, and counts flux of both signs as positive.
  [[nodiscard]] double gross_flux() const { return starts_.empty() ? 0 : starts_.back(); }
  [[nodiscard]] bool has_coordinate() const { return gross_flux() > 0; }
  [[nodiscard]] double wrapped(double flux) const;
  [[nodiscard]] FacePoint point_at(double flux) const;
  [[nodiscard]] double flux_at(glm::dvec2 point) const;
  /// The distance from a point to the face, or several times that if the point is behind it.
  [[nodiscard]] double distance_in_front(glm::dvec2 point) const;

  LineEnd kind;
  /// The charge or body that it belongs to, as an index into SeedCurves::line_counts. None if it takes any
  /// number of lines.
  std::optional<std::size_t> owner;
  /// Whether its coordinate should have a say in the spacing of lines that end on another seed curve.
  bool sets_spacing = true;

 private:
  [[nodiscard]] std::size_t nearest_patch(glm::dvec2 point) const;

  Face face_;
  std::vector<double> starts_;  ///< The flux before each patch, and after the last.
  double origin_ = 0;
};

/// Every seed curve of a scene whose sources all lie in the view's plane.
class SeedCurves {
 public:
  /// The indices of those that every scene has. kTooWeak stands for all charges and bodies that get no line.
  static constexpr std::size_t kEdge = 0, kNulls = 1, kTooWeak = 2;

  /// `faces` are from faces_within(). `solved` must outlive this object.
  SeedCurves(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
             std::vector<Face> faces);

  [[nodiscard]] const SeedCurve& operator[](std::size_t index) const { return all_[index]; }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  /// The lines that should leave each charge or body, less those that should reach it.
  [[nodiscard]] const std::vector<double>& line_counts() const { return line_counts_; }

  /// How many of the line counts, the first ones, are those of charges.
  [[nodiscard]] std::size_t charge_count() const { return first_face_ - (kTooWeak + 1); }

  /// 1 if the lines run along E, and -1 if every sign is reversed.
  [[nodiscard]] double sense() const { return sense_; }
  /// Whether lines leave the seed curve at this place.
  [[nodiscard]] bool is_source_at(const Endpoint& endpoint) const;
  /// Follows the line away from a seed curve. It has no points if the field does not lead away.
  [[nodiscard]] Trace trace_from(const Endpoint& endpoint, const TraceOptions& options = {}) const;
  /// Where a trace ends.
  [[nodiscard]] Endpoint endpoint_of(const Trace& trace) const;
  /// The index among the field's points of the charge whose rim this is.
  [[nodiscard]] std::size_t source_of(std::size_t curve) const;
  [[nodiscard]] const LineTracer& tracer() const { return tracer_; }

 private:
  void add_charges(const SolvedWorld& solved, const LineRequest& request, double z);
  void add_bodies(const SolvedWorld& solved, const LineRequest& request, std::vector<Face> faces);

  LineTracer tracer_;
  double sense_;
  std::vector<SeedCurve> all_;
  std::vector<double> line_counts_;
  std::vector<std::size_t> curve_of_source_;
  std::size_t first_face_ = 0;
};

}  // namespace efield
