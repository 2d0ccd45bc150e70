#pragma once

#include <vector>

#include "figure/draw/display_list.hpp"
#include "physics/snapshot.hpp"

namespace efield {

/// The radius of a marker that has all the room it wants, in style units.
inline constexpr double kFullMarkerRadius = 15;

struct DrawnCharge {
  std::uint32_t index;
  Point at;
  double strength;
};

/// Which charges get a marker, and how large: smaller in a large scene, and only a sample where markers would
/// hide the field. While the view holds, an update looks only at the blocks of charges that have changed.
class ChargesInView {
 public:
  void update(const SnapshotPtr& snapshot, const Viewport& viewport, double scale);

  [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }
  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const MarkerFrame& frame() const { return frame_; }
  [[nodiscard]] const MarkerSizes& sizes() const { return sizes_; }
  /// In the picture, drawn or not.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// One charge in this many is drawn.
  [[nodiscard]] std::uint32_t thinning() const { return thinning_; }
  [[nodiscard]] std::size_t drawn_count() const;

  [[nodiscard]] double radius(const Charge& charge) const {
    return sizes_.radius(snapshot_->world.constants.coupling() * charge.source_q());
  }

  /// In the scene's order, with those just outside the picture.
  template <class Visit>
  void for_each_drawn(const Visit& visit) const {
    for (const Block& block : blocks_) {
      for (const DrawnCharge& drawn : block.drawn) visit(drawn);
    }
  }

 private:
  struct Block {
    std::shared_ptr<const SourceBlock> charges;
    std::size_t count = 0;
    std::uint32_t thinning = 0;  ///< That `drawn` was made for.
    std::vector<DrawnCharge> drawn;
  };
  void list_drawn(std::size_t index);

  SnapshotPtr snapshot_;
  Viewport viewport_;
  MarkerFrame frame_;
  MarkerSizes sizes_;
  std::vector<Block> blocks_;
  std::size_t count_ = 0;
  std::uint32_t thinning_ = 1;
};

}  // namespace efield
