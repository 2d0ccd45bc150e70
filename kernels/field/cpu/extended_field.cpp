#include "kernels/field/cpu/extended_field.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/field/cpu/panel_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/extended_field.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

using Doubles = hn::CappedTag<double, StripColumns::kPadding>;
using Vector = hn::Vec<Doubles>;

HWY_INLINE Vector all(double value) { return hn::Set(Doubles(), value); }

/// The SIMD version of StripSeries in kernels/shapes/strip.hpp. `x` is along the strip and `y` across it.
template <bool kPotential>
HWY_INLINE void strip_series(Vector x, Vector y, Vector r2, Vector h2, Vector s, Vector& potential,
                             Vector& along, Vector& across) {
  const Vector per_r2 = hn::Div(all(1), r2), scale = hn::Mul(hn::Mul(h2, per_r2), per_r2);
  const Vector a1 = hn::Mul(scale, hn::MulSub(x, x, hn::Mul(y, y))),
               b1 = hn::Mul(hn::Add(scale, scale), hn::Mul(x, y));
  const Vector a2 = hn::MulSub(a1, a1, hn::Mul(b1, b1)), b2 = hn::Mul(hn::Add(a1, a1), b1);
  const Vector a3 = hn::MulSub(a2, a1, hn::Mul(b2, b1)), b3 = hn::MulAdd(a2, b1, hn::Mul(b2, a1));
  const Vector real =
      hn::MulAdd(a1, all(1.0 / 3), hn::MulAdd(a2, all(1.0 / 5), hn::MulAdd(a3, all(1.0 / 7), all(1))));
  const Vector imaginary =
      hn::MulAdd(b1, all(1.0 / 3), hn::MulAdd(b2, all(1.0 / 5), hn::Mul(b3, all(1.0 / 7))));
  const Vector pull = hn::Mul(hn::Add(s, s), per_r2);
  along = hn::Mul(pull, hn::MulSub(x, real, hn::Mul(y, imaginary)));
  across = hn::Mul(pull, hn::MulAdd(x, imaginary, hn::Mul(y, real)));
  if constexpr (kPotential) {
    const Vector rest = hn::MulAdd(a2, all(1.0 / 10), hn::MulSub(a3, all(1.0 / 21), hn::Log(Doubles(), r2)));
    potential = hn::Mul(s, hn::MulAdd(a1, all(1.0 / 3), rest));
  }
}

HWY_INLINE void strip_closed_form(Vector x, Vector y, Vector r2, Vector h, Vector s, Vector& potential,
                                  Vector& along, Vector& across) {
  const Doubles d;
  const Vector h2 = hn::Mul(h, h), y2 = hn::Mul(y, y), least = hn::Mul(all(kStripEdge2), h2);
  const Vector back = hn::Add(x, h), front = hn::Sub(x, h);
  const Vector behind = hn::Log(d, hn::Max(hn::MulAdd(back, back, y2), least));
  const Vector ahead = hn::Log(d, hn::Max(hn::MulAdd(front, front, y2), least));
  // Highway 1.0 has no Atan2.
  const Vector cosine = hn::Sub(r2, h2);
  const Vector acute =
      hn::Atan(d, hn::Div(hn::Abs(hn::Mul(hn::Add(h, h), y)), hn::Max(hn::Abs(cosine), least)));
  const Vector size =
      hn::IfThenElse(hn::Lt(cosine, hn::Zero(d)), hn::Sub(all(std::numbers::pi), acute), acute);
  const Vector twice_angle = hn::IfThenZeroElse(hn::Eq(y, hn::Zero(d)), hn::CopySign(hn::Add(size, size), y));
  const Vector density = hn::Div(s, hn::Add(h, h));
  potential = hn::Mul(
      density,
      hn::NegMulAdd(y, twice_angle, hn::MulAdd(all(4), h, hn::MulSub(front, ahead, hn::Mul(back, behind)))));
  along = hn::Mul(density, hn::Sub(behind, ahead));
  across = hn::Mul(density, twice_angle);
}

/// The field of one strip in each lane, at offset (dx, dy) from its centre. Returns the squared distance from
/// the point to the strip.
template <bool kPotential>
HWY_INLINE Vector strip_lanes(Vector dx, Vector dy, Vector arm_x, Vector arm_y, Vector h, Vector s,
                              Vector& potential, Vector& ex, Vector& ey) {
  const Doubles d;
  const Vector x = hn::MulAdd(dx, arm_x, hn::Mul(dy, arm_y)), y = hn::MulSub(dy, arm_x, hn::Mul(dx, arm_y));
  const Vector r2 = hn::MulAdd(x, x, hn::Mul(y, y)), h2 = hn::Mul(h, h);
  const auto far = hn::Lt(h2, hn::Mul(all(kStripSeriesBelow), r2));
  Vector along = hn::Zero(d), across = along;
  potential = along;
  if (!hn::AllFalse(d, far)) strip_series<kPotential>(x, y, hn::Max(r2, h2), h2, s, potential, along, across);
  if (!hn::AllTrue(d, far)) {
    Vector near_potential, near_along, near_across;
    strip_closed_form(x, y, r2, h, s, near_potential, near_along, near_across);
    potential = hn::IfThenElse(far, potential, near_potential);
    along = hn::IfThenElse(far, along, near_along);
    across = hn::IfThenElse(far, across, near_across);
  }
  ex = hn::MulSub(along, arm_x, hn::Mul(across, arm_y));
  ey = hn::MulAdd(along, arm_y, hn::Mul(across, arm_x));
  const Vector beyond = hn::Max(hn::Sub(hn::Abs(x), h), hn::Zero(d));
  return hn::MulAdd(beyond, beyond, hn::Mul(y, y));
}

