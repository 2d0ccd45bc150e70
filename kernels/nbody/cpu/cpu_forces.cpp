#include "kernels/nbody/cpu/cpu_forces.hpp"

#include <optional>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/nbody/cpu/grouped_forces.hpp"
#include "kernels/nbody/cpu/pair_forces.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

class DirectForces final : public ForceSolver {
 public:
  void load(const ParticleSystem& system) override {
    threaded_ = system.pairs() >= kPairsWorthThreads;
    doubles_.reset();
    floats_.reset();
    if (system.precision != ForcePrecision::double_adaptive) {
      floats_ = make_grouped_forces(system, SumMethod::direct);
      return;
    }
    doubles_.emplace(system);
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
    parallel_for(count, sum, {.threaded = std::uint64_t{count} * charges.cost() > 2 * kPairsWorthThreads});
    return samples;
  }

  [[nodiscard]] std::size_t charges_per_call(std::size_t total) const override {
    return (1 << 26) / (total + 1);
  }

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
      if (!stop.stop_requested()) floats_->sum_group(group, sums);
    };
    parallel_for(floats_->begin(), sum_group, {.threaded = threaded_});
  }

  void place(std::size_t i, const Particle& particle) {
    doubles_ ? doubles_->place(i, particle) : floats_->place(i, particle);
  }

  // One of these is set, by the system's precision.
  std::optional<DoubleColumns> doubles_;
  std::unique_ptr<GroupedForces> floats_;
  bool threaded_ = false;
};

}  // namespace

std::unique_ptr<ForceSolver> make_cpu_force_solver() { return std::make_unique<DirectForces>(); }

}  // namespace efield
