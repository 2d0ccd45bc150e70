#pragma once

#include <memory>
#include <vector>

#include "kernels/nbody/force_solver.hpp"
#include "physics/boundary/boundary_problem.hpp"
#include "physics/dynamics/constraints/moving_charges.hpp"

namespace efield {

/// Steps a world that has bodies, links or uniform fields. It runs on the host, because every step solves for
/// the conductors and the links. A ForceSolver sums the pair forces.
class ConstrainedStepper final : public Stepper {
 public:
  /// Throws InputError if the bodies or the links have a fault.
  ConstrainedStepper(const World& world, const WorldParticles& particles, const BoundaryProblem::Ptr& earlier,
                     std::unique_ptr<ForceSolver> forces);
  ConstrainedStepper(const ConstrainedStepper&) = delete;
  ConstrainedStepper& operator=(const ConstrainedStepper&) = delete;

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override;
  void move_pinned(std::size_t index, Double3 position) override;
  std::span<const Particle> movers() override { return moving_.particles(); }

  [[nodiscard]] const MovingCharges& moving_charges() const { return moving_; }

 private:
  void sum_pair_forces(const std::stop_token& stop);
  void add_outside_forces();
  RateSums close(const BorisStep& step, Extremes& extremes, const std::stop_token& stop);

  World world_;
  BoundaryProblem::Ptr problem_;
  ParticleSystem system_;  ///< Its movers keep their starting state; `moving_` has the present one.
  double steady_rate_;
  MovingCharges moving_;
  AppliedFields applied_;
  std::unique_ptr<ForceSolver> forces_;
  std::vector<PairSums> sums_;
  std::vector<Double3> accelerations_;  ///< Each mover's acceleration by the electric field and gravity.
  std::shared_ptr<const ExtendedSources> outside_;
  bool movers_induce_ = false;
  bool stale_ = true;
};

}  // namespace efield
