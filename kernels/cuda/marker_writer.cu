#include "kernels/cuda/marker_writer.hpp"

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_select.cuh>

namespace efield::cuda {
namespace {

constexpr unsigned kBlock = 256;

struct MarkerJob {
  MarkerRule rule;
  const DeviceCharge* charges;
  unsigned *count, *chosen;
  PackedMarker* markers;
  unsigned capacity;

  /// Whether the charge is drawn.
  __device__ bool operator()(unsigned index) const {
    if (index % rule.thinning != sample_phase(index, rule.thinning)) return false;
    const Double3 at = charges[index].source.position;
    return rule.frame.holds(at, rule.frame.margin);
  }
};

__global__ void write_markers(const MarkerJob job) {
  const unsigned i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= job.capacity) return;
  PackedMarker marker{};
  if (i < *job.count) {
    const DeviceCharge charge = job.charges[job.chosen[i]];
    const Double3 at = charge.source.position;
    marker = job.rule.style.marker(job.rule.frame.column(at), job.rule.frame.row(at), charge.source.strength,
                                   charge.sign);
  }
  job.markers[i] = marker;
}

}  // namespace

void MarkerWriter::write(const DeviceCharges& charges, const MarkerRule& rule,
                         std::span<PackedMarker> markers) {
  const ChargeSpan all = charges.span();
  unsigned* memory = chosen_.reserve(all.size() + 1);
  const MarkerJob job{rule,       all.data(),     memory,
                      memory + 1, markers.data(), static_cast<unsigned>(markers.size())};
  run_with_scratch(scratch_, "choosing the markers", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, thrust::counting_iterator<unsigned>(0), job.chosen,
                                 job.count, static_cast<int>(all.size()), job, stream_.get());
  });
  stream_.launch(write_markers, divide_up(job.capacity, kBlock), kBlock, job);
  stream_.wait();
}

}  // namespace efield::cuda
