#include "kernels/field/cpu/panel_field.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/panel_field.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

using Doubles = hn::CappedTag<double, StripColumns::kPadding>;
using Vector = hn::Vec<Doubles>;

HWY_INLINE Vector all(double value) { return hn::Set(Doubles(), value); }

/// The SIMD version of quadrupole_field(), for second moments without a trace. `load` gives the lanes of a
/// column of PanelColumns. Lanes that are within their panel's reach get no field.
struct FarPanels {
  Vector r2, potential, ex, ey, ez;
  hn::Mask<Doubles> near;

  template <class Load>
  HWY_INLINE FarPanels(Vector x, Vector y, Vector z, const Load& load) : r2(squared_length(x, y, z)) {
    const auto row = [&](auto a, auto b, auto c) HWY_ATTR {
      return hn::MulAdd(load(a), x, hn::MulAdd(load(b), y, hn::Mul(load(c), z)));
    };
    using Columns = PanelColumns;
    const Vector mx = row(&Columns::xx, &Columns::xy, &Columns::xz),
                 my = row(&Columns::xy, &Columns::yy, &Columns::yz),
                 mz = row(&Columns::xz, &Columns::yz, &Columns::zz);
    near = hn::Le(r2, load(&Columns::reach2));
    const Vector s = hn::IfThenZeroElse(near, inverse_root(Doubles(), r2)), s2 = hn::Mul(s, s);
    const Vector along = hn::Mul(hn::Mul(hn::MulAdd(x, mx, hn::MulAdd(y, my, hn::Mul(z, mz))), s2), s2);
    const Vector monopole = hn::Mul(load(&Columns::strength), s), pull = hn::Mul(monopole, s2);
    const Vector radial = hn::Mul(pull, hn::MulAdd(all(7.5), along, all(1))),
                 across = hn::Mul(pull, hn::Mul(all(3), s2));
    potential = hn::Mul(monopole, hn::MulAdd(all(1.5), along, all(1)));
    ex = hn::MulSub(radial, x, hn::Mul(across, mx));
    ey = hn::MulSub(radial, y, hn::Mul(across, my));
    ez = hn::MulSub(radial, z, hn::Mul(across, mz));
  }

  /// Calls `visit` with each lane that got no field.
  template <class Visit>
  HWY_INLINE void for_each_near(const Visit& visit) const {
    if (hn::AllFalse(Doubles(), near)) return;
    std::uint8_t bits[8]{};
    hn::StoreMaskBits(Doubles(), near, bits);
    for (std::size_t lane = 0; lane < hn::Lanes(Doubles()); ++lane) {
      if ((bits[0] >> lane & 1) != 0) visit(lane);
    }
  }
};

HWY_INLINE FarPanels panels_at(const PanelColumns& columns, std::size_t first, Double3 point) {
  const auto load = [&](auto column) HWY_ATTR { return hn::LoadU(Doubles(), &(columns.*column)[first]); };
  return {hn::Sub(all(point.x), load(&PanelColumns::x)), hn::Sub(all(point.y), load(&PanelColumns::y)),
          hn::Sub(all(point.z), load(&PanelColumns::z)), load};
}

HWY_INLINE void accumulate(Vector value, double* sums) {
  hn::StoreU(hn::Add(value, hn::LoadU(Doubles(), sums)), Doubles(), sums);
}

