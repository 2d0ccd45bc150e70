#include "kernels/field/cpu/exact_field.hpp"

#include <algorithm>

#include "kernels/field/cpu/extended_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/exact_field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

/// Adds the block's sources, except the one at index `skipped`. The block must fill at least one vector.
template <class Law, Wanted kWanted, class D>
HWY_INLINE void add_block(D d, const SourceBlock& block, std::size_t skipped, double radius, Double3 point,
                          ExactField& sum) {
  const std::size_t lanes = hn::Lanes(d);
  const auto a2 = hn::Set(d, radius * radius);
  auto v = hn::Zero(d), x = v, y = v, z = v, gross = v;
  auto nearest2 = hn::Set(d, HUGE_VAL);
  for (std::size_t next = 0; next < block.size(); next += lanes) {
    // The last vector overlaps the one before.
    const std::size_t first = std::min(next, block.size() - lanes);
    auto strength = hn::LoadU(d, &block.strength[first]);
    if (first != next || skipped - first < lanes) {
      const auto index = hn::Iota(d, static_cast<double>(first));
      const auto unwanted = hn::Or(hn::Lt(index, hn::Set(d, static_cast<double>(next))),
                                   hn::Eq(index, hn::Set(d, static_cast<double>(skipped))));
      strength = hn::IfThenZeroElse(unwanted, strength);
    }
    const auto dx = hn::Sub(hn::Set(d, point.x), hn::LoadU(d, &block.x[first]));
    const auto dy = hn::Sub(hn::Set(d, point.y), hn::LoadU(d, &block.y[first]));
    const auto dz = hn::Sub(hn::Set(d, point.z), hn::LoadU(d, &block.z[first]));
    const auto r2 = squared_length(dx, dy, dz);
    hn::Vec<D> potential;
    hn::Vec<D> field;
    Law::anywhere(d, r2, a2, strength, potential, field);
    if constexpr (kWanted == Wanted::all) v = hn::Add(v, potential);
    // Without fused adds, mirror-image sources cancel exactly and a field on an axis prints as 0.
    const auto ex = hn::Mul(field, dx), ey = hn::Mul(field, dy), ez = hn::Mul(field, dz);
    x = hn::Add(x, ex);
    y = hn::Add(y, ey);
    z = hn::Add(z, ez);
    gross = hn::Add(gross, hn::Add(hn::Abs(ex), hn::Add(hn::Abs(ey), hn::Abs(ez))));
    nearest2 = hn::Min(nearest2, r2);
  }
  if constexpr (kWanted == Wanted::all) sum.sample.potential += total(d, v);
  sum.sample.field = sum.sample.field + Double3{total(d, x), total(d, y), total(d, z)};
  sum.gross_field += total(d, gross);
  sum.clearance = std::min(sum.clearance, std::sqrt(hn::GetLane(hn::MinOfLanes(d, nearest2))));
}

template <class Law, Wanted kWanted>
ExactField sum_blocks(const Sources& sources, Double3 point, std::size_t skipped) {
  const hn::ScalableTag<double> wide;
  ExactField sum{.clearance = HUGE_VAL};
  for (const auto& block : sources.points.blocks) {
    if (block->size() >= hn::Lanes(wide)) {
      add_block<Law, kWanted>(wide, *block, skipped, sources.radius, point, sum);
    } else {
      add_block<Law, kWanted>(hn::CappedTag<double, 1>(), *block, skipped, sources.radius, point, sum);
    }
    skipped = skipped < block->size() ? SIZE_MAX : skipped - block->size();
  }
  return sum;
}

template <class Law>
ExactField sum_for_law(const Sources& sources, Double3 point, std::size_t skipped, Wanted wanted) {
  return wanted == Wanted::all ? sum_blocks<Law, Wanted::all>(sources, point, skipped)
                               : sum_blocks<Law, Wanted::field>(sources, point, skipped);
}

ExactField sum_exactly(const Sources& sources, Double3 point, std::size_t skipped, Wanted wanted) {
  return sources.law == ForceLaw::line ? sum_for_law<LineLawLanes>(sources, point, skipped, wanted)
                                       : sum_for_law<PointLawLanes>(sources, point, skipped, wanted);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_exactly);

ExactField exact_field(const Sources& sources, Double3 point, std::size_t skipped, Wanted wanted) {
  point = project_for_law(sources.law, point);
  ExactField sum = HWY_DYNAMIC_DISPATCH(sum_exactly)(sources, point, skipped, wanted);
  if (sources.extended) add_extended(*sources.extended, sources.radius, point, wanted, sum);
  return sum;
}

}  // namespace efield
#endif
