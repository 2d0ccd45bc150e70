#include "kernels/field/sliced_field.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/field/fast_method.hpp"
#include "platform/loop_journal.hpp"

namespace efield {

SlicedField::SlicedField(Sources sources, const PixelGrid& grid, double most_work)
    : grid_(grid), most_work_(most_work), pending_{{std::move(sources), 0, grid.height, 1}} {}

// Halves the next slice until it is cheap enough, in whichever way leaves less work. Halving the rows repeats
// the work for each source, and halving the sources repeats the work for each pixel.
SlicedField::Slice SlicedField::take_slice(const FieldEvaluator& evaluator) {
  const auto work = [&](const Slice& slice) { return evaluator.work(slice.sources, grid_of(slice)); };
  Slice slice = std::move(pending_.back());
  pending_.pop_back();
  if (slice.share == 1 && std::isfinite(most_work_))
    most_work_ = std::clamp(work(slice) / 25, most_work_, 5 * most_work_);
  while (std::isfinite(most_work_) && work(slice) > most_work_) {
    slice.share /= 2;
    Slice upper = slice, lower = slice, front = slice, back = slice;
    upper.rows = (slice.rows / 2 + kLeafSide - 1) / kLeafSide * kLeafSide;
    lower.top += upper.rows, lower.rows -= upper.rows;
    const auto half = std::ssize(slice.sources.points.blocks) / 2;
    front.sources.points.blocks.resize(half);
    back.sources.points.blocks.erase(back.sources.points.blocks.begin(),
                                     back.sources.points.blocks.begin() + half);
    back.sources.extended = nullptr;
    front.sources.on_device = back.sources.on_device = nullptr;

    const bool has_halves = upper.rows > 0 && lower.rows > 0;
    if (half == 0 && !has_halves) {
      slice.share *= 2;
      break;
    }
    const bool by_rows = has_halves && (half == 0 || work(upper) + work(lower) < work(front) + work(back));
    pending_.push_back(by_rows ? std::move(lower) : std::move(back));
    slice = by_rows ? std::move(upper) : std::move(front);
  }
  return slice;
}

bool SlicedField::step(FieldEvaluator& evaluator, const std::stop_token& stop) {
  const Slice slice = take_slice(evaluator);
  planes.resize(grid_.pixels() * FieldPlanes::kCount);
  done_ += slice.share;
  if (slice.share == 1) {
    report = evaluator.evaluate(slice.sources, grid_, {planes.data()}, stop);
    return true;
  }
  const std::size_t pixels = grid_of(slice).pixels();
  part_.resize(pixels * FieldPlanes::kCount);
  const KernelReport cost = evaluator.evaluate(slice.sources, grid_of(slice), {part_.data()}, stop);
  report.seconds += cost.seconds, report.pairs += cost.pairs, report.fast = report.fast || cost.fast;
  constexpr float kLargest = std::numeric_limits<float>::max();
  for (std::size_t plane = 0; plane < FieldPlanes::kCount; ++plane) {
    float* sum = &planes[plane * grid_.pixels() + static_cast<std::size_t>(slice.top) * grid_.width];
    for (std::size_t i = 0; i < pixels; ++i)
      sum[i] = std::clamp(sum[i] + part_[plane * pixels + i], -kLargest, kLargest);
  }
  return pending_.empty();
}

std::vector<float> field_planes(const Sources& sources, const PixelGrid& grid, FieldEvaluator& evaluator,
                                const Progress& progress) {
  const auto step = [&](SlicedField& field) { return field.step(evaluator, {}); };
  if (progress.journal != nullptr)
    return progress.journal
        ->repeat(SlicedField(sources, grid, slice_seconds() * first_guess_at_speed(evaluator)), step)
        .planes;
  SlicedField whole(sources, grid, HUGE_VAL);
  step(whole);
  return std::move(whole.planes);
}

}  // namespace efield
