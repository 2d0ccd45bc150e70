#include "physics/boundary/element_means.hpp"

#include <algorithm>
#include <complex>

#include "kernels/shapes/closed_forms.hpp"
#include "kernels/shapes/source_geometry.hpp"
#include "physics/boundary/mesh/basis.hpp"

namespace efield {
namespace {

using Complex = std::complex<double>;

/// The mean of ln |z - w| over two segments with complex half-lengths u and v, in units of the offset between
/// their centres. In those units no difference z - w lies on the logarithm's branch cut.
double mean_logarithm(Complex u, Complex v) {
  if (std::norm(u) + std::norm(v) < 0.02) {
    // The series up to the eighth power, in u² + v² and u²v². It errs by about 10⁻¹⁰.
    const Complex sum = u * u + v * v, product = u * u * (v * v), sum2 = sum * sum;
    return -(sum / 6.0 + sum2 / 20.0 + product / 15.0 + sum * (sum2 / 42.0 + product * (2.0 / 21)) +
             sum2 * (sum2 / 72.0 + product / 9.0) + product * product * (2.0 / 45))
                .real();
  }
  // std::log() of a complex number takes several times as long, for a precision near |z| = 1 that is not
  // needed.
  const auto twice_integrated = [](Complex z) {
    return std::norm(z) < 1e-30 ? 0
                                : z * z * Complex(0.25 * std::log(std::norm(z)) - 0.75, 0.5 * std::arg(z));
  };
  const Complex sum = twice_integrated(1.0 + u + v) - twice_integrated(1.0 + u - v) -
                      twice_integrated(1.0 - u + v) + twice_integrated(1.0 - u - v);
  return (sum / (4.0 * u * v)).real();
}

/// The same for 1 / (z - w).
Complex mean_reciprocal(Complex u, Complex v) {
  if (std::norm(u) + std::norm(v) < 0.02) {
    const Complex sum = u * u + v * v, product = u * u * (v * v), sum2 = sum * sum;
    return 1.0 + sum / 3.0 + sum2 / 5.0 + product * (4.0 / 15) + sum * (sum2 / 7.0 + product * (4.0 / 7)) +
           sum2 * (sum2 / 9.0 + product * (8.0 / 9)) + product * product * (16.0 / 45);
  }
  const auto twice_integrated = [](Complex z) {
    return std::norm(z) < 1e-30 ? 0 : z * Complex(0.5 * std::log(std::norm(z)), std::arg(z));
  };
  return (twice_integrated(1.0 + u + v) - twice_integrated(1.0 + u - v) - twice_integrated(1.0 - u + v) +
          twice_integrated(1.0 - u - v)) /
         (4.0 * u * v);
}

/// The field of strip `b` with unit strength, averaged over strip `a`.
Double3 field_between_strips(const ExtendedSource& a, const ExtendedSource& b) {
  const Complex offset(a.centre.x - b.centre.x, a.centre.y - b.centre.y);
  const double distance2 = std::norm(offset);
  if (distance2 == 0) return {};
  if (a.radius < 1e-6 * b.radius) return 1 / b.strength * StripForm::field(b, a.centre - b.centre).field;
  if (b.radius < 1e-6 * a.radius) return -1.0 * field_between_strips(b, a);
  const auto half = [&](const ExtendedSource& strip) {
    return strip.radius / distance2 * Complex(strip.arm.x, strip.arm.y) * std::conj(offset);
  };
  const Complex field = 2 / distance2 * std::conj(mean_reciprocal(half(a), half(b))) * offset;
  return {field.real(), field.imag(), 0};
}

/// The potential of one strip of unit strength, averaged over the other. The strips must not cross.
double between_strips(const ExtendedSource& a, const ExtendedSource& b) {
  const Complex offset(a.centre.x - b.centre.x, a.centre.y - b.centre.y);
  const double distance2 = std::norm(offset);
  if (distance2 == 0) return 3 - 2 * std::log(2 * a.radius);
  // A strip beside a far longer one is treated as a point, since the closed form would lose precision.
  if (a.radius < 1e-6 * b.radius) return StripForm::field(b, a.centre - b.centre).potential / b.strength;
  if (b.radius < 1e-6 * a.radius) return between_strips(b, a);
  const auto half = [&](const ExtendedSource& strip) {
    return strip.radius / distance2 * Complex(strip.arm.x, strip.arm.y) * std::conj(offset);
  };
  return -std::log(distance2) - 2 * mean_logarithm(half(a), half(b));
}

bool is_strip(const ExtendedSource& source) { return source.kind == ExtendedSource::Kind::strip; }

FieldSample sample_at(const ExtendedSource& source, Double3 centre, Double3 offset, double wire_radius) {
  return field_of(source, centre - source.centre + offset, wire_radius);
}

/// The squared distance of a round source's pole from its centre, in radii.
double pole_ratio2(const ExtendedSource& round) {
  return dot(round.arm, round.arm) / (round.radius * round.radius);
}

/// To what is outside it, a round source is a charge at its pole. To what is inside, it is the Kelvin image
/// of that charge.
FieldSample over_round(const ExtendedSource& round, const ExtendedSource& source, bool within,
                       double wire_radius) {
  if (!within) return sample_at(source, round.centre, round.arm, wire_radius);
  const double ratio2 = pole_ratio2(round);
  if (ratio2 < 1e-30) return {source.strength * field_of(round, {}, 0).potential};
  const FieldSample at_image = sample_at(source, round.centre, 1 / ratio2 * round.arm, wire_radius);
  return round.kind == ExtendedSource::Kind::tube
             ? at_image + FieldSample{-source.strength * std::log(ratio2)}
             : 1 / std::sqrt(ratio2) * at_image;
}

/// For all pairs but two strips.
FieldSample mean_over(const ExtendedSource& element, const ExtendedSource& source, double wire_radius) {
  if (acts_as_point(element)) return over_round(element, source, is_within(source, element), wire_radius);
  if (acts_as_point(source)) {
    // Each pulls on the other as hard as it is pulled.
    ExtendedSource unit = source;
    unit.strength = 1;
    const FieldSample reverse = over_round(unit, element, is_within(element, source), 0);
    return source.strength * FieldSample{reverse.potential, -1.0 * reverse.field};
  }
  if (is_strip(element)) {
    return gauss_legendre(-0.5, 0.5, [&](double share) {
      return sample_at(source, element.centre, 2 * share * element.radius * element.arm, wire_radius);
    });
  }
  FieldSample sum;
  for (const PointSource& node : nodes_of_panel(element))
    sum = sum + node.strength * field_of(source, node.position - source.centre, wire_radius);
  return sum;
}

}  // namespace

bool is_within(const ExtendedSource& source, const ExtendedSource& round) {
  using Kind = ExtendedSource::Kind;
  const Double3 middle = source.centre - round.centre;
  const double distance = norm(middle), radius = round.radius;
  if (source.kind == Kind::sheet) return false;
  if (source.kind == Kind::ring) return norm(offset_from(source, round.centre)) < radius;
  // A charged solid may fill it exactly.
  if (acts_as_point(source))
    return distance < radius && source.radius < radius * (is_solid(source) ? 1.0003 : 1);
  if (distance > radius + source.radius) return false;
  // A flat element may touch it with its middle, and so reach a little way across.
  double furthest = distance;
  if (is_strip(source)) {
    furthest = std::max(norm(middle + source.radius * source.arm), norm(middle - source.radius * source.arm));
  } else if (source.kind == Kind::panel) {
    for (const Double2 corner : source.trapezoid.corners)
      furthest = std::max(furthest, norm(middle + from_local(source, {corner.x, corner.y, 0})));
  }
  return distance + furthest <= 2 * radius;
}

double mean_potential(const ExtendedSource& element, const ExtendedSource& source, double wire_radius) {
  if (is_strip(element) && is_strip(source))
    return source.strength == 0 ? 0 : source.strength * between_strips(element, source);
  if (!acts_as_point(element) || !acts_as_point(source) || is_solid(source))
    return mean_over(element, source, wire_radius).potential;
  // The larger one's potential is harmonic inside the smaller, so its mean there is its value at the pole.
  const bool is_larger = element.radius >= source.radius;
  const ExtendedSource &larger = is_larger ? element : source, &smaller = is_larger ? source : element;
  return smaller.strength * sample_at(larger, smaller.centre, smaller.arm, 0).potential;
}

Double3 mean_field(const ExtendedSource& element, const ExtendedSource& source, double wire_radius) {
  if (!is_strip(element) || !is_strip(source)) return mean_over(element, source, wire_radius).field;
  return source.strength == 0 ? Double3{} : source.strength * field_between_strips(element, source);
}

// r · E is harmonic wherever V is, so its mean is found like that of V.
std::array<double, 2> flux_through_round(const ExtendedSource& round, const ExtendedSource& source,
                                         double wire_radius) {
  const bool is_tube = round.kind == ExtendedSource::Kind::tube;
  const auto flux = [&](bool within) {
    const double ratio2 = pole_ratio2(round);
    if (ratio2 < 1e-30) return within ? source.strength : 0;
    const double radial =
        dot(round.arm, over_round(round, source, within, wire_radius).field) / (within ? ratio2 : 1);
    return radial * (is_tube ? 0.5 : round.radius);
  };
  if (source.kind == round.kind && source.radius == round.radius && norm(source.centre - round.centre) == 0)
    return {flux(true), flux(false)};
  const double both = flux(is_within(source, round));
  return {both, both};
}

double flux_of_uniform_field(const ExtendedSource& element, Double3 field) {
  if (is_flat(element)) return area_of(element) * dot(normal_of(element), field) / (4 * std::numbers::pi);
  return dot(element.arm, field) * (element.kind == ExtendedSource::Kind::tube ? 0.5 : element.radius);
}

std::array<PointSource, 9> nodes_of_panel(const ExtendedSource& panel) {
  constexpr double kOffset = 0.3872983346207417;  // √0.15
  constexpr std::array<GaussNode, 3> kRule{
      {{0.5 - kOffset, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + kOffset, 5.0 / 18}}};
  std::array<PointSource, 9> nodes;
  std::size_t next = 0;
  for (const GaussNode across : kRule) {
    const Chord chord = chord_of(panel, across.at);
    for (const GaussNode along : kRule)
      nodes[next++] = {chord.from + along.at * (chord.to - chord.from),
                       panel.strength * chord.weight * across.weight * along.weight};
  }
  return nodes;
}

ExtendedSource as_source(const PointSource& charge, ForceLaw law, double radius) {
  using Kind = ExtendedSource::Kind;
  return {law == ForceLaw::line ? Kind::round_bar : Kind::ball,
          false,
          charge.position,
          {},
          radius,
          charge.strength};
}

}  // namespace efield
