#include "kernels/field/cpu/panel_field.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/panel_field.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

#define EFIELD_LANES HWY_INLINE
#include "kernels/shapes/panels/panel_lanes-inl.hpp"
#undef EFIELD_LANES

template <class Real>
struct VectorMaths {
  using Tag = hn::CappedTag<Real, PanelColumns<Real>::kPadding>;
  using Number = hn::Vec<Tag>;

  static HWY_INLINE Number of(double value) { return hn::Set(Tag(), static_cast<Real>(value)); }
  static HWY_INLINE Number sqrt(Number x) { return hn::Sqrt(x); }
  static HWY_INLINE Number log(Number x) { return hn::Log(Tag(), x); }
  static HWY_INLINE Number atan(Number x) { return hn::Atan(Tag(), x); }
  static HWY_INLINE Number min(Number a, Number b) { return hn::Min(a, b); }
  static HWY_INLINE Number max(Number a, Number b) { return hn::Max(a, b); }
  static HWY_INLINE Number abs(Number x) { return hn::Abs(x); }
  static HWY_INLINE Number with_sign_of(Number size, Number sign) { return hn::CopySign(size, sign); }
  static HWY_INLINE Number choose(hn::Mask<Tag> condition, Number yes, Number no) {
    return hn::IfThenElse(condition, yes, no);
  }
  static HWY_INLINE bool any(hn::Mask<Tag> condition) { return !hn::AllFalse(Tag(), condition); }
  static HWY_INLINE void add_to(Real* sums, Number value) {
    hn::StoreU(value + hn::LoadU(Tag(), sums), Tag(), sums);
  }
};

/// Calls `visit` with the index and the fields of each vector of panels, in the columns' units.
template <class Real, class Visit>
HWY_INLINE void for_each_vector(const PanelColumns<Real>& columns, Double3 point, const Visit& visit) {
  using Maths = VectorMaths<Real>;
  const typename Maths::Tag d;
  const Double3 at = 1 / columns.units().length * (point - columns.units().origin);
  const Real* terms = columns.column(PanelTerm::x);
  const std::size_t stride = columns.padded_count();
  for (std::size_t i = 0; i < columns.count(); i += hn::Lanes(d)) {
    const auto term = [&](PanelTerm which) HWY_ATTR {
      return hn::LoadU(d, terms + static_cast<std::size_t>(which) * stride + i);
    };
    const auto offset = [&](double own, PanelTerm high, PanelTerm low) HWY_ATTR {
      if constexpr (sizeof(Real) == sizeof(double)) return Maths::of(own) - term(high);
      return (Maths::of(own) - term(high)) + (Maths::of(own - static_cast<Real>(own)) - term(low));
    };
    visit(i, PanelLanes<Maths>(offset(at.x, PanelTerm::x, PanelTerm::x_low),
                               offset(at.y, PanelTerm::y, PanelTerm::y_low),
                               offset(at.z, PanelTerm::z, PanelTerm::z_low), term));
  }
}

template <class Real>
void sum_columns(const PanelColumns<Real>& columns, Double3 point, ExactField& sum) {
  using Maths = VectorMaths<Real>;
  const typename Maths::Tag d;
  auto v = Maths::of(0), x = v, y = v, z = v, gross = v, nearest2 = Maths::of(HUGE_VAL);
  for_each_vector(columns, point, [&](std::size_t /*index*/, const PanelLanes<Maths>& one) HWY_ATTR {
    v += one.potential, x += one.ex, y += one.ey, z += one.ez;
    gross += hn::Abs(one.ex) + hn::Abs(one.ey) + hn::Abs(one.ez);
    nearest2 = hn::Min(nearest2, one.distance2);
  });
  const PanelUnits& units = columns.units();
  sum.sample = sum.sample + units.in_si({total(d, v), {total(d, x), total(d, y), total(d, z)}});
  sum.gross_field += units.in_si({0, {total(d, gross)}}).field.x;
  sum.surface_gap =
      std::min(sum.surface_gap, units.length * std::sqrt(hn::GetLane(hn::MinOfLanes(d, nearest2))));
}

