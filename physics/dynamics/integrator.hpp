#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "physics/boundary/boundary_problem.hpp"
#include "physics/dynamics/landing.hpp"
#include "physics/dynamics/particle_system.hpp"
#include "physics/dynamics/unresolved_pair.hpp"
#include "physics/engine.hpp"

namespace efield {

class ConstrainedStepper;

/// A world in mid-run, with the landings that have pinned some of its charges.
struct MotionState {
  World world;
  Landings landings;
};

/// Integrates one world's motion on the calling thread. The sequence of steps depends only on the world, so
/// any series of calls follows the same trajectory.
class Integrator {
 public:
  /// Reuses the factorisation in `earlier` if it can. Throws InputError if the bodies have a fault.
  Integrator(World world, const Engine& engine, const BoundaryProblem::Ptr& earlier = {});

  /// Takes the whole steps that end no later than `time`, which is negative for a backward run.
  /// Returns false if it gave up after about `budget` seconds of computing, or was stopped.
  bool advance_to(double time, double budget, const std::stop_token& stop = {});

  /// Like advance_to(), but gives up after `most_steps` steps.
  bool advance_batch(double time, double most_steps, const std::stop_token& stop = {});

  /// Takes one shorter step to arrive at `time` exactly, after advance_to() got there.
  void land_on(double time, const std::stop_token& stop = {});

  /// The state at `time`, less than one step past time(). Extrapolates, and leaves the trajectory alone.
  /// Throws InputError if the motion has blown up.
  MotionState state_at(double time);
  World world_at(double time) { return state_at(time).world; }

  /// A pair in `world`, a state of this run, that is too close for the precision of the run's forces.
  [[nodiscard]] std::optional<UnresolvedPair> unresolved_pair(const World& world) const;

  /// The charges of world_at(time), kept in GPU memory. Null on the CPU.
  std::shared_ptr<const cuda::DeviceCharges> charges_on_device(double time) {
    return stepper_->charges_on_device(time - time_);
  }

  /// Whether the charges are stepped in GPU memory.
  [[nodiscard]] bool is_on_device() const { return stepper_->is_on_device(); }
  /// If they are, returns a function that gives world_at(time) on another thread, while the steps go on. It
  /// must have returned before a state is asked for again.
  std::function<World()> set_world_aside(double time);

  void move_pinned(std::size_t charge_index, glm::dvec3 position);

  /// Copies the world at time() to host memory, so that it survives a failure of the back end.
  void keep_checkpoint() { checkpoint_ = {state_at(time_), time_, steps_}; }
  /// The latest checkpoint, or the initial world if none was kept.
  [[nodiscard]] const World& checkpoint() const { return checkpoint_.state.world; }
  [[nodiscard]] const Landings& checkpoint_landings() const { return checkpoint_.state.landings; }
  /// Goes back to the checkpoint, and takes the steps from there on another back end.
  void continue_on(const Engine& engine);

  /// When the last whole step ended.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  /// The share of the next step that is done, if the stepper has broken off in it.
  [[nodiscard]] std::optional<double> unfinished_step() const { return unfinished_step_; }
  [[nodiscard]] const StepPlan& plan() const { return plan_; }
  /// `direct` or `fast`.
  [[nodiscard]] SumMethod method() const { return method_; }
  [[nodiscard]] const Extremes& extremes() const { return extremes_; }
  /// The lowest measured cost of one step.
  [[nodiscard]] const KernelReport& cost_per_step() const { return cost_per_step_; }

 private:
  struct Checkpoint {
    MotionState state;
    double time = 0;
    std::int64_t steps = 0;
  };

  void make_stepper(Engine engine, const BoundaryProblem::Ptr& earlier);
  StepProgress run(const StepRequest& request, const std::stop_token& stop);

  World world_;
  StepPlan plan_;
  Checkpoint checkpoint_;
  std::vector<std::size_t> charge_index_;
  ParticleSystem system_;  ///< Without its particles, which the stepper has.
  SumMethod method_ = SumMethod::direct;
  std::unique_ptr<Stepper> stepper_;
  const ConstrainedStepper* constrained_ = nullptr;  ///< `stepper_` if it is constrained, or null.
  double stepper_origin_ = 0;                        ///< The time at which `stepper_` began.
  Landings earlier_landings_;                        ///< Those from before that time.
  double time_ = 0;
  std::int64_t steps_ = 0;
  Extremes extremes_;
  KernelReport cost_per_step_;
  double latest_step_seconds_ = 0;
  std::optional<double> unfinished_step_;
};

}  // namespace efield
