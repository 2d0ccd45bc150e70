#include "figure/layers/charges_in_view.hpp"

#include <algorithm>
#include <cmath>

#include "platform/parallel.hpp"

namespace efield {

void ChargesInView::update(const SnapshotPtr& snapshot, const Viewport& viewport, double scale,
                           const Concealment& concealed) {
  concealed_ = concealed, hides_any_ = concealed.hidden.has_any(Thing::Kind::charge);
  const Axes axes = viewport.view.axes();
  const MarkerFrame frame{plain(viewport.view.centre),
                          plain(axes.right / viewport.pixel_size()),
                          plain(axes.up / viewport.pixel_size()),
                          viewport.size().x,
                          viewport.size().y,
                          2 * kFullMarkerRadius * scale};
  scale_ = scale;
  const bool same_view = std::exchange(frame_, frame) == frame;
  viewport_ = viewport;
  snapshot_ = snapshot;
  const auto& sources = snapshot->charges.sources.points.blocks;
  blocks_.resize(sources.size());
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (!same_view || blocks_[i].charges != sources[i]) changed.push_back(i);
  }
  const LoopOptions threads{.threaded = changed.size() * SourceBlock::kCapacity > 16 * kLargestSmallScene};
  parallel_for(changed.size(), [&](std::size_t i) { count_in_view(changed[i]); }, threads);
  count_ = 0;
  for (const Block& block : blocks_) count_ += block.count;

  const double pixels = frame.width * frame.height;
  constexpr double kMarkersInAnyPicture = 65'536;
  static_assert(kMaxCharges <= kMarkersInAnyPicture * kSampleRun);
  const double most_markers = std::max(kMarkersInAnyPicture, pixels / 32);
  for (thinning_ = 1; static_cast<double>(count_) > most_markers * thinning_;) thinning_ *= 2;
  const auto list_if_changed = [&](std::size_t i) {
    if (std::exchange(blocks_[i].thinning, thinning_) != thinning_) list_drawn(i);
  };
  parallel_for(blocks_.size(), list_if_changed, threads);
  // Markers together cover a small, fixed share of the picture.
  const double room = 0.08 * std::sqrt(pixels / static_cast<double>(count_ + 1));
  sizes_ = {std::max(0.9, std::min(room, kFullMarkerRadius * scale)),
            snapshot->world.constants.coupling() * snapshot->charges.totals.largest};
}

void ChargesInView::count_in_view(std::size_t index) {
  Block& block = blocks_[index];
  block.charges = snapshot_->charges.sources.points.blocks[index];
  block.thinning = 0;
  // Counting in a double lets the loop vectorise without any particular instruction set.
  double count = 0;
  const MarkerFrame frame = frame_;
  const double *x = block.charges->x.data(), *y = block.charges->y.data(), *z = block.charges->z.data();
  const std::size_t size = block.charges->size();
#pragma omp simd reduction(+ : count)
  for (std::size_t j = 0; j < size; ++j) count += frame.holds({x[j], y[j], z[j]}, 0) ? 1.0 : 0.0;
  block.count = static_cast<std::size_t>(count);
}

void ChargesInView::list_drawn(std::size_t index) {
  Block& block = blocks_[index];
  const SourceBlock& charges = *block.charges;
  block.drawn.clear();
  const auto first = static_cast<std::uint32_t>(index * SourceBlock::kCapacity);
  const auto size = static_cast<std::uint32_t>(charges.size());
  const MarkerFrame frame = frame_;
  for (std::uint32_t run = 0; run < size; run += kSampleRun) {
    for (std::uint32_t j = run + sample_phase(first + run, thinning_); j < std::min(size, run + kSampleRun);
         j += thinning_) {
      const Double3 at = charges[j].position;
      if (frame.holds(at, frame.margin))
        block.drawn.push_back({first + j, {frame.column(at), frame.row(at)}, charges.strength[j]});
    }
  }
}

std::size_t ChargesInView::drawn_count() const {
  std::size_t count = 0;
  for (const Block& block : blocks_) count += block.drawn.size();
  return count;
}

double ChargesInView::radius(const Charge& charge) const {
  if (charge.pivot) return 0.6 * sizes_.full_radius;
  if (is_masked(charge)) return sizes_.full_radius;
  const Constants& constants = snapshot_->world.constants;
  const double marker = sizes_.radius(constants.coupling() * charge.source_q());
  if (viewport_.view.camera.mode != ViewMode::space || charge.test) return marker;
  const double own =
      (charge.atom_radius > 0 ? charge.atom_radius : constants.radius) / viewport_.pixel_size();
  return std::clamp(own, marker,
                    std::max(marker, (charge.atom_radius > 0 ? 40 : 3) * kFullMarkerRadius * scale_));
}

}  // namespace efield
