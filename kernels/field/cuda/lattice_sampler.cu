#include <algorithm>

#include "kernels/field/cuda/lattice_sampler.hpp"
#include "kernels/shapes/closed_forms.hpp"

namespace efield::cuda {
namespace {

constexpr int kBlock = 128;

struct Job {
  const DeviceCharge* charges;
  int charge_count;
  ForceLaw law;
  double radius;
  const double* planes;  ///< Those of x, then y, then z.
  int columns, rows;
  double* potentials;
  int first, end;  ///< The nodes of this launch.
  const ExtendedSource* extended;
  int extended_count;
  FieldSample applied;  ///< At the origin.
  HalfSpace metal;

  [[nodiscard]] __device__ Double3 point_of(int node) const {
    return project_for_law(law, {planes[node % columns], planes[columns + node / columns % rows],
                                 planes[columns + rows + node / columns / rows]});
  }
};

template <class Law>
__global__ void sum_charges_at_nodes(const __grid_constant__ Job job) {
  const int node = job.first + blockIdx.x * kBlock + threadIdx.x;
  if (node >= job.end) return;
  const Double3 point = job.point_of(node);
  double sum = job.applied.potential - dot(job.applied.field, point);
  for (int i = 0; i < job.charge_count; ++i) {
    const PointSource source = job.charges[i].source;
    const Double3 offset = project_for_law(job.law, point - source.position);
    sum += source.strength * Law::anywhere(dot(offset, offset), job.radius * job.radius).potential;
  }
  job.potentials[node] = sum;
}

// A kernel of its own, since the closed forms take many registers.
__global__ void add_extended_at_nodes(const __grid_constant__ Job job) {
  const int node = job.first + blockIdx.x * kBlock + threadIdx.x;
  if (node >= job.end) return;
  const Double3 point = job.point_of(node);
  double sum = job.potentials[node];
  for (int i = 0; i < job.extended_count; ++i)
    sum += field_of(job.extended[i], point - job.extended[i].centre, job.radius).potential;
  job.potentials[node] = job.metal.contains(point) ? job.metal.potential : sum;
}

}  // namespace

std::vector<double> LatticeSampler::sample(ChargeSpan charges, const Sources& sources, const Lattice& lattice,
                                           const Stream& stream) {
  std::vector<double> planes, potentials(lattice.size());
  for (const std::vector<double>& axis : lattice.planes)
    planes.insert(planes.end(), axis.begin(), axis.end());
  Job job{charges.data(),
          static_cast<int>(charges.size()),
          sources.law,
          sources.radius,
          planes_.assign(planes, stream),
          static_cast<int>(lattice.planes[0].size()),
          static_cast<int>(lattice.planes[1].size()),
          potentials_.reserve(potentials.size())};
  if (sources.extended) job.applied = sources.extended->applied_at({}), job.metal = sources.extended->metal();
  job.extended_count = static_cast<int>(sources.extended_list().size());
  if (job.extended_count > 0) job.extended = extended_.assign(sources.extended_list(), stream);

  const int count = static_cast<int>(potentials.size());
  const double pairs = double_pair_cost() * (1.0 + job.charge_count + 32.0 * job.extended_count);
  const int per_launch =
      static_cast<int>(std::clamp<double>(pairs_per_launch() / pairs, kBlock, count + kBlock));
  for (; job.first < count; job.first = job.end) {
    job.end = std::min(count, job.first + per_launch);
    const int blocks = divide_up(job.end - job.first, kBlock);
    stream.launch(
        sources.law == ForceLaw::line ? sum_charges_at_nodes<LineLaw> : sum_charges_at_nodes<PointLaw>,
        blocks, kBlock, job);
    if (job.extended_count > 0) stream.launch(add_extended_at_nodes, blocks, kBlock, job);
  }
  stream.download(std::span(potentials), job.potentials);
  return potentials;
}

}  // namespace efield::cuda
