#pragma once

#include "physics/snapshot.hpp"
#include "render/field_texture.hpp"

namespace efield {

/// The window's field. Where every pixel would take longer than a frame, it shows a coarse field at once
/// and works out the full one over the following frames.
class LiveField {
 public:
  /// Computes what is out of date, for about a frame's time at most.
  const FieldTexture& update(const SnapshotPtr& snapshot, const Viewport& viewport,
                             FieldEvaluator& evaluator);

  /// Makes the next update() start afresh, as for another evaluator.
  void invalidate();

  [[nodiscard]] bool refining() const { return snapshot_ != nullptr && full_rows_ < full_.rows(); }
  [[nodiscard]] int stride() const { return refining() ? coarse_.stride() : 1; }
  /// Of the picture now shown.
  [[nodiscard]] const FieldCost& cost() const { return cost_; }

 private:
  FieldCost compute(FieldTexture& texture, FieldEvaluator& evaluator, int first, int count);
  [[nodiscard]] double affordable_pixels() const;

  PixelBuffer buffer_;
  FieldTexture coarse_, full_;
  SnapshotPtr snapshot_;
  Viewport viewport_;
  int full_rows_ = 0;
  double pairs_per_second_ = 0;
  FieldCost cost_, full_cost_;
};

}  // namespace efield