void sum_panels(const ExtendedSources& sources, Double3 point, Wanted wanted, ExactField& sum) {
  // Far away the panels' fields may cancel, which floats would not resolve.
  const PanelColumns<float>& floats = sources.panels_for_plane(point.z);
  const bool is_near = norm(point - floats.units().origin) < 300 * floats.units().length;
  wanted == Wanted::picture&& is_near ? sum_columns(floats, point, sum)
                                      : sum_columns(sources.panels(), point, sum);
}

void each_panel(const PanelColumns<double>& columns, Double3 point, double weight, PanelSamples& samples) {
  using Maths = VectorMaths<double>;
  const FieldSample unit = columns.units().in_si({weight, {weight}});
  for_each_vector(columns, point, [&](std::size_t i, const PanelLanes<Maths>& one) HWY_ATTR {
    const auto per_field = Maths::of(unit.field.x);
    Maths::add_to(&samples.potential[i], Maths::of(unit.potential) * one.potential);
    Maths::add_to(&samples.x[i], per_field * one.ex), Maths::add_to(&samples.y[i], per_field * one.ey);
    Maths::add_to(&samples.z[i], per_field * one.ez);
  });
}

/// Adds those of the listed panels that suit this precision.
template <class Real>
void add_in_precision(const ExtendedSources& sources, std::span<const std::uint32_t> listed,
                      PointBatch& batch) {
  using Maths = VectorMaths<Real>;
  const typename Maths::Tag d;
  const PanelUnits units{batch.origin, sources.panels().units().length, sources.panels().units().strength};
  const bool halved = batch.origin.z == 0 && sources.has_mirrored_panels();
  const double span = std::abs(batch.x[batch.count - 1] - batch.x[0]);
  std::array<std::array<Real, PointBatch::kMost>, 5> planes;  // x, y, and the three sums
  bool is_used = false;
  for (const std::uint32_t index : listed) {
    const ExtendedSource& panel = sources.list()[index];
    if (!is_panel_element(panel) || suits_floats(panel, span) != (sizeof(Real) == sizeof(float))) continue;
    const int weight = halved ? mirror_weight(panel) : 1;
    if (weight == 0) continue;
    for (std::size_t i = 0; i < batch.count && !is_used; ++i) {
      planes[0][i] = static_cast<Real>(batch.x[i] / units.length),
      planes[1][i] = static_cast<Real>(batch.y[i] / units.length);
      planes[2][i] = planes[3][i] = planes[4][i] = 0;
    }
    is_used = true;
    const PanelTerms<Real> terms(panel, units, weight);
    const auto term = [&](PanelTerm which) HWY_ATTR { return hn::Set(d, terms[which]); };
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(d)) {
      const PanelLanes<Maths> one(hn::LoadU(d, &planes[0][i]) - term(PanelTerm::x),
                                  hn::LoadU(d, &planes[1][i]) - term(PanelTerm::y),
                                  hn::Neg(term(PanelTerm::z)), term);
      Maths::add_to(&planes[2][i], one.potential), Maths::add_to(&planes[3][i], one.ex),
          Maths::add_to(&planes[4][i], one.ey);
    }
  }
  const FieldSample unit = units.in_si({1, {1}});
  for (std::size_t i = 0; i < batch.count && is_used; ++i) {
    batch.sums[0][i] += unit.potential * planes[2][i];
    batch.sums[1][i] += unit.field.x * planes[3][i], batch.sums[2][i] += unit.field.x * planes[4][i];
  }
}

void panels_at_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed,
                     PointBatch& batch) {
  add_in_precision<float>(sources, listed, batch);
  add_in_precision<double>(sources, listed, batch);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_panels);
HWY_EXPORT(each_panel);
HWY_EXPORT(panels_at_batch);

void add_panels(const ExtendedSources& sources, Double3 point, Wanted wanted, ExactField& sum) {
  HWY_DYNAMIC_DISPATCH(sum_panels)(sources, point, wanted, sum);
}

void add_each_panel(const PanelColumns<double>& columns, Double3 point, double weight,
                    PanelSamples& samples) {
  if (columns.count() > 0) HWY_DYNAMIC_DISPATCH(each_panel)(columns, point, weight, samples);
}

void add_panels_to_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed,
                         PointBatch& batch) {
  HWY_DYNAMIC_DISPATCH(panels_at_batch)(sources, listed, batch);
}

}  // namespace efield
#endif
