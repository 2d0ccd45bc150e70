// The parts of a picture whose cost grows with the number of charges. They are in world coordinates and
// self-contained, so the window can draw an earlier result while the next is computed.
#pragma once

#include <memory>
#include <stop_token>
#include <tuple>

#include "figure/figure_spec.hpp"
#include "figure/layers/layers.hpp"
#include "figure/space/space_geometry.hpp"
#include "physics/boundary/faces/surface_charge.hpp"
#include "physics/measure/measurement.hpp"
#include "platform/loop_journal.hpp"
#include "platform/memo.hpp"

namespace efield {

/// How far a landscape rises above the slice, in heights of the view.
inline constexpr double kReliefHeight = 0.3;

/// Members for layers that the spec does not show are left empty.
struct DerivedGeometry {
  SnapshotPtr snapshot;
  View view;
  /// Lines and contours in the slice are in its axes.
  std::shared_ptr<const FieldLines> lines;
  std::shared_ptr<const FieldLines> flux_lines;  ///< Those of D, which `lines` are made from.
  std::shared_ptr<const std::vector<Contour>> contours;
  double contour_step = 0;
  Sources contour_sources;  ///< In the slice's axes.
  std::shared_ptr<const std::vector<FieldArrow>> arrows;
  std::shared_ptr<const std::vector<Face>> faces, bound_faces;
  SpaceGeometry space;
  std::shared_ptr<const Relief> relief;
  std::vector<Force> forces;
  std::vector<BodyArrow> body_forces;
  std::vector<Measurement> measurements;  ///< One for each instrument.
  /// Whether charges overlap in a large scene, whose snapshot does not check.
  bool large_scene_overlaps = false;
};
using GeometryPtr = std::shared_ptr<const DerivedGeometry>;

/// Computes DerivedGeometry, and caches each part until its inputs change.
class GeometryCache {
 public:
  /// To go in slices, call it within `journal`'s run_slice().
  GeometryPtr derive(const FigureSpec& whole, FieldEvaluator& evaluator, const std::stop_token& stop = {},
                     LoopJournal* journal = nullptr);

 private:
  template <class Value, class Detail>
  using Part = Memo<std::tuple<SnapshotPtr, Viewport, Detail>, std::shared_ptr<const Value>>;

  void derive_lines(const FigureSpec& spec, const Progress& progress, DerivedGeometry& geometry);
  void derive_forces(const FigureSpec& spec, DerivedGeometry& geometry);
  void derive_measurements(const FigureSpec& spec, FieldEvaluator& evaluator, const std::stop_token& stop,
                           DerivedGeometry& geometry);
  const std::shared_ptr<const std::vector<Face>>& faces(const FigureSpec& spec);
  const Sources& sources_in_slice(const FigureSpec& spec);

  SpaceGeometryCache space_;
  Memo<std::pair<SnapshotPtr, Orientation>, Sources> sources_;
  Part<Relief, glm::dvec2> relief_;
  Part<FieldLines, std::pair<std::optional<int>, FieldQuantity>> tilted_lines_;
  Part<FieldLines, std::optional<int>> flux_lines_;
  Memo<std::pair<std::shared_ptr<const FieldLines>, FieldQuantity>, std::shared_ptr<const FieldLines>> lines_;
  Part<std::vector<Contour>, std::vector<double>> contours_;
  Part<std::vector<FieldArrow>, std::pair<double, FieldQuantity>> arrows_;
  Memo<SnapshotPtr, Measurement> energy_;
  Memo<std::pair<SnapshotPtr, ViewRegion>, std::shared_ptr<const std::vector<Face>>> faces_, bound_faces_;
  Memo<SnapshotPtr, std::vector<BodyArrow>> body_forces_;
  Memo<SnapshotPtr, bool> overlap_;
  ChargesInView in_view_;
};

}  // namespace efield
