#include "kernels/nbody/cpu/pair_forces.hpp"

#include <algorithm>
#include <array>

#include "kernels/field/pixel_maths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/nbody/cpu/pair_forces.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

template <class Law>
PairSums sum_double(const DoubleColumns& particles, std::size_t target) {
  const hn::CappedTag<double, kColumnPadding> d;
  const auto own = [&](const std::vector<double>& column) HWY_ATTR { return hn::Set(d, column[target]); };
  const auto a2 = hn::Set(d, particles.radius2);
  const auto zero = hn::Zero(d);
  auto ex = zero, ey = zero, ez = zero, gx = zero, gy = zero, gz = zero, rate4 = zero;
  auto closest2 = hn::Set(d, HUGE_VAL);
  for (std::size_t i = 0; i < particles.count; i += hn::Lanes(d)) {
    const auto other = [&](const std::vector<double>& column) HWY_ATTR { return hn::LoadU(d, &column[i]); };
    const auto dx = hn::Sub(own(particles.x), other(particles.x));
    const auto dy = hn::Sub(own(particles.y), other(particles.y));
    const auto dz = hn::Sub(own(particles.z), other(particles.z));
    const auto r2 = squared_length(dx, dy, dz);
    auto potential = zero, field = zero;
    Law::anywhere(d, r2, a2, other(particles.strength), potential, field);
    ex = hn::MulAdd(field, dx, ex);
    ey = hn::MulAdd(field, dy, ey);
    ez = hn::MulAdd(field, dz, ez);

    const auto index = hn::Iota(d, static_cast<double>(i));
    const auto coupling = hn::Add(hn::Abs(hn::Mul(own(particles.charge_to_mass), other(particles.strength))),
                                  hn::Abs(hn::Mul(other(particles.charge_to_mass), own(particles.strength))));
    const auto counts =
        hn::AndNot(hn::Eq(index, hn::Set(d, static_cast<double>(target))), hn::Gt(coupling, zero));
    const auto s = hn::IfThenElseZero(counts, inverse_root(d, hn::Add(r2, a2)));
    const auto s2 = hn::Mul(s, s);
    const auto bound = hn::Mul(coupling, Law::binding(d, s));
    const auto flyby = hn::Add(own(particles.flyby_term), other(particles.flyby_term));
    const auto omega2 = hn::Mul(hn::Add(bound, flyby), s2);
    // A pair of moving particles is visited twice, so each visit counts half.
    const auto share = hn::IfThenElse(hn::Lt(index, hn::Set(d, static_cast<double>(particles.movers))),
                                      hn::Set(d, 0.5), hn::Set(d, 1.0));
    rate4 = hn::MulAdd(hn::Mul(share, omega2), omega2, rate4);
    const auto slope = hn::Mul(
        hn::Mul(omega2, hn::Mul(s2, s2)),
        hn::MulAdd(hn::Set(d, -2 * Law::Scalar::kRatePower), bound, hn::Mul(hn::Set(d, -4.0), flyby)));
    gx = hn::MulAdd(slope, dx, gx);
    gy = hn::MulAdd(slope, dy, gy);
    gz = hn::MulAdd(slope, dz, gz);
    closest2 = hn::IfThenElse(counts, hn::Min(closest2, r2), closest2);
  }
  return {{total(d, ex), total(d, ey), total(d, ez)},
          {total(d, gx), total(d, gy), total(d, gz)},
          total(d, rate4),
          hn::GetLane(hn::MinOfLanes(d, closest2))};
}

template <class Law>
void sum_float(const FloatColumns& particles, std::size_t first, Double3* fields) {
  const hn::CappedTag<float, kColumnPadding> d;
  const auto a2 = hn::Set(d, particles.radius2);
  std::fill_n(fields, kColumnPadding, Double3{});
  std::array<float, kColumnPadding> block_x{}, block_y{}, block_z{};
  for (std::size_t start = 0; start < particles.count; start += kSourcesPerBlock) {
    const std::size_t end = std::min(particles.count, start + kSourcesPerBlock);
    for (std::size_t lane = 0; lane < kColumnPadding; lane += hn::Lanes(d)) {
      const auto x = hn::LoadU(d, &particles.x[first + lane]);
      const auto y = hn::LoadU(d, &particles.y[first + lane]);
      const auto z = hn::LoadU(d, &particles.z[first + lane]);
      auto ex = hn::Zero(d), ey = ex, ez = ex, potential = ex, field = ex;
      for (std::size_t i = start; i < end; ++i) {
        const auto dx = hn::Sub(x, hn::Set(d, particles.x[i]));
        const auto dy = hn::Sub(y, hn::Set(d, particles.y[i]));
        const auto dz = hn::Sub(z, hn::Set(d, particles.z[i]));
        Law::anywhere(d, squared_length(dx, dy, dz), a2, hn::Set(d, particles.strength[i]), potential, field);
        ex = hn::MulAdd(field, dx, ex);
        ey = hn::MulAdd(field, dy, ey);
        ez = hn::MulAdd(field, dz, ez);
      }
      hn::StoreU(ex, d, &block_x[lane]);
      hn::StoreU(ey, d, &block_y[lane]);
      hn::StoreU(ez, d, &block_z[lane]);
    }
    for (std::size_t i = 0; i < kColumnPadding; ++i) {
      fields[i] = fields[i] + Double3{block_x[i], block_y[i], block_z[i]};
    }
  }
}

PairSums sum_pairs_by_law(const DoubleColumns& particles, std::size_t target) {
  return (particles.law == ForceLaw::line ? sum_double<LineLawLanes> : sum_double<PointLawLanes>)(particles,
                                                                                                  target);
}

void sum_fields_by_law(const FloatColumns& particles, std::size_t first, Double3* fields) {
  (particles.law == ForceLaw::line ? sum_float<LineLawLanes> : sum_float<PointLawLanes>)(particles, first,
                                                                                         fields);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_pairs_by_law);
HWY_EXPORT(sum_fields_by_law);

PairSums sum_pairs(const DoubleColumns& particles, std::size_t target) {
  return HWY_DYNAMIC_DISPATCH(sum_pairs_by_law)(particles, target);
}

void sum_fields(const FloatColumns& particles, std::size_t first, Double3* fields) {
  HWY_DYNAMIC_DISPATCH(sum_fields_by_law)(particles, first, fields);
}

}  // namespace efield
#endif
