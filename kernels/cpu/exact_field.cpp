#include "kernels/cpu/exact_field.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/exact_field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

/// Adds whole vectors of the sources from `next` to `end`, and returns the first source left over.
template <class Law, class D>
HWY_INLINE std::size_t add_sources(D d, const SourceBlock& points, std::size_t next, std::size_t end,
                                   double radius, Double3 point, ExactField& sum) {
  const std::size_t lanes = hn::Lanes(d);
  if (next + lanes > end) return next;
  const auto a2 = hn::Set(d, radius * radius);
  auto v = hn::Zero(d), x = v, y = v, z = v, gross = v;
  auto nearest2 = hn::Set(d, HUGE_VAL);
  for (; next + lanes <= end; next += lanes) {
    const auto dx = hn::Sub(hn::Set(d, point.x), hn::LoadU(d, &points.x[next]));
    const auto dy = hn::Sub(hn::Set(d, point.y), hn::LoadU(d, &points.y[next]));
    const auto dz = hn::Sub(hn::Set(d, point.z), hn::LoadU(d, &points.z[next]));
    const auto r2 = squared_length(dx, dy, dz);
    hn::Vec<D> potential;
    hn::Vec<D> field;
    Law::anywhere(d, r2, a2, hn::LoadU(d, &points.strength[next]), potential, field);
    v = hn::Add(v, potential);
    // Without fused adds, mirror-image sources cancel exactly and a field on an axis prints as 0.
    const auto ex = hn::Mul(field, dx), ey = hn::Mul(field, dy), ez = hn::Mul(field, dz);
    x = hn::Add(x, ex);
    y = hn::Add(y, ey);
    z = hn::Add(z, ez);
    gross = hn::Add(gross, hn::Add(hn::Abs(ex), hn::Add(hn::Abs(ey), hn::Abs(ez))));
    nearest2 = hn::Min(nearest2, r2);
  }
  sum.sample.potential += total(d, v);
  sum.sample.field = sum.sample.field + Double3{total(d, x), total(d, y), total(d, z)};
  sum.gross_field += total(d, gross);
  const double nearest = std::sqrt(hn::GetLane(hn::MinOfLanes(d, nearest2)));
  if (nearest < sum.clearance) sum.clearance = nearest;
  return next;
}

template <class Law>
ExactField sum_blocks(const Sources& sources, Double3 point, std::size_t skipped) {
  ExactField sum{.clearance = HUGE_VAL};
  for (std::size_t i = 0; i < sources.points.blocks.size(); ++i) {
    const SourceBlock& block = *sources.points.blocks[i];
    const std::size_t gap =
        i == skipped / SourceBlock::kCapacity ? skipped % SourceBlock::kCapacity : block.size();
    for (const auto& [first, end] : {std::pair<std::size_t, std::size_t>{0, gap}, {gap + 1, block.size()}}) {
      const std::size_t next =
          add_sources<Law>(hn::ScalableTag<double>(), block, first, end, sources.radius, point, sum);
      add_sources<Law>(hn::CappedTag<double, 1>(), block, next, end, sources.radius, point, sum);
    }
  }
  return sum;
}

ExactField sum_exactly(const Sources& sources, Double3 point, std::size_t skipped) {
  return (sources.law == ForceLaw::line ? sum_blocks<LineLawLanes>
                                        : sum_blocks<PointLawLanes>)(sources, point, skipped);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_exactly);

ExactField exact_field(const Sources& sources, Double3 point, std::size_t skipped) {
  return HWY_DYNAMIC_DISPATCH(sum_exactly)(sources, felt(sources.law, point), skipped);
}

}  // namespace efield
#endif
