#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <numeric>

#include "kernels/cuda/charge_kernels.hpp"

namespace efield::cuda {
namespace {

constexpr int kBlock = 256;

struct Conversion {
  PixelFrame frame;
  const DeviceCharge* charges;
  int count;
  SourceStatistics* partials;
  double largest;
  GridSource* converted;
};

__global__ void gather_statistics(const Conversion job) {
  SourceStatistics statistics;
  for (int i = blockIdx.x * kBlock + threadIdx.x; i < job.count; i += gridDim.x * kBlock)
    job.frame.count(job.charges[i].source, statistics);
  using Reduce = cub::BlockReduce<SourceStatistics, kBlock>;
  __shared__ Reduce::TempStorage storage;
  statistics = Reduce(storage).Reduce(
      statistics, [](const SourceStatistics& a, const SourceStatistics& b) { return a + b; });
  if (threadIdx.x == 0) job.partials[blockIdx.x] = statistics;
}

__global__ void convert_charges(const Conversion job) {
  const int i = blockIdx.x * kBlock + threadIdx.x;
  if (i < job.count) job.converted[i] = job.frame.convert(job.charges[i].source, job.largest);
}

struct Sampling {
  const DeviceCharge* charges;
  int count;
  ForceLaw law;
  double radius2;
  const Double3* points;
  int first_charge;
  FieldSample* samples;
};

// Each thread block sums all charges at one point.
template <class Law>
__global__ void sample_points(const Sampling job) {
  const int own = job.points == nullptr ? job.first_charge + static_cast<int>(blockIdx.x) : -1;
  const Double3 point = own >= 0 ? job.charges[own].source.position : job.points[blockIdx.x];
  FieldSample sum;
  for (int i = threadIdx.x; i < job.count; i += kBlock) {
    if (i == own) continue;
    const PointSource source = job.charges[i].source;
    const Double3 offset = project_for_law(job.law, point - source.position);
    const UnitField<double> unit = Law::anywhere(dot(offset, offset), job.radius2);
    sum.potential += source.strength * unit.potential;
    sum.field = sum.field + source.strength * unit.field * offset;
  }
  using Reduce = cub::BlockReduce<FieldSample, kBlock>;
  __shared__ typename Reduce::TempStorage storage;
  sum = Reduce(storage).Reduce(sum, [](const FieldSample& a, const FieldSample& b) { return a + b; });
  if (threadIdx.x == 0) job.samples[blockIdx.x] = sum;
}

}  // namespace

FieldPass PixelConverter::convert(ChargeSpan charges, const PixelFrame& frame, float* planes,
                                  const Stream& stream) {
  constexpr int kMostPartials = 512;
  const int count = static_cast<int>(charges.size());
  const int blocks = divide_up(count, kBlock);
  Conversion job{frame, charges.data(),           count, partials_.reserve(kMostPartials),
                 0,     converted_.reserve(count)};
  std::vector<SourceStatistics> partials(std::min(blocks, kMostPartials));
  stream.launch(gather_statistics, static_cast<unsigned>(partials.size()), kBlock, job);
  stream.download(std::span(partials), job.partials);
  const SourceStatistics statistics =
      std::accumulate(partials.begin(), partials.end(), frame.extended_statistics());
  job.largest = statistics.largest;
  stream.launch(convert_charges, blocks, kBlock, job);
  return frame.pass(statistics, job.converted, count, planes);
}

std::vector<FieldSample> PointSampler::sample(ChargeSpan charges, const Sources& rules, const Double3* points,
                                              std::size_t first, std::size_t count, const Stream& stream) {
  std::vector<FieldSample> samples(count);
  samples_.reserve(count);
  if (points != nullptr) points_.assign({points, count}, stream);
  const auto per_launch = static_cast<std::size_t>(
      std::max(1.0, pairs_per_launch() / double_pair_cost() / static_cast<double>(charges.size() + 1)));
  for (std::size_t done = 0; done < count; done += per_launch) {
    stream.launch(rules.law == ForceLaw::line ? sample_points<LineLaw> : sample_points<PointLaw>,
                  static_cast<unsigned>(std::min(per_launch, count - done)), kBlock,
                  {charges.data(), static_cast<int>(charges.size()), rules.law, rules.radius * rules.radius,
                   points != nullptr ? points_.get() + done : nullptr, static_cast<int>(first + done),
                   samples_.get() + done});
  }
  stream.download(std::span(samples), samples_.get());
  return samples;
}

}  // namespace efield::cuda
