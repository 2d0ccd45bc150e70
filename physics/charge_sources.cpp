#include "physics/charge_sources.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "platform/parallel.hpp"

namespace efield {
namespace {

static_assert(SourceBlock::kCapacity == SharedVector<Charge>::kChunk);

ChargeTotals combined(const ChargeTotals& a, const ChargeTotals& b) {
  return {a.positive + b.positive,
          a.negative + b.negative,
          std::max(a.largest, b.largest),
          std::max(a.top_speed2, b.top_speed2),
          a.sources + b.sources,
          a.movers + b.movers,
          std::min(a.lowest_z, b.lowest_z),
          std::max(a.highest_z, b.highest_z)};
}

std::pair<std::shared_ptr<const SourceBlock>, ChargeTotals> block_of(const std::vector<Charge>& charges,
                                                                     const Constants& constants) {
  ChargeTotals totals;
  auto block = std::make_shared<SourceBlock>();
  for (auto* column : {&block->x, &block->y, &block->z, &block->strength}) column->reserve(charges.size());
  const double coupling = constants.coupling();
  for (const Charge& charge : charges) {
    const double q = charge.source_q();
    block->add({plain(constants.project_for_law(charge.position)), coupling * q});
    totals =
        combined(totals, {std::max(q, 0.0), std::min(q, 0.0), std::abs(q),
                          charge.fixed ? 0 : glm::dot(charge.velocity, charge.velocity), q != 0 ? 1U : 0U,
                          charge.fixed ? 0U : 1U, q != 0 ? charge.position.z : HUGE_VAL,
                          q != 0 ? charge.position.z : -HUGE_VAL});
  }
  return {block, totals};
}

/// Replaces each group of coincident sources by one, credited to the largest member with the total's sign.
void merge_coincident(std::vector<IndexedSource>& list) {
  const auto place = [](const IndexedSource& entry) {
    const Double3 at = entry.source.position;
    return std::tuple(at.x, at.y, at.z);
  };
  std::ranges::stable_sort(list, {}, place);
  for (auto first = list.begin(); first != list.end();) {
    const std::span group(first, std::find_if(first, list.end(), [&](const IndexedSource& entry) {
                            return place(entry) != place(*first);
                          }));
    double net = 0;
    double gross = 0;
    for (const IndexedSource& entry : group)
      net += entry.source.strength, gross += std::abs(entry.source.strength);
    IndexedSource& leader = *std::ranges::max_element(group, {}, [&](const IndexedSource& entry) {
      return entry.source.strength * std::copysign(1.0, net);
    });
    for (IndexedSource& entry : group) entry.source.strength = 0;
    constexpr double kRounding = 1e-15;
    if (std::abs(net) > kRounding * gross) leader.source.strength = net;
    first += std::ssize(group);
  }
  std::erase_if(list, [](const IndexedSource& entry) { return entry.source.strength == 0; });
  std::ranges::sort(list, {}, &IndexedSource::charge);
}

}  // namespace

ChargeSources::ChargeSources(const World& world, const ChargeSources& earlier)
    : sources{.radius = world.constants.radius, .law = world.constants.law},
      charges_(world.charges),
      constants_(world.constants),
      block_totals_(charges_.chunk_count()) {
  const bool same_constants =
      earlier.constants_.law == constants_.law && earlier.constants_.coupling() == constants_.coupling();
  auto& blocks = sources.points.blocks;
  blocks.resize(charges_.chunk_count());
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (same_constants && charges_.shares_chunk(earlier.charges_, i)) {
      blocks[i] = earlier.sources.points.blocks[i];
      block_totals_[i] = earlier.block_totals_[i];
    } else {
      changed.push_back(i);
    }
  }
  const auto convert = [&](std::size_t j) {
    const std::size_t i = changed[j];
    std::tie(blocks[i], block_totals_[i]) = block_of(charges_.chunk(i), constants_);
  };
  parallel_for(changed.size(), convert,
               {.threaded = changed.size() * SourceBlock::kCapacity > kLargestSmallScene});
  totals = std::accumulate(block_totals_.begin(), block_totals_.end(), ChargeTotals{}, combined);
}

std::vector<IndexedSource> ChargeSources::merged() const {
  std::vector<IndexedSource> list;
  for (std::size_t i = 0; i < block_totals_.size(); ++i) {
    const SourceBlock& block = *sources.points.blocks[i];
    for (std::size_t j = 0; block_totals_[i].sources > 0 && j < block.size(); ++j) {
      if (block.strength[j] != 0) list.push_back({block[j], i * SourceBlock::kCapacity + j});
    }
  }
  merge_coincident(list);
  return list;
}

}  // namespace efield
