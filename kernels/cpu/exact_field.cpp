#include "kernels/cpu/exact_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/exact_field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

/// Adds whole vectors of sources from `next` on, and returns the first source left over.
template <class Law, class D>
HWY_INLINE std::size_t add_sources(D d, const Sources& sources, std::size_t next, Double3 point,
                                   ExactField& sum) {
  const PointSources& points = sources.points;
  const std::size_t lanes = hn::Lanes(d);
  if (next + lanes > points.size()) return next;
  const auto a2 = hn::Set(d, sources.radius * sources.radius);
  auto v = hn::Zero(d), x = v, y = v, z = v, gross = v;
  auto nearest2 = hn::Set(d, HUGE_VAL);
  for (; next + lanes <= points.size(); next += lanes) {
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

ExactField sum_exactly(const Sources& sources, Double3 point) {
  ExactField sum{.clearance = HUGE_VAL};
  const std::size_t next = add_sources<PointLawLanes>(hn::ScalableTag<double>(), sources, 0, point, sum);
  add_sources<PointLawLanes>(hn::CappedTag<double, 1>(), sources, next, point, sum);
  return sum;
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_exactly);

ExactField exact_field(const Sources& sources, Double3 point) {
  return HWY_DYNAMIC_DISPATCH(sum_exactly)(sources, point);
}

}  // namespace efield
#endif
