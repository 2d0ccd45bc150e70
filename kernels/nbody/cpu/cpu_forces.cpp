#include "kernels/nbody/cpu/cpu_forces.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/nbody/cpu/pair_forces.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

class DirectForces final : public ForceSolver {
 public:
  void load(const ParticleSystem& system) override {
    units_ = system.units;
    threaded_ = system.pairs() >= kPairsWorthThreads;
    doubles_.reset();
    if (system.precision == ForcePrecision::double_adaptive) {
      doubles_.emplace(system);
    } else {
      floats_ = {.count = system.particles.size(), .radius2 = units_.radius2, .law = system.law};
      for (auto* column : {&floats_.x, &floats_.y, &floats_.z, &floats_.strength})
        column->resize(padded_size(floats_.count));
    }
    for (std::size_t i = 0; i < system.particles.size(); ++i) place(i, system.particles[i]);
  }

  void move_pinned(std::size_t index, const Particle& particle) override { place(index, particle); }

  void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                     const std::stop_token& stop) override {
    if (threaded_ || !doubles_) return sum_many(movers, sums, stop);
    for (std::size_t i = 0; i < movers.size(); ++i) doubles_->place(i, movers[i]);
    for (std::size_t i = 0; i < movers.size(); ++i) sums[i] = sum_pairs(*doubles_, i);
  }

  std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                          std::size_t count) override {
    std::vector<FieldSample> samples(count);
    const auto sum = [&](std::size_t i) {
      samples[i] = exact_field(charges, charges.points[first + i].position, first + i).sample;
    };
    parallel_for(count, sum, {.threaded = count * charges.cost() > 2 * kPairsWorthThreads});
    return samples;
  }

  [[nodiscard]] std::size_t pairs_per_call() const override { return 1 << 26; }

 private:
  // Not inlined, since a scene of a few charges would pay for its stack frame in every step.
  [[gnu::noinline]] void sum_many(std::span<const Particle> movers, std::span<PairSums> sums,
                                  const std::stop_token& stop) {
    for (std::size_t i = 0; i < movers.size(); ++i) place(i, movers[i]);
    if (doubles_) {
      parallel_for(movers.size(), [&](std::size_t i) { sums[i] = sum_pairs(*doubles_, i); },
                   {.threaded = threaded_});
      return;
    }
    const auto sum_group = [&](std::size_t group) {
      if (stop.stop_requested()) return;
      const std::size_t first = group * kColumnPadding;
      std::array<Double3, kColumnPadding> fields;
      sum_fields(floats_, first, fields.data());
      for (std::size_t i = first; i < std::min(movers.size(), first + kColumnPadding); ++i)
        sums[i].field = units_.field * fields[i - first];
    };
    parallel_for(padded_size(movers.size()) / kColumnPadding, sum_group, {.threaded = threaded_});
  }

  void place(std::size_t i, const Particle& particle) {
    if (doubles_) return doubles_->place(i, particle);
    const PackedSource source = units_.pack(particle);
    floats_.x[i] = source.x;
    floats_.y[i] = source.y;
    floats_.z[i] = source.z;
    floats_.strength[i] = source.strength;
  }

  std::optional<DoubleColumns> doubles_;  ///< Empty in single precision, which uses `floats_`.
  FloatColumns floats_;
  FloatUnits units_;
  bool threaded_ = false;
};

}  // namespace

std::unique_ptr<ForceSolver> make_cpu_force_solver() { return std::make_unique<DirectForces>(); }

}  // namespace efield
