#pragma once

#include <optional>

#include "kernels/nbody/force_solver.hpp"
#include "physics/boundary/boundary_problem.hpp"
#include "physics/dynamics/link_constraints.hpp"

namespace efield {

/// Steps a world that has bodies, links or uniform fields. It runs on the host, because every step solves for
/// the conductors and the links. A ForceSolver sums the pair forces.
class ConstrainedStepper final : public Stepper {
 public:
  /// Throws InputError if the bodies have a fault.
  ConstrainedStepper(const World& world, const WorldParticles& particles, const BoundaryProblem::Ptr& earlier,
                     std::unique_ptr<ForceSolver> forces);

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override;
  void move_pinned(std::size_t index, Double3 position) override;

  std::span<const Particle> movers() override;

  /// The indices of the charges that have landed on a conductor.
  [[nodiscard]] const std::vector<std::size_t>& landed() const { return landed_; }

 private:
  void open(const BorisStep& step);
  void sum_pair_forces(const std::stop_token& stop);
  void add_outside_forces();
  RateSums close(const BorisStep& step, Extremes& extremes, const std::stop_token& stop);

  World world_;
  BoundaryProblem::Ptr problem_;
  ParticleSystem system_;
  LinkConstraints links_;
  AppliedFields applied_;
  std::unique_ptr<ForceSolver> forces_;
  std::vector<PairSums> sums_;
  std::vector<Double3> accelerations_;  ///< Each mover's acceleration by the electric field and gravity.
  std::vector<Double3> start_velocities_;
  std::vector<char> is_landed_;
  std::vector<std::size_t> landed_;
  std::shared_ptr<const ExtendedSources> outside_;
  bool movers_induce_ = false;
  double steady_rate_;
  double age_ = 0;
  bool stale_ = true;
};

}  // namespace efield
