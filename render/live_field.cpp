#include "render/live_field.hpp"

#include <algorithm>
#include <cmath>

namespace efield {
namespace {

constexpr double kFrameBudget = 0.02;
// Writing a pixel costs about as much as this many sources.
constexpr double kPixelOverhead = 8;

}  // namespace

const FieldTexture& LiveField::update(const SnapshotPtr& snapshot, const Viewport& viewport,
                                      FieldEvaluator& evaluator) {
  if (pairs_per_second_ == 0) pairs_per_second_ = evaluator.cuda_stream() != nullptr ? 2e11 : 4e9;
  if (snapshot != snapshot_ || viewport != viewport_) {
    snapshot_ = snapshot;
    viewport_ = viewport;
    const Region whole{0, 0, viewport.width, viewport.height};
    full_.cover(viewport, whole);
    full_rows_ = 0;
    full_cost_ = {};
    const int stride =
        static_cast<int>(std::ceil(std::sqrt(viewport.size().x * viewport.size().y / affordable_pixels())));
    if (stride > 1) {
      coarse_.cover(viewport, whole, stride);
      cost_ = compute(coarse_, evaluator, 0, coarse_.rows());
      return coarse_;
    }
  }
  if (refining()) {
    const double rows =
        std::clamp<double>(std::ceil(affordable_pixels() / viewport.width), 1, full_.rows() - full_rows_);
    FieldCost cost = compute(full_, evaluator, full_rows_, static_cast<int>(rows));
    full_rows_ += static_cast<int>(rows);
    cost.kernel.seconds += full_cost_.kernel.seconds;
    cost.kernel.pairs += full_cost_.kernel.pairs;
    full_cost_ = cost;
    if (!refining()) cost_ = full_cost_;
  }
  return refining() ? coarse_ : full_;
}

void LiveField::invalidate() {
  snapshot_.reset();
  pairs_per_second_ = 0;
}

double LiveField::affordable_pixels() const {
  return std::max(64.0, kFrameBudget * pairs_per_second_ /
                            (static_cast<double>(snapshot_->sources.field.points.size()) + kPixelOverhead));
}

FieldCost LiveField::compute(FieldTexture& texture, FieldEvaluator& evaluator, int first, int count) {
  const FieldCost cost = texture.compute(buffer_, evaluator, snapshot_->sources.field, first, count);
  const double work = cost.kernel.pairs + kPixelOverhead * texture.columns() * count;
  // A short call says more about latency than about speed.
  const double rate = work / std::max(cost.kernel.seconds, 1e-6);
  if (cost.kernel.seconds > 0.25 * kFrameBudget || rate > pairs_per_second_)
    pairs_per_second_ += 0.3 * (rate - pairs_per_second_);
  return cost;
}

}  // namespace efield
