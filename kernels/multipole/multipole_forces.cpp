#include "kernels/multipole/multipole_forces.hpp"

#include <utility>

namespace efield::multipole {
namespace {

class MultipoleForces final : public ForceSolver {
 public:
  explicit MultipoleForces(std::unique_ptr<Sum> sum) : sum_(std::move(sum)) {}

  void load(const ParticleSystem& system) override {
    radius_ = system.radius, law_ = system.law;
    particles_.clear();
    for (const Particle& particle : system.particles)
      particles_.push_back({particle.position, particle.strength});
  }

  void move_pinned(std::size_t index, const Particle& particle) override {
    particles_[index].position = particle.position;
  }

  void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                     const std::stop_token& stop) override {
    if (movers.empty()) return;
    for (std::size_t i = 0; i < movers.size(); ++i) particles_[i] = {movers[i].position, movers[i].strength};
    const auto [frame, samples] = sum_->sum(particles_, radius_, law_, Output::fields, stop);
    for (std::size_t i = 0; i < movers.size(); ++i) sums[i].field = frame.field_of(samples[i]);
  }

  std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                          std::size_t count) override {
    if (count == 0) return {};
    std::vector<PointSource> all(charges.points.size());
    double total = 0;
    for (std::size_t i = 0; i < all.size(); ++i) total += (all[i] = charges.points[i]).strength;
    const auto [frame, samples] =
        sum_->sum(all, charges.radius, charges.law, Output::fields_and_potentials, {});
    std::vector<FieldSample> wanted(count);
    for (std::size_t i = first; i < first + count; ++i)
      wanted[i - first] = {frame.potential_of(samples[i], total - all[i].strength),
                           frame.field_of(samples[i])};
    return wanted;
  }

  [[nodiscard]] std::size_t charges_per_call(std::size_t total) const override { return total; }

 private:
  std::unique_ptr<Sum> sum_;
  std::vector<PointSource> particles_;
  double radius_ = 1;
  ForceLaw law_ = ForceLaw::point;
};

}  // namespace

std::unique_ptr<ForceSolver> make_force_solver(std::unique_ptr<Sum> sum) {
  return std::make_unique<MultipoleForces>(std::move(sum));
}

}  // namespace efield::multipole