void sum_panels(const PanelColumns& columns, Double3 point, ExactField& sum) {
  const Doubles d;
  Vector v = hn::Zero(d), x = v, y = v, z = v, gross = v, nearest2 = all(HUGE_VAL);
  double gap = HUGE_VAL;
  for (std::size_t i = 0; i < columns.x.size(); i += hn::Lanes(d)) {
    const FarPanels far = panels_at(columns, i, point);
    v = hn::Add(v, far.potential), x = hn::Add(x, far.ex), y = hn::Add(y, far.ey), z = hn::Add(z, far.ez);
    gross = hn::Add(gross, hn::Add(hn::Abs(far.ex), hn::Add(hn::Abs(far.ey), hn::Abs(far.ez))));
    nearest2 = hn::Min(nearest2, far.r2);
    far.for_each_near([&](std::size_t lane) HWY_ATTR {
      if (i + lane >= columns.panels.size()) return;
      const ExtendedSource& panel = columns.panels[i + lane];
      const Double3 offset = point - panel.centre;
      const FieldSample sample = PanelForm::near_field(panel, offset);
      sum.sample = sum.sample + sample;
      sum.gross_field += std::abs(sample.field.x) + std::abs(sample.field.y) + std::abs(sample.field.z);
      if (norm(offset) - panel.radius < gap)
        gap = std::min(gap, norm(PanelForm::from_nearest(panel, offset)));
    });
  }
  sum.sample = sum.sample + FieldSample{total(d, v), {total(d, x), total(d, y), total(d, z)}};
  sum.gross_field += total(d, gross);
  // The centre of a far panel is nearly as close as its nearest point.
  sum.surface_gap = std::min({sum.surface_gap, gap, std::sqrt(hn::GetLane(hn::MinOfLanes(d, nearest2)))});
}

void each_panel(const PanelColumns& columns, Double3 point, double weight, PanelSamples& samples) {
  for (std::size_t i = 0; i < columns.x.size(); i += hn::Lanes(Doubles())) {
    const FarPanels far = panels_at(columns, i, point);
    accumulate(hn::Mul(all(weight), far.potential), &samples.potential[i]);
    accumulate(hn::Mul(all(weight), far.ex), &samples.x[i]);
    accumulate(hn::Mul(all(weight), far.ey), &samples.y[i]);
    accumulate(hn::Mul(all(weight), far.ez), &samples.z[i]);
    far.for_each_near([&](std::size_t lane) HWY_ATTR {
      const std::size_t index = i + lane;
      if (index >= columns.panels.size()) return;
      const ExtendedSource& panel = columns.panels[index];
      const FieldSample sample = weight * PanelForm::near_field(panel, point - panel.centre);
      samples.potential[index] += sample.potential;
      samples.x[index] += sample.field.x, samples.y[index] += sample.field.y,
          samples.z[index] += sample.field.z;
    });
  }
}

void panel_at_batch(const PanelColumns& columns, std::size_t index, PointBatch& batch) {
  const Doubles d;
  const ExtendedSource& panel = columns.panels[index];
  const Double3 origin = batch.origin - panel.centre;
  const auto load = [&](auto column) HWY_ATTR { return all((columns.*column)[index]); };
  for (std::size_t i = 0; i < batch.count; i += hn::Lanes(d)) {
    const FarPanels far(hn::Add(all(origin.x), hn::Load(d, &batch.x[i])),
                        hn::Add(all(origin.y), hn::Load(d, &batch.y[i])), all(origin.z), load);
    accumulate(far.potential, &batch.sums[0][i]);
    accumulate(far.ex, &batch.sums[1][i]), accumulate(far.ey, &batch.sums[2][i]);
    far.for_each_near([&](std::size_t lane) HWY_ATTR {
      const std::size_t at = i + lane;
      const FieldSample sample = PanelForm::near_field(panel, origin + Double3{batch.x[at], batch.y[at], 0});
      batch.sums[0][at] += sample.potential;
      batch.sums[1][at] += sample.field.x, batch.sums[2][at] += sample.field.y;
    });
  }
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_panels);
HWY_EXPORT(each_panel);
HWY_EXPORT(panel_at_batch);

void add_panels(const PanelColumns& columns, Double3 point, ExactField& sum) {
  HWY_DYNAMIC_DISPATCH(sum_panels)(columns, point, sum);
}

void add_each_panel(const PanelColumns& columns, Double3 point, double weight, PanelSamples& samples) {
  HWY_DYNAMIC_DISPATCH(each_panel)(columns, point, weight, samples);
}

void add_panel_to_batch(const PanelColumns& columns, std::size_t index, PointBatch& batch) {
  HWY_DYNAMIC_DISPATCH(panel_at_batch)(columns, index, batch);
}

}  // namespace efield
#endif
