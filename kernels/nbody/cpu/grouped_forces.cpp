#include "kernels/nbody/cpu/grouped_forces.hpp"

#include <algorithm>
#include <array>

#include "kernels/multipole/cpu/cpu_sum.hpp"
#include "kernels/nbody/cpu/pair_forces.hpp"

namespace efield {
namespace {

class PairGroups final : public GroupedForces {
 public:
  explicit PairGroups(const ParticleSystem& system)
      : columns_{.count = system.particles.size(), .radius2 = system.units.radius2, .law = system.law},
        units_(system.units),
        movers_(system.movers) {
    for (auto* column : {&columns_.x, &columns_.y, &columns_.z, &columns_.strength})
      column->resize(padded_size(columns_.count));
  }

  void place(std::size_t index, const Particle& particle) override {
    const PackedSource source = units_.pack(particle);
    columns_.x[index] = source.x;
    columns_.y[index] = source.y;
    columns_.z[index] = source.z;
    columns_.strength[index] = source.strength;
  }

  std::size_t begin() override { return padded_size(movers_) / kColumnPadding; }

  void sum_group(std::size_t group, std::span<PairSums> sums) override {
    const std::size_t first = group * kColumnPadding;
    std::array<Double3, kColumnPadding> fields;
    sum_fields(columns_, first, fields.data());
    for (std::size_t i = first; i < std::min(movers_, first + kColumnPadding); ++i)
      sums[i].field = units_.field * fields[i - first];
  }

 private:
  FloatColumns columns_;
  FloatUnits units_;
  std::size_t movers_;
};

class LeafGroups final : public GroupedForces {
 public:
  explicit LeafGroups(const ParticleSystem& system)
      : charges_(system.particles.size()), radius_(system.radius), law_(system.law) {}

  void place(std::size_t index, const Particle& particle) override {
    charges_[index] = {particle.position, particle.strength};
  }

  std::size_t begin() override { return sum_.begin(charges_, radius_, law_, multipole::Output::fields); }

  void sum_group(std::size_t group, std::span<PairSums> sums) override {
    sum_.sum_group(group);
    const auto [frame, samples] = sum_.results();
    for (const std::size_t i : sum_.charges_of(group)) {
      if (i < sums.size()) sums[i].field = frame.field_of(samples[i]);
    }
  }

 private:
  std::vector<PointSource> charges_;
  double radius_;
  ForceLaw law_;
  multipole::CpuSum sum_;
};

}  // namespace

std::unique_ptr<GroupedForces> make_grouped_forces(const ParticleSystem& system, SumMethod method) {
  std::unique_ptr<GroupedForces> forces;
  if (method == SumMethod::fast) {
    forces = std::make_unique<LeafGroups>(system);
  } else {
    forces = std::make_unique<PairGroups>(system);
  }
  for (std::size_t i = 0; i < system.particles.size(); ++i) forces->place(i, system.particles[i]);
  return forces;
}

}  // namespace efield
