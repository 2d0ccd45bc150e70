// Walks the quadtree depth first. Each box passes its children the list of sources that are too near to
// interpolate, so the work adapts to any distribution of charges. A list is freed once the children are done.
#include "kernels/field/cpu/field_tree.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>
#include <vector>

#include "kernels/field/cpu/box_sums.hpp"
#include "kernels/field/cpu/extended_boxes.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

/// A box with this side is one thread's task. Its rows are long enough to be written to memory efficiently.
constexpr int kTileSide = RowSums::kWidth;

/// What a box passes on to its children.
struct BoxState {
  Box box;
  NodeSums nodes;
  SourceList near;
  ExtendedList near_extended;
};

/// A counting sort, so that the sources in one list are near each other in memory too.
std::vector<GridSource> sorted_by_tile(const FieldPass& pass) {
  const int across = pass.width / kTileSide + 1, down = pass.height / kTileSide + 1;
  const auto tile_of = [&](const GridSource& source) {
    const auto along = [](float pixel, int tiles) {
      return static_cast<int>(std::clamp(pixel / kTileSide, 0.0F, static_cast<float>(tiles - 1)));
    };
    return along(source.row, down) * across + along(source.column, across);
  };
  const std::span sources(pass.sources, pass.count);
  std::vector<int> next(static_cast<std::size_t>(across) * down);
  for (const GridSource& source : sources) ++next[tile_of(source)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  std::vector<GridSource> sorted(sources.size());
  for (const GridSource& source : sources) sorted[next[tile_of(source)]++] = source;
  return sorted;
}

void add_rows(const RowSums* rows, std::array<RowSums, kTileSide>& tile) {
  for (int row = 0; row < kTileSide; ++row) {
    for (const auto plane : {&RowSums::potential, &RowSums::x, &RowSums::y})
      std::ranges::transform(tile[row].*plane, rows[row].*plane, (tile[row].*plane).begin(), std::plus());
  }
}

class TreeWalk {
 public:
  TreeWalk(const FieldPass& pass, const ExtendedPass& extended, PixelSums* others,
           const std::stop_token& stop)
      : pass_(pass),
        extended_(extended),
        others_(others),
        stop_(stop),
        reach_(static_cast<float>(far_reach(pass.count))) {}

  double run() {
    const auto above = std::make_shared<SharedBox>();
    above->buffer.resize(pass_.count);
    std::iota(above->buffer.begin(), above->buffer.end(), 0);
    // The root is treated as the first child of a dummy parent, whose near list holds every source.
    const int side = std::max(kTileSide, kLeafSide << root_level(pass_.width, pass_.height));
    above->state = {{0, 0, 2 * side}, {}, above->buffer, all_of(extended_)};
    run_tasks([&] { descend(above, 0); });
    return static_cast<double>(pairs_.load());
  }

 private:
  using IndexBuffer = std::vector<std::uint32_t>;
  /// A box and the storage of its near list. The child tasks share ownership, so the parent need not wait.
  struct SharedBox {
    BoxState state;
    IndexBuffer buffer;
  };

  [[nodiscard]] bool is_in_grid(const Box& box) const {
    return box.left < pass_.width && box.top < pass_.height;
  }

  static Box quarter_of(const Box& box, int quarter) {
    const int side = box.side / 2;
    return {box.left + quarter % 2 * side, box.top + quarter / 2 * side, side};
  }

  /// Sums the parent's sources that are far from this quarter, and lists the others in `buffer`.
  void enter(const BoxState& parent, int quarter, IndexBuffer& buffer, BoxState& state,
             std::size_t& pairs) const {
    state.box = quarter_of(parent.box, quarter);
    const auto side = static_cast<float>(state.box.side);
    // A source is far only if its whole ball is clear of the box.
    const float far2 = std::max(reach_ * reach_ * side * side, pass_.radius2);
    const std::size_t count = parent.near.size();
    if (buffer.size() < count) buffer.resize(count);
    // Near sources fill `buffer` from the front and far sources from the back, without a branch.
    std::size_t near = 0, far = count;
    for (const std::uint32_t index : parent.near) {
      const auto is_far = static_cast<std::size_t>(
          gap2(state.box.view(pass_.sources[index]), 0.5F * side, 0.5F * side) >= far2);
      buffer[near] = buffer[far - 1] = index;
      near += 1 - is_far;
      far -= is_far;
    }
    state.near = SourceList(buffer).first(near);
    interpolate_child(parent.nodes, quarter % 2, quarter / 2, state.nodes);
    add_far_sources(pass_, state.box, SourceList(buffer).subspan(near, count - near), state.nodes);
    if (!parent.near_extended.empty())
      state.near_extended =
          add_far_extended(extended_, pass_.units, state.box, parent.near_extended, state.nodes);
    pairs += (count - near + parent.near_extended.size() - state.near_extended.size()) * kNodesAcross *
             kNodesAcross;
  }

  void descend(const std::shared_ptr<const SharedBox>& parent, int quarter) {
    if (!is_in_grid(quarter_of(parent->state.box, quarter)) || stop_.stop_requested()) return;
    const auto shared = std::make_shared<SharedBox>();
    BoxState& state = shared->state;
    std::size_t pairs = 0;
    enter(parent->state, quarter, shared->buffer, state, pairs);
    if (state.box.side == kTileSide) {
      std::array<RowSums, kTileSide> tile;
      fill_tile(state, tile.data(), pairs);
      if (others_ != nullptr) add_rows(others_->rows_at(state.box.left, state.box.top), tile);
      store_rows(pass_, state.box.left, state.box.top, tile.data(), kTileSide);
    } else {
      for (int child = 0; child < 4; ++child) spawn_task([this, shared, child] { descend(shared, child); });
    }
    pairs_ += pairs;
  }

  void fill_tile(const BoxState& parent, RowSums* tile, std::size_t& pairs) const {
    IndexBuffer buffer;
    for (int quarter = 0; quarter < 4; ++quarter) {
      if (!is_in_grid(quarter_of(parent.box, quarter))) continue;
      BoxState state;
      enter(parent, quarter, buffer, state, pairs);
      if (state.box.side > kLeafSide) {
        fill_tile(state, tile, pairs);
        continue;
      }
      RowSums* rows = tile + state.box.top % kTileSide;
      const int column = state.box.left % kTileSide;
      finish_leaf(pass_, state.box, state.nodes, state.near, rows, column);
      add_near_extended(extended_, pass_.units, state.box, state.near_extended, rows, column);
      pairs += (state.near.size() + state.near_extended.size()) * kLeafSide * kLeafSide;
    }
  }

  const FieldPass& pass_;
  const ExtendedPass& extended_;
  PixelSums* others_;
  const std::stop_token& stop_;
  float reach_;
  std::atomic<std::size_t> pairs_ = 0;
};

}  // namespace

double sum_by_tree(FieldPass pass, const ExtendedPass& extended, PixelSums* others,
                   const std::stop_token& stop) {
  const std::vector<GridSource> sorted = sorted_by_tile(pass);
  pass.sources = sorted.data();
  return TreeWalk(pass, extended, others, stop).run();
}

}  // namespace efield
