// Each warp works independently on a tile of pixels, one run (32 sources) at a time. The runs of all tiles
// form one sequence that is divided equally among the warps, so all warps finish together at any picture
// size. The few tiles that are split between warps are added up after a grid barrier.
#include "kernels/field/cuda/direct_field.hpp"

#include <cooperative_groups.h>

#include <algorithm>

#include "kernels/field/cuda/patch.cuh"
#include "platform/errors.hpp"

namespace efield::cuda {
namespace {

constexpr int kThreadsAcross = 16;
constexpr int kThreadsDown = kWarp / kThreadsAcross;
constexpr int kRunsPerSubtotal = kSourcesPerBlock / kWarp;
constexpr int kLargestBlock = 384;  // leaves enough registers for 16 pixels per thread

struct DirectLaunch {
  FieldPass pass;
  /// Two partial sums per warp: for a tile that another warp began, and for its own tiles.
  float* subtotals;
  int tiles_across, runs_per_tile;
  long long runs, runs_per_warp;
};

/// The lane that loads a source works out its row terms for the whole warp.
template <int kRows>
struct alignas(16) StagedSource {
  RowTerms rows[kThreadsDown][kRows];
  float column, strength;
};

template <class Law, int kColumns, int kRows>
class WarpSum {
  static constexpr int kWidth = kThreadsAcross * kColumns, kHeight = kThreadsDown * kRows;

 public:
  __device__ WarpSum(const DirectLaunch& launch, StagedSource<kRows>* stage)
      : launch_(launch), stage_(stage), lane_(threadIdx.x % kWarp) {
    // Columns are 16 apart, so that a warp's stores are contiguous.
#pragma unroll
    for (int c = 0; c < kColumns; ++c)
      patch_.column[c] = c * kThreadsAcross + lane_ % kThreadsAcross - 0.5F * kWidth;
  }

  [[nodiscard]] __device__ StoredSums subtotal(int warp, bool own) const {
    return {launch_.subtotals + (2 * warp + own) * 3 * kWidth * kHeight + lane_, kWidth * kHeight};
  }

  /// Sums the runs in [first_run, end_run) for the tile, and stores the result in `kept`.
  __device__ void sum(int tile, int first_run, int end_run, StoredSums kept) {
    patch_.for_each([&](int r, int c, PixelField&) { kept.set(slot(r, c), {}); });
    const float2 centre{left(tile) + 0.5F * kWidth, top(tile) + 0.5F * kHeight};
    for (int run = first_run; run < end_run;) {
      patch_.for_each([](int, int, PixelField& sum) { sum = {}; });
      for (const int end = min(end_run, run + kRunsPerSubtotal); run < end; ++run)
        add_run(centre, run * kWarp);
      add(kept);
      patch_.for_each([&](int r, int c, PixelField& sum) { kept.set(slot(r, c), sum); });
    }
  }

  __device__ void add(StoredSums kept) {
    patch_.for_each([&](int r, int c, PixelField& sum) { sum = sum + kept.get(slot(r, c)); });
  }

  __device__ void store(int tile) {
    patch_.for_each([&](int r, int c, PixelField& sum) {
      const int column = left(tile) + c * kThreadsAcross + lane_ % kThreadsAcross;
      const int row = top(tile) + lane_ / kThreadsAcross * kRows + r;
      if (column < launch_.pass.width && row < launch_.pass.height) launch_.pass.store(column, row, sum);
    });
  }

 private:
  static __device__ int slot(int r, int c) { return (r * kColumns + c) * kWarp; }
  [[nodiscard]] __device__ int left(int tile) const { return tile % launch_.tiles_across * kWidth; }
  [[nodiscard]] __device__ int top(int tile) const { return tile / launch_.tiles_across * kHeight; }

  __device__ __forceinline__ void stage(TileSource source) const {
    StagedSource<kRows> staged{{}, source.column, source.strength};
#pragma unroll
    for (int row = 0; row < kHeight; ++row)
      staged.rows[row / kRows][row % kRows] = RowTerms::of(source, row - 0.5F * kHeight);
    __syncwarp();
    stage_[lane_] = staged;
    __syncwarp();
  }

  template <bool kNear>
  __device__ __forceinline__ void add_staged(int i) {
    patch_.template add<Law, kNear>(stage_[i].column, stage_[i].strength,
                                    stage_[i].rows[lane_ / kThreadsAcross], launch_.pass.radius2);
  }

  // The few sources whose ball touches the tile get a loop of their own, so the main one has no radius and no
  // branch.
  __device__ __forceinline__ void add_run(float2 centre, int start) {
    const FieldPass& pass = launch_.pass;
    const int count = min(kWarp, pass.count - start);
    const TileSource source =
        lane_ < count ? pass.sources[start + lane_].seen_from(centre.x, centre.y) : inert_source();
    const bool near =
        source.strength != 0 && touches_tile(source, 0.5F * kWidth, 0.5F * kHeight, pass.radius2);
    if (unsigned bits = __ballot_sync(kAllLanes, near); bits != 0) {
      stage(source);
      for (; bits != 0; bits &= bits - 1) add_staged<true>(__ffs(bits) - 1);
    }
    if (start + kWarp + lane_ < pass.count)
      asm volatile("prefetch.global.L1 [%0];" ::"l"(pass.sources + start + kWarp + lane_));
    stage(near ? inert_source() : source);
    constexpr int kUnroll = 8;
#pragma unroll 1
    for (int i = 0; i < count; i += kUnroll) {
#pragma unroll
      for (int j = 0; j < kUnroll; ++j) add_staged<false>(i + j);
    }
  }