template <bool kPotential>
HWY_INLINE Vector strips_at(const StripColumns& strips, std::size_t first, Double3 point, Vector& potential,
                            Vector& ex, Vector& ey) {
  const auto load = [&](const std::vector<double>& column)
                        HWY_ATTR { return hn::LoadU(Doubles(), &column[first]); };
  return strip_lanes<kPotential>(hn::Sub(all(point.x), load(strips.x)), hn::Sub(all(point.y), load(strips.y)),
                                 load(strips.arm_x), load(strips.arm_y), load(strips.radius),
                                 load(strips.strength), potential, ex, ey);
}

template <bool kPotential>
void add_strips(const StripColumns& strips, Double3 point, ExactField& sum) {
  const Doubles d;
  Vector v = hn::Zero(d), x = v, y = v, gross = v, nearest2 = all(HUGE_VAL);
  for (std::size_t i = 0; i < strips.x.size(); i += hn::Lanes(d)) {
    Vector potential, ex, ey;
    nearest2 = hn::Min(nearest2, strips_at<kPotential>(strips, i, point, potential, ex, ey));
    v = hn::Add(v, potential), x = hn::Add(x, ex), y = hn::Add(y, ey);
    gross = hn::Add(gross, hn::Add(hn::Abs(ex), hn::Abs(ey)));
  }
  sum.sample = sum.sample + FieldSample{total(d, v), {total(d, x), total(d, y), 0}};
  sum.gross_field += total(d, gross);
  sum.surface_gap = std::min(sum.surface_gap, std::sqrt(hn::GetLane(hn::MinOfLanes(d, nearest2))));
}

void sum_strips(const StripColumns& strips, Double3 point, Wanted wanted, ExactField& sum) {
  (wanted != Wanted::all ? add_strips<false> : add_strips<true>)(strips, point, sum);
}

void each_strip(const StripColumns& strips, Double3 point, double weight, double* potentials) {
  const Doubles d;
  for (std::size_t i = 0; i < strips.x.size(); i += hn::Lanes(d)) {
    Vector potential, ex, ey;
    strips_at<true>(strips, i, point, potential, ex, ey);
    hn::StoreU(hn::MulAdd(all(weight), potential, hn::LoadU(d, potentials + i)), d, potentials + i);
  }
}

void add_strip_to_batch(const ExtendedSource& strip, PointBatch& batch) {
  const Doubles d;
  const Double3 origin = batch.origin - strip.centre;
  for (std::size_t i = 0; i < batch.count; i += hn::Lanes(d)) {
    const auto keep = [&](Vector value, int plane) HWY_ATTR {
      hn::Store(hn::Add(hn::Load(d, &batch.sums[plane][i]), value), d, &batch.sums[plane][i]);
    };
    Vector potential, ex, ey;
    strip_lanes<true>(hn::Add(all(origin.x), hn::Load(d, &batch.x[i])),
                      hn::Add(all(origin.y), hn::Load(d, &batch.y[i])), all(strip.arm.x), all(strip.arm.y),
                      all(strip.radius), all(strip.strength), potential, ex, ey);
    keep(potential, 0), keep(ex, 1), keep(ey, 2);
  }
}

/// The SIMD version of TubeForm::field(), whose logarithm the compiler would not vectorise.
void add_tube_to_batch(const ExtendedSource& tube, PointBatch& batch) {
  const Doubles d;
  const Double3 origin = batch.origin - tube.centre;
  const double radius2 = tube.radius * tube.radius;
  for (std::size_t i = 0; i < batch.count; i += hn::Lanes(d)) {
    const auto keep = [&](Vector factor, Vector value, int plane) HWY_ATTR {
      hn::Store(hn::MulAdd(factor, value, hn::Load(d, &batch.sums[plane][i])), d, &batch.sums[plane][i]);
    };
    const Vector x = hn::Add(all(origin.x), hn::Load(d, &batch.x[i]));
    const Vector y = hn::Add(all(origin.y), hn::Load(d, &batch.y[i]));
    const Vector depth = hn::NegMulAdd(y, y, hn::NegMulAdd(x, x, all(radius2)));
    const Vector inside =
        hn::IfThenElseZero(hn::Gt(depth, hn::Zero(d)), all(1 - dot(tube.arm, tube.arm) / radius2));
    const Vector dx = hn::Sub(x, all(tube.arm.x)), dy = hn::Sub(y, all(tube.arm.y));
    const Vector r2 = hn::MulAdd(inside, depth, hn::MulAdd(dx, dx, hn::Mul(dy, dy)));
    const Vector pull = hn::Div(all(2 * tube.strength), r2);
    keep(all(-tube.strength), hn::Log(d, r2), 0);
    keep(pull, hn::NegMulAdd(inside, x, dx), 1);
    keep(pull, hn::NegMulAdd(inside, y, dy), 2);
  }
}

