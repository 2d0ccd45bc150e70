#pragma once

#include <stop_token>
#include <vector>

#include "kernels/field/field_evaluator.hpp"
#include "platform/progress.hpp"

namespace efield {

/// Evaluates a grid in slices of limited cost, for a thread that must not be held for long. A slice is some
/// of the rows for some of the sources, since fields add.
class SlicedField {
 public:
  /// `most_work` is in the units of FieldEvaluator::work(). If it is infinite, there is one slice. Slices of
  /// a very costly field are up to five times as large, since each has an overhead.
  SlicedField(Sources sources, const PixelGrid& grid, double most_work);

  /// Adds the next slice, and returns whether it was the last.
  bool step(FieldEvaluator& evaluator, const std::stop_token& stop);
  /// The share that is done, from 0 to 1.
  [[nodiscard]] double progress() const { return done_; }

  std::vector<float> planes;  ///< As FieldPlanes describes them.
  KernelReport report;

 private:
  struct Slice {
    Sources sources;
    int top, rows;
    double share;
  };

  Slice take_slice(const FieldEvaluator& evaluator);
  [[nodiscard]] PixelGrid grid_of(const Slice& slice) const {
    return grid_.part(0, slice.top, grid_.width, slice.rows);
  }

  PixelGrid grid_;
  double most_work_;
  std::vector<Slice> pending_;
  std::vector<float> part_;
  double done_ = 0;
};

/// The planes of a grid. With a journal in `progress`, they are evaluated in slices.
std::vector<float> field_planes(const Sources& sources, const PixelGrid& grid, FieldEvaluator& evaluator,
                                const Progress& progress);

}  // namespace efield
