#pragma once

#include <optional>
#include <tuple>

#include "figure/instrument_layer.hpp"
#include "figure/layers.hpp"
#include "figure/memo.hpp"

namespace efield {

/// All that a picture depends on.
struct FigureSpec {
  SnapshotPtr snapshot;
  Viewport viewport;
  Style style;
  Scales scales;
  std::string title;
  Display display;
  Instruments instruments;
  std::optional<ChargeId> selected;      ///< Its force is shown in parts.
  const Recording* recording = nullptr;  ///< For trails and the energy plot. Changes only with the snapshot.
  bool show_clock = true;

  bool operator==(const FigureSpec&) const = default;
};

/// The picture of a scene as it was saved, at any size.
FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator);

struct Drawing {
  DisplayList list;
  std::vector<Grip> grips;
};

/// Turns snapshots into display lists, and keeps the costly geometry for as long as it holds.
class Figure {
 public:
  explicit Figure(const Font& font) : font_(font) {}

  /// Valid until the next call.
  const Drawing& draw(const FigureSpec& spec, FieldEvaluator& evaluator);
  [[nodiscard]] const Drawing& last_drawing() const { return drawing_.value(); }

 private:
  Drawing compose(const FigureSpec& spec, FieldEvaluator& evaluator);

  const Font& font_;
  Memo<FigureSpec, Drawing> drawing_;
  Memo<std::tuple<SnapshotPtr, Viewport, std::optional<int>>, FieldLines> lines_;
  Memo<std::tuple<SnapshotPtr, Viewport, std::vector<double>>, std::vector<Contour>> contours_;
  Memo<std::tuple<SnapshotPtr, Viewport, double>, std::vector<FieldArrow>> arrows_;
};

}  // namespace efield
