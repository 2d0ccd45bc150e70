// All that a picture shows and that takes work in proportion to the number of charges. It is in the world's
// coordinates and refers to nothing outside itself, so the window can draw an earlier one while the next is
// made.
#pragma once

#include <memory>
#include <stop_token>
#include <tuple>

#include "figure/figure_spec.hpp"
#include "figure/layers/layers.hpp"
#include "physics/boundary/surface_charge.hpp"
#include "physics/measure/measurement.hpp"
#include "platform/memo.hpp"

namespace efield {

/// What the spec does not show is left empty.
struct DerivedGeometry {
  SnapshotPtr snapshot;
  std::shared_ptr<const FieldLines> lines;
  std::shared_ptr<const std::vector<Contour>> contours;
  double contour_step = 0;
  std::shared_ptr<const std::vector<FieldArrow>> arrows;
  std::shared_ptr<const std::vector<Face>> faces;
  std::vector<Force> forces;
  std::vector<Measurement> measurements;  ///< One for each instrument.
  bool large_scene_overlaps = false;      ///< What the snapshot of a large scene leaves open.
};
using GeometryPtr = std::shared_ptr<const DerivedGeometry>;

/// Makes surveys, and keeps their parts for as long as they hold.
class GeometryCache {
 public:
  GeometryPtr derive(const FigureSpec& spec, FieldEvaluator& evaluator, const std::stop_token& stop = {});

 private:
  template <class Value, class Detail>
  using Part = Memo<std::tuple<SnapshotPtr, Viewport, Detail>, std::shared_ptr<const Value>>;

  Part<FieldLines, std::optional<int>> lines_;
  Part<std::vector<Contour>, std::vector<double>> contours_;
  Part<std::vector<FieldArrow>, double> arrows_;
  Memo<SnapshotPtr, Measurement> energy_;
  Memo<std::pair<SnapshotPtr, double>, std::shared_ptr<const std::vector<Face>>> faces_;
  Memo<SnapshotPtr, bool> overlap_;
  ChargesInView in_view_;
};

}  // namespace efield