  const DirectLaunch& launch_;
  StagedSource<kRows>* stage_;
  int lane_;
  Patch<kColumns, kRows> patch_;
};

template <class Law, int kColumns, int kRows>
__global__ void __launch_bounds__(kLargestBlock, 1)
    direct_field(const __grid_constant__ DirectLaunch launch) {
  extern __shared__ float4 shared[];
  WarpSum<Law, kColumns, kRows> sum(
      launch, reinterpret_cast<StagedSource<kRows>*>(shared) + threadIdx.x / kWarp * kWarp);
  const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  const long long start = min(launch.runs, warp * launch.runs_per_warp);
  int tile = static_cast<int>(start / launch.runs_per_tile);
  int run = static_cast<int>(start % launch.runs_per_tile);
  int lacking = 0;  // runs of this warp's last tile that are assigned to later warps
  for (int left = static_cast<int>(min(launch.runs_per_warp, launch.runs - start)); left > 0; run = 0) {
    const int end = min(launch.runs_per_tile, run + left);
    sum.sum(tile, run, end, sum.subtotal(warp, run == 0));
    left -= end - run;
    if (run == 0) lacking = launch.runs_per_tile - end;
    if (run == 0 && lacking == 0) sum.store(tile);
    if (left > 0) ++tile;
  }
  cooperative_groups::this_grid().sync();
  if (lacking == 0) return;
  for (int later = 0; later * launch.runs_per_warp < lacking; ++later)
    sum.add(sum.subtotal(warp + 1 + later, false));
  sum.store(tile);
}

struct Variant {
  const void *point, *line;
  int columns, rows;
  std::size_t shared_per_thread;
};

template <int kColumns, int kRows>
Variant variant() {
  return {reinterpret_cast<const void*>(&direct_field<PointLaw, kColumns, kRows>),
          reinterpret_cast<const void*>(&direct_field<LineLaw, kColumns, kRows>), kColumns, kRows,
          sizeof(StagedSource<kRows>)};
}

std::span<const Variant> variants() {
  static const Variant kVariants[] = {variant<1, 1>(), variant<2, 1>(), variant<2, 2>(), variant<4, 2>(),
                                      variant<4, 4>()};
  return kVariants;
}

const Variant& variant_for(int pixels_per_thread) {
  for (const Variant& candidate : variants()) {
    if (candidate.columns * candidate.rows == pixels_per_thread) return candidate;
  }
  throw BackendError("no field kernel has " + std::to_string(pixels_per_thread) + " pixels per thread");
}

}  // namespace

std::vector<int> DirectField::pixel_counts() {
  std::vector<int> counts;
  for (const Variant& candidate : variants()) counts.push_back(candidate.columns * candidate.rows);
  return counts;
}

int DirectField::largest_block(int pixels_per_thread) {
  const Variant& chosen = variant_for(pixels_per_thread);
  return std::min(cuda::largest_block(chosen.point), cuda::largest_block(chosen.line));
}

KernelReport DirectField::run(const FieldPass& pass, const Stream& stream, const std::stop_token& stop) {
  const Variant& chosen = variant_for(pixels_);
  const void* kernel = pass.law == ForceLaw::line ? chosen.line : chosen.point;
  const std::size_t shared = chosen.shared_per_thread * block_;
  const int resident =
      resident_blocks(kernel, block_, shared) * device_attribute(cudaDevAttrMultiProcessorCount);
  const int across = divide_up(pass.width, kThreadsAcross * chosen.columns);
  const long long tiles = 1LL * across * divide_up(pass.height, kThreadsDown * chosen.rows);
  const double pixels = 1.0 * pass.width * pass.height;
  const auto per_launch =
      static_cast<int>(std::clamp<double>(pairs_per_launch() / pixels, kSourcesPerBlock, kSourcesPerPass));
  float* subtotals = subtotals_.reserve(std::size_t{2} * 3 * pixels_ * resident * block_);

  for (int start = 0; start == 0 || (start < pass.count && !stop.stop_requested()); start += per_launch) {
    if (start > 0) stream.wait();  // keeps the queue short, so that a stop request acts promptly
    DirectLaunch launch{pass.part(start, per_launch), subtotals, across};
    launch.runs_per_tile = std::max(1, divide_up(launch.pass.count, kWarp));
    launch.runs = tiles * launch.runs_per_tile;
    launch.runs_per_warp = std::max<long long>(divide_up(launch.runs, resident * block_ / kWarp),
                                               std::min(launch.runs_per_tile, kRunsPerSubtotal));
    const auto blocks = static_cast<int>(divide_up(launch.runs, launch.runs_per_warp * (block_ / kWarp)));
    stream.launch_cooperative(kernel, blocks, block_, shared, &launch);
  }
  KernelReport report = describe_launch(kernel, block_, shared);
  report.pairs = pixels * pass.count;
  return report;
}

}  // namespace efield::cuda