template <class Field>
HWY_INLINE void add_to_batch(const ExtendedSource& source, PointBatch& batch, const Field& field) {
  const Double3 origin = batch.origin - source.centre;
  const std::size_t count = batch.count;
  for (std::size_t i = 0; i < count; ++i) {
    const FieldSample sample = field(Double3{origin.x + batch.x[i], origin.y + batch.y[i], origin.z});
    batch.sums[0][i] += sample.potential, batch.sums[1][i] += sample.field.x,
        batch.sums[2][i] += sample.field.y;
  }
}

void sum_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed, double wire_radius,
               PointBatch& batch) {
  for (PointBatch::Column& column : batch.sums) std::fill_n(column.begin(), batch.count, 0.0);
  for (const std::uint32_t index : listed) {
    if (is_panel_element(sources.list()[index])) continue;
    const ExtendedSource source = sources.list()[index];
    if (source.kind == ExtendedSource::Kind::strip) {
      add_strip_to_batch(source, batch);
    } else if (source.kind == ExtendedSource::Kind::shell) {
      // There can be hundreds of shells. Calling their form directly lets the compiler vectorise the loop.
      add_to_batch(source, batch, [&](Double3 offset) HWY_ATTR { return ShellForm::field(source, offset); });
    } else if (source.kind == ExtendedSource::Kind::tube) {
      add_tube_to_batch(source, batch);
    } else {
      add_to_batch(source, batch,
                   [&](Double3 offset) HWY_ATTR { return field_of(source, offset, wire_radius); });
    }
  }
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_strips);
HWY_EXPORT(each_strip);
HWY_EXPORT(sum_batch);

void add_extended(const ExtendedSources& sources, double wire_radius, Double3 point, Wanted wanted,
                  ExactField& sum) {
  ExactField own{.sample = sources.applied_at(point), .clearance = sum.clearance};
  const auto size_of = [](Double3 field) {
    return std::abs(field.x) + std::abs(field.y) + std::abs(field.z);
  };
  own.gross_field = size_of(own.sample.field);
  if (!sources.strips().x.empty()) HWY_DYNAMIC_DISPATCH(sum_strips)(sources.strips(), point, wanted, own);
  if (sources.panels().count() > 0) add_panels(sources, point, wanted, own);
  double last_radius = 0;
  Double3 last_centre;
  for (const ExtendedSource& source : sources.others()) {
    // Discarding a tube's potential lets the compiler drop its logarithm, which takes most of the time.
    const FieldSample sample = source.kind == ExtendedSource::Kind::tube && wanted != Wanted::all
                                   ? FieldSample{0, TubeForm::field(source, point - source.centre).field}
                                   : field_of(source, point - source.centre, wire_radius);
    own.sample = own.sample + sample;
    own.gross_field += size_of(sample.field);
    // The shells of one sphere, or the tubes of one cylinder, are neighbours in the list.
    const bool is_round = acts_as_point(source) && !is_solid(source);
    const bool same_surface = is_round && source.radius == last_radius && source.centre.x == last_centre.x &&
                              source.centre.y == last_centre.y && source.centre.z == last_centre.z;
    if (same_surface) continue;
    last_radius = is_round ? source.radius : 0, last_centre = source.centre;
    const double gap = norm(offset_from(source, point));
    if (is_solid(source)) {
      // The field has only a kink at its surface.
      own.clearance = std::min(own.clearance, gap + 0.2 * (source.radius - source.inner_radius));
    } else {
      own.surface_gap = std::min(own.surface_gap, std::max(gap - (is_wire(source) ? wire_radius : 0), 0.0));
    }
  }
  // By symmetry Ez is zero here; rounding error would otherwise push a charge out of the plane.
  if (sources.mirrored() && point.z == 0) own.sample.field.z = 0;
  sum.sample =
      sources.metal().contains(point) ? FieldSample{sources.metal().potential} : sum.sample + own.sample;
  sum.clearance = own.clearance;
  sum.gross_field += own.gross_field;
  sum.surface_gap = own.surface_gap;
}

void add_strip_potentials(const StripColumns& strips, Double3 point, double weight, double* potentials) {
  HWY_DYNAMIC_DISPATCH(each_strip)(strips, point, weight, potentials);
}

void sum_at_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed, double wire_radius,
                  PointBatch& batch) {
  HWY_DYNAMIC_DISPATCH(sum_batch)(sources, listed, wire_radius, batch);
  if (sources.panels().count() > 0) add_panels_to_batch(sources, listed, batch);
}

}  // namespace efield
#endif
