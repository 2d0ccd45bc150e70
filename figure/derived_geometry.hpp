// The parts of a picture whose cost grows with the number of charges. They are in world coordinates and
// self-contained, so the window can draw an earlier result while the next is computed.
#pragma once

#include <memory>
#include <stop_token>
#include <tuple>

#include "figure/figure_spec.hpp"
#include "figure/layers/layers.hpp"
#include "physics/boundary/faces/surface_charge.hpp"
#include "physics/measure/measurement.hpp"
#include "platform/loop_journal.hpp"
#include "platform/memo.hpp"

namespace efield {

/// Members for layers that the spec does not show are left empty.
struct DerivedGeometry {
  SnapshotPtr snapshot;
  std::shared_ptr<const FieldLines> lines;
  std::shared_ptr<const FieldLines> flux_lines;  ///< Those of D, which `lines` are made from.
  std::shared_ptr<const std::vector<Contour>> contours;
  double contour_step = 0;
  std::shared_ptr<const std::vector<FieldArrow>> arrows;
  std::shared_ptr<const std::vector<Face>> faces, bound_faces;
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
  GeometryPtr derive(const FigureSpec& spec, FieldEvaluator& evaluator, const std::stop_token& stop = {},
                     LoopJournal* journal = nullptr);

 private:
  template <class Value, class Detail>
  using Part = Memo<std::tuple<SnapshotPtr, Viewport, Detail>, std::shared_ptr<const Value>>;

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
