#pragma once

#include <vector>

#include "figure/draw/display_list.hpp"
#include "physics/snapshot.hpp"

namespace efield {

/// The radius of a full-size marker, in style units.
inline constexpr double kFullMarkerRadius = 15;

struct DrawnCharge {
  std::uint32_t index;
  Point at;
  double strength;
};

/// Decides which charges get a marker, and how large. Markers shrink as their number grows, and only a sample
/// is drawn where they would hide the field. While the view is unchanged, an update visits only the blocks of
/// charges that have changed.
class ChargesInView {
 public:
  void update(const SnapshotPtr& snapshot, const Viewport& viewport, double scale,
              const Concealment& concealed = {});

  [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }
  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const MarkerFrame& frame() const { return frame_; }
  [[nodiscard]] const MarkerSizes& sizes() const { return sizes_; }
  /// The number of charges in the picture, whether drawn or not.
  [[nodiscard]] std::size_t count() const { return count_; }
  /// One charge in this many is drawn.
  [[nodiscard]] std::uint32_t thinning() const { return thinning_; }
  [[nodiscard]] std::size_t drawn_count() const;

  /// In pixels. In the 3D view, atoms and large charges have their true size.
  [[nodiscard]] double radius(const Charge& charge) const;

  [[nodiscard]] bool is_hidden(const Charge& charge) const {
    return concealed_.hidden.has(Thing::charge(charge.id));
  }
  [[nodiscard]] bool is_masked(const Charge& charge) const {
    return concealed_.masked.has(Thing::charge(charge.id));
  }
  /// Whether it gets the usual marker or ball.
  [[nodiscard]] bool is_plain(const Charge& charge) const {
    return !charge.pivot && !is_hidden(charge) && !is_masked(charge);
  }

  /// Visits the drawn charges in the scene's order, including those just outside the picture. Hidden ones are
  /// skipped.
  template <class Visit>
  void for_each_drawn(const Visit& visit) const {
    for (const Block& block : blocks_) {
      for (const DrawnCharge& drawn : block.drawn) {
        if (!hides_any_ || !is_hidden(snapshot_->world.charges[drawn.index])) visit(drawn);
      }
    }
  }

 private:
  struct Block {
    std::shared_ptr<const SourceBlock> charges;
    std::size_t count = 0;
    std::uint32_t thinning = 0;  ///< The thinning for which `drawn` was built.
    std::vector<DrawnCharge> drawn;
  };
  void count_in_view(std::size_t index);
  void list_drawn(std::size_t index);

  SnapshotPtr snapshot_;
  Viewport viewport_;
  MarkerFrame frame_;
  MarkerSizes sizes_;
  std::vector<Block> blocks_;
  Concealment concealed_;
  bool hides_any_ = false;
  double scale_ = 1;
  std::size_t count_ = 0;
  std::uint32_t thinning_ = 1;
};

}  // namespace efield
