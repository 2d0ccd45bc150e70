// The fields of extended sources, for the host and the device. Each kind has a form, which gives:
//   field()         V and E at an offset from the centre
//   from_nearest()  that offset, measured instead from the nearest point of the curve or the surface
//   length()        the length of its outline in the plane through its centre
//   at()            for a curve, the points along it
// and the flags of FormDefaults.
#pragma once

#include "kernels/shapes/ball.hpp"
#include "kernels/shapes/bar.hpp"
#include "kernels/shapes/cylinder.hpp"
#include "kernels/shapes/disc.hpp"
#include "kernels/shapes/panel.hpp"
#include "kernels/shapes/prism.hpp"
#include "kernels/shapes/ring.hpp"
#include "kernels/shapes/rod.hpp"
#include "kernels/shapes/round_bar.hpp"
#include "kernels/shapes/sheet.hpp"
#include "kernels/shapes/shell.hpp"
#include "kernels/shapes/strip.hpp"
#include "kernels/shapes/tube.hpp"

namespace efield {

/// Calls `work` with the form of the source's kind.
template <class Work>
EFIELD_SHARED auto with_form(const ExtendedSource& source, const Work& work) {
  switch (source.kind) {
    case ExtendedSource::Kind::strip:
      return work(StripForm{});
    case ExtendedSource::Kind::tube:
      return work(TubeForm{});
    case ExtendedSource::Kind::rod:
      return work(RodForm{});
    case ExtendedSource::Kind::ring:
      return work(RingForm{});
    case ExtendedSource::Kind::shell:
      return work(ShellForm{});
    case ExtendedSource::Kind::round_bar:
      return work(RoundBarForm{});
    case ExtendedSource::Kind::bar:
      return work(BarForm{});
    case ExtendedSource::Kind::ball:
      return work(BallForm{});
    case ExtendedSource::Kind::disc:
      return work(DiscForm{});
    case ExtendedSource::Kind::cylinder:
      return work(CylinderForm{});
    case ExtendedSource::Kind::panel:
      return work(PanelForm{});
    case ExtendedSource::Kind::prism:
      return work(PrismForm{});
    case ExtendedSource::Kind::sheet:
      return work(SheetForm{});
  }
  __builtin_unreachable();
}

/// At `offset` from the source's centre. `wire_radius` is the radius of a wire.
EFIELD_SHARED FieldSample field_of(const ExtendedSource& source, Double3 offset, double wire_radius) {
  return with_form(source, [&](auto form) { return form.field(source, offset, wire_radius); });
}

/// The vector to `point` from the source's nearest point.
EFIELD_SHARED Double3 offset_from(const ExtendedSource& source, Double3 point) {
  return with_form(source, [&](auto form) { return form.from_nearest(source, point - source.centre); });
}

/// Whether the source is a wire (a rod or a ring), whose radius is that of the scene's charges.
EFIELD_SHARED bool is_wire(const ExtendedSource& source) {
  return with_form(source, [](auto form) { return form.kIsWire; });
}

/// Whether the source is a sphere or a circle whose field outside is that of a single point source.
EFIELD_SHARED bool acts_as_point(const ExtendedSource& source) {
  return with_form(source, [](auto form) { return form.kActsAsPoint; });
}

EFIELD_SHARED bool is_solid(const ExtendedSource& source) {
  return with_form(source, [](auto form) { return form.kIsSolid; });
}

/// Whether the source's field is smooth enough to be interpolated over a square of this side around `point`.
EFIELD_SHARED bool is_far_from(const ExtendedSource& source, Double3 point, double side, double wire_radius) {
  constexpr double kToCorner = 0.71, kClear = 1.7;  // in sides
  if (source.kind == ExtendedSource::Kind::panel) {
    // The gap to a panel is at most that to its centre, and at least that to the disc that bounds it.
    const Double3 offset = point - source.centre;
    const double distance2 = dot(offset, offset), height = dot(offset, source.axis), clear = kClear * side;
    if (distance2 < clear * clear) return false;
    const double beyond = std::sqrt(std::fabs(distance2 - height * height)) - source.radius;
    if (height * height + (beyond > 0 ? beyond * beyond : 0) >= clear * clear) return true;
  }
  const double gap = norm(offset_from(source, point));
  if (!acts_as_point(source))
    return gap >= std::fmax(kClear * side, kToCorner * side + (is_wire(source) ? wire_radius : 0));
  const Double3 from_pole = point - source.centre - source.arm;
  return gap >= kToCorner * side && dot(from_pole, from_pole) >= kClear * kClear * side * side;
}

}  // namespace efield
