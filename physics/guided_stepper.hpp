#pragma once

#include <optional>

#include "kernels/backend.hpp"
#include "kernels/cpu/pair_forces.hpp"
#include "physics/linkage.hpp"
#include "physics/surroundings.hpp"

namespace efield {

/// Steps a world that has fixtures, links or uniform fields. It does so on the host, since every step solves
/// for the conductors and the links; the back end sums the forces among the charges of a large scene.
class GuidedStepper final : public Stepper {
 public:
  /// Throws InputError if the fixtures have a fault.
  GuidedStepper(const World& world, const WorldBodies& bodies, const Surroundings::Ptr& earlier,
                const Backend& backend, const Tuning& tuning);

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override;
  void move_pinned(std::size_t index, Double3 position) override;
  void set_movers(std::span<const Body> movers) override;
  std::span<const Body> movers() override;

  /// The indices of the charges that have landed on a conductor.
  [[nodiscard]] const std::vector<std::size_t>& landed() const { return landed_; }

 private:
  [[nodiscard]] double gyration(const Body& body) const { return world_.uniform.bz * body.response; }
  void open(const BorisStep& step);
  void sum_pair_forces(const std::stop_token& stop);
  void add_outside_forces();
  Urgency close(const BorisStep& step, Extremes& extremes, const std::stop_token& stop);

  World world_;
  Surroundings::Ptr surroundings_;
  BodySystem system_;
  Linkage linkage_;
  std::optional<DoubleColumns> columns_;  ///< For a small scene...
  std::unique_ptr<Stepper> crowd_;        ///< ...and else this.
  std::vector<PairSums> sums_;
  std::vector<Double3> pushes_;  ///< Each mover's acceleration by the electric field and gravity.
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
