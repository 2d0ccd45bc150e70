#include "kernels/nbody/cuda/cuda_stepper.hpp"

#include <algorithm>
#include <climits>
#include <utility>

namespace efield::cuda {
namespace {

constexpr std::size_t kSharedBytesWithoutOptIn = std::size_t{48} * 1024;
// Up to this many pairs, a single block with its cheap barriers is faster than a grid.
constexpr double kPairsWorthAGrid = 1024;
// A step takes microseconds however few particles there are.
constexpr double kMostStepsPerLaunch = 4096;

std::size_t shared_bytes(const NBodyKernel& kernel, int block, int lanes) {
  return std::max(kernel.tile_bytes, kernel.sum_bytes * (block / kWarp) * lanes * kernel.targets_per_thread);
}

/// Chooses the group width that minimises the work of the busiest multiprocessor.
NBodyShape choose_shape(const NBodyKernel& kernel, int block, int movers, int count) {
  const bool one_block = static_cast<double>(movers) * count <= kPairsWorthAGrid;
  const int processors = one_block ? 1 : device_attribute(cudaDevAttrMultiProcessorCount);
  NBodyShape best;
  double least_work = HUGE_VAL;
  for (int lanes = 1; lanes <= kWarp; lanes *= 2) {
    const std::size_t shared = shared_bytes(kernel, block, lanes);
    if (shared > kSharedBytesWithoutOptIn) break;
    const int group_size = lanes * kernel.targets_per_thread;
    const int groups = std::max(1, (movers + group_size - 1) / group_size);
    const int rounds = (groups + processors - 1) / processors;
    constexpr int kStagingCost = 4;  // loading the sources costs a group as much as this many more particles
    if (const double work = rounds * (group_size + kStagingCost); work < least_work) {
      least_work = work;
      best = {lanes, groups, 1, shared};
    }
  }
  const std::size_t with_particles =
      best.shared_bytes + sizeof(Particle) * best.lanes * kernel.targets_per_thread;
  if (best.groups <= processors && with_particles <= kSharedBytesWithoutOptIn)
    best.resident_offset = static_cast<int>(std::exchange(best.shared_bytes, with_particles));
  // A cooperative grid must be resident all at once; its blocks stride over the remaining groups.
  const int resident = processors * resident_blocks(kernel.function, block, best.shared_bytes);
  best.blocks = one_block ? 1 : std::min(best.groups, resident);
  return best;
}

/// The launch shape of the mutual sum: the whole step counts as one group, and the grid fills the GPU.
NBodyShape mutual_shape(const NBodyKernel& kernel, int block) {
  const std::size_t shared = 2 * sizeof(PackedSource) * block;
  return {.blocks = device_attribute(cudaDevAttrMultiProcessorCount) *
                    resident_blocks(kernel.function, block, shared),
          .shared_bytes = shared};
}

/// The mutual sum suits only mid-sized systems in which most particles move: it evaluates every pair, pinned
/// or not, in one launch, and its memory grows as N².
ForceSum choose_sum(const ParticleSystem& system, double count) {
  if (system.precision == ForcePrecision::double_adaptive) return ForceSum::double_groups;
  constexpr double kFewest = 6000, kMost = 180'000;
  const bool mutual = count >= kFewest && count <= kMost && count * count <= pairs_per_launch() &&
                      static_cast<double>(system.movers) >= 0.75 * count;
  return mutual ? ForceSum::float_mutual : ForceSum::float_groups;
}

}  // namespace

CudaStepper::CudaStepper(ParticleSystem initial, int block)
    : DeviceStepper(std::move(initial)),
      sum_(choose_sum(system(), count())),
      kernel_(nbody_kernel(sum_, system().law)),
      block_(block),
      shape_(sum_ == ForceSum::float_mutual
                 ? mutual_shape(kernel_, block)
                 : choose_shape(kernel_, block, static_cast<int>(system().movers), count())),
      report_(describe_launch(kernel_.function, block, shape_.shared_bytes)) {
  launch_.particles = particles();
  launch_.sources = sources_.reserve(2 * kernel_.source_bytes * count());
  launch_.tallies = tallies_.reserve(shape_.blocks);
  launch_.result = result_.reserve(1);
  launch_.status.control = system().control;
  launch_.units = system().units;
  launch_.walls = system().walls;
  launch_.radius2 = system().radius * system().radius;
  launch_.damping = system().damping;
  launch_.count = count();
  launch_.movers = static_cast<int>(system().movers);
  launch_.lanes = shape_.lanes;
  launch_.resident_offset = shape_.resident_offset;
  if (sum_ == ForceSum::float_mutual) {
    MutualPlan& plan = launch_.mutual;
    const int warps = shape_.blocks * block / kWarp;
    plan.tiles = divide_up(count(), MutualPlan::kTile);
    plan.runs_per_warp = divide_up(plan.tiles * plan.runs_per_tile(), warps);
    plan.sums = mutual_sums_.reserve(plan.floats(warps));
    groups_per_launch_ = std::max(1.0, 0.5 * pairs_per_launch() / count() / count());
    return;
  }

  const double busy_share =
      std::min(1.0, 1.0 * shape_.groups / device_attribute(cudaDevAttrMultiProcessorCount));
  const double group_cost = kernel_.pair_cost * shape_.lanes * kernel_.targets_per_thread * (count() + 1);
  groups_per_launch_ = std::max<double>(shape_.blocks, busy_share * pairs_per_launch() / group_cost);
}

StepProgress CudaStepper::advance(const StepRequest& request, const std::stop_token& stop) {
  NBodyStatus& status = launch_.status;
  status = {.control = status.control, .buffer = status.buffer};
  report_.seconds = 0;
  const bool refresh = take_stale();
  if (refresh && system().movers > 0) run({}, true, stop);

  const auto batch = static_cast<std::int64_t>(
      std::clamp(groups_per_launch_ / shape_.groups, 1.0, kMostStepsPerLaunch / least_step_cost()));
  while (system().movers > 0 && !stop.stop_requested() &&
         request.next(status.control, status.steps, status.elapsed) != 0) {
    const std::int64_t before = status.steps;
    CudaStepper::run({request.step, request.span, std::min(request.max_steps, before + batch)}, false, stop);
    if (status.steps == before) break;  // by the device's rounding, the last step does not fit the span
  }
  report_.pairs = static_cast<double>(status.steps + (refresh ? 1 : 0)) * launch_.movers * count();
  return {status.steps, status.elapsed, status.extremes, report_};
}

void CudaStepper::sum_fields(std::span<const Particle> movers, std::span<PairSums> sums,
                             const std::stop_token& stop) {
  // The kernel outputs accelerations, which equal the fields when q/m is one.
  const std::span<Particle> staged = staging();
  for (std::size_t i = 0; i < movers.size(); ++i) (staged[i] = movers[i]).charge_to_mass = 1;
  stream().upload<Particle>(particles(), staged);
  if (!movers.empty()) run({}, true, stop);
  stream().download(staged, particles());
  for (std::size_t i = 0; i < movers.size(); ++i) sums[i].field = staged[i].acceleration;
}

void CudaStepper::run(const StepRequest& request, bool refresh, const std::stop_token& stop) {
  const bool whole =
      groups_per_launch_ >= shape_.groups || system().precision == ForcePrecision::double_adaptive;
  const int stride =
      whole ? shape_.groups : static_cast<int>(groups_per_launch_) / shape_.blocks * shape_.blocks;
  for (int first = 0; first < shape_.groups && !stop.stop_requested(); first += stride) {
    launch_.first_group = first;
    launch_.end_group = std::min(shape_.groups, first + stride);
    launch_.publish = refresh && first == 0;
    launch_.resume = refresh || first > 0;
    launch_.resumed_step = request.step;
    launch_.request = request;
    stream().start_timer();
    stream().launch_cooperative(kernel_.function, shape_.blocks, block_, shape_.shared_bytes, &launch_);
    stream().stop_timer();
    stream().download({&launch_.status, 1}, result_.get());
    report_.seconds += stream().timed_seconds();
  }
}

int largest_nbody_block() {
  int largest = INT_MAX;
  for (const ForceSum sum : {ForceSum::double_groups, ForceSum::float_groups, ForceSum::float_mutual}) {
    for (const ForceLaw law : {ForceLaw::point, ForceLaw::line})
      largest = std::min(largest, largest_block(nbody_kernel(sum, law).function));
  }
  return largest;
}

}  // namespace efield::cuda
