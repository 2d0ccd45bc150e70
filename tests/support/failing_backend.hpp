#pragma once

#include <atomic>

#include "kernels/backend.hpp"
#include "platform/errors.hpp"

namespace efield::test {

/// The back-end calls at which a failure can be injected.
enum class KernelCall { none, make_evaluator, pixels, points, make_stepper, advance, movers };

/// A back end that claims to be CUDA and computes on the CPU until the chosen call fails. Every later call
/// fails too, as after a failed kernel launch.
class FailingBackend final : public Backend, public std::enable_shared_from_this<FailingBackend> {
 public:
  void fail_at(KernelCall call) { failing_ = call; }

  [[nodiscard]] BackendKind kind() const override { return BackendKind::cuda; }
  [[nodiscard]] std::string description() const override { return "a failing GPU"; }
  [[nodiscard]] std::size_t pairs_quicker_on_cpu() const override { return kPairsQuickerOnCpu; }

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) const override {
    check(KernelCall::make_evaluator);
    return std::make_unique<FailingEvaluator>(shared_from_this(), cpu_->make_field_evaluator(tuning));
  }

  [[nodiscard]] MultipoleCost multipole_cost(multipole::Geometry geometry) const override {
    return cpu_->multipole_cost(geometry);
  }

  [[nodiscard]] std::unique_ptr<ForceSolver> make_force_solver(const Tuning& tuning) const override {
    check(KernelCall::make_stepper);
    return std::make_unique<FailingForces>(shared_from_this(), cpu_->make_force_solver(tuning));
  }

  [[nodiscard]] std::unique_ptr<Stepper> make_stepper(ParticleSystem system,
                                                      const Tuning& tuning) const override {
    check(KernelCall::make_stepper);
    return std::make_unique<FailingStepper>(shared_from_this(),
                                            cpu_->make_stepper(std::move(system), tuning));
  }

 private:
  using Owner = std::shared_ptr<const FailingBackend>;

  struct FailingEvaluator final : FieldEvaluator {
    FailingEvaluator(Owner backend, std::unique_ptr<FieldEvaluator> cpu)
        : owner(std::move(backend)), inner(std::move(cpu)) {}

    KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out,
                          const std::stop_token& stop) override {
      owner->check(KernelCall::pixels);
      return inner->evaluate(sources, grid, out, stop);
    }
    [[nodiscard]] double work(const Sources& sources, const PixelGrid& grid) const override {
      return inner->work(sources, grid);
    }
    std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) override {
      owner->check(KernelCall::points);
      return inner->evaluate(sources, points);
    }

    std::vector<double> potentials(const Sources& sources, const Lattice& lattice) override {
      owner->check(KernelCall::points);
      return inner->potentials(sources, lattice);
    }

    Owner owner;
    std::unique_ptr<FieldEvaluator> inner;
  };

  struct FailingForces final : ForceSolver {
    FailingForces(Owner backend, std::unique_ptr<ForceSolver> cpu)
        : owner(std::move(backend)), inner(std::move(cpu)) {}

    void load(const ParticleSystem& system) override { inner->load(system); }
    void move_pinned(std::size_t index, const Particle& particle) override {
      inner->move_pinned(index, particle);
    }
    void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                       const std::stop_token& stop) override {
      owner->check(KernelCall::advance);
      inner->sum_at_movers(movers, sums, stop);
    }
    std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                            std::size_t count) override {
      owner->check(KernelCall::points);
      return inner->sum_at_charges(charges, first, count);
    }
    [[nodiscard]] std::size_t charges_per_call(std::size_t total) const override {
      return inner->charges_per_call(total);
    }

    Owner owner;
    std::unique_ptr<ForceSolver> inner;
  };

  struct FailingStepper final : Stepper {
    FailingStepper(Owner backend, std::unique_ptr<Stepper> cpu)
        : owner(std::move(backend)), inner(std::move(cpu)) {}

    // The steps are taken first, so that the failure leaves a state that must not be used.
    StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
      const StepProgress progress = inner->advance(request, stop);
      owner->check(KernelCall::advance);
      return progress;
    }
    void move_pinned(std::size_t index, Double3 position) override { inner->move_pinned(index, position); }

    std::span<const Particle> movers() override {
      owner->check(KernelCall::movers);
      return inner->movers();
    }

    Owner owner;
    std::unique_ptr<Stepper> inner;
  };

  void check(KernelCall call) const {
    if (call == failing_) lost_ = true;
    if (lost_) throw BackendError("out of memory");
  }

  std::shared_ptr<const Backend> cpu_ = make_backend(BackendKind::cpu);
  std::atomic<KernelCall> failing_ = KernelCall::none;
  mutable std::atomic<bool> lost_ = false;
};

}  // namespace efield::test
