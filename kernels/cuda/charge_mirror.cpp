#include "kernels/cuda/charge_mirror.hpp"

namespace efield::cuda {

ChargeSpan ChargeMirror::update(const PointSources& points, const Stream& stream) {
  PointSources known = std::exchange(mirrored_, {});
  if (points.size() > array_.capacity()) known = {};
  DeviceCharge* device = array_.reserve(points.size());

  // Consecutive changed blocks are uploaded in one copy, limited to a size that stays in the CPU's cache.
  constexpr std::size_t kLongestRun = 32 * SourceBlock::kCapacity;
  std::vector<DeviceCharge> run;
  std::size_t end = 0;
  const auto send = [&] {
    stream.upload<DeviceCharge>(device + end - run.size(), run);
    run.clear();
  };
  for (std::size_t i = 0; i < points.blocks.size(); ++i) {
    const SourceBlock& block = *points.blocks[i];
    const bool unchanged = i < known.blocks.size() && known.blocks[i] == points.blocks[i];
    if (unchanged || run.size() >= kLongestRun) send();
    for (std::size_t j = 0; !unchanged && j < block.size(); ++j) run.push_back({block[j]});
    end += block.size();
  }
  send();
  mirrored_ = points;
  return {device, points.size()};
}

}  // namespace efield::cuda
