#include "physics/boundary/mutual_potential.hpp"

#include <algorithm>
#include <complex>

#include "kernels/shapes/closed_forms.hpp"
#include "physics/quadrature.hpp"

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

/// Whether a curve is outside a shell or a tube. A strip may touch it, and so reach a little way across.
bool lies_outside(const ExtendedSource& curve, const ExtendedSource& round) {
  const auto size = [](Double3 offset) { return std::sqrt(dot(offset, offset)); };
  if (!is_strip(curve)) return size(offset_from(curve, round.centre)) > round.radius;
  const Double3 middle = curve.centre - round.centre, half = curve.radius * curve.arm;
  return size(middle) + std::max(size(middle + half), size(middle - half)) > 2 * round.radius;
}

/// The mean of a curve's potential over a shell or a tube of unit strength, which the curve must not cross.
double over_round(const ExtendedSource& round, const ExtendedSource& curve, double wire_radius) {
  const auto potential = [&](Double3 offset) {
    return field_of(curve, round.centre - curve.centre + offset, wire_radius).potential;
  };
  if (lies_outside(curve, round)) return potential(round.arm);
  // Seen from inside, the surface acts like a charge at the Kelvin image of its pole.
  const double ratio2 = dot(round.arm, round.arm) / (round.radius * round.radius);
  if (ratio2 < 1e-30) return curve.strength * field_of(round, {}, 0).potential;
  const double at_image = potential(1 / ratio2 * round.arm);
  return round.kind == ExtendedSource::Kind::tube ? at_image - curve.strength * std::log(ratio2)
                                                  : at_image / std::sqrt(ratio2);
}

}  // namespace

double mutual_potential(const ExtendedSource& element, const ExtendedSource& induced) {
  if (is_strip(induced))
    return is_strip(element) ? induced.strength * between_strips(element, induced)
                             : over_round(element, induced, 0);
  if (is_strip(element)) {
    ExtendedSource unit = induced;
    unit.strength = 1;
    return induced.strength * over_round(unit, element, 0);
  }
  // The larger one's potential is harmonic inside the smaller, so its mean there is its value at the pole.
  const bool is_larger = element.radius >= induced.radius;
  const ExtendedSource &larger = is_larger ? element : induced, &smaller = is_larger ? induced : element;
  return smaller.strength * field_of(larger, smaller.centre - larger.centre + smaller.arm, 0).potential;
}

double mean_potential(const ExtendedSource& element, const ExtendedSource& body, double wire_radius) {
  if (!is_strip(element)) return over_round(element, body, wire_radius);
  return 0.5 * integrate(-1, 1, 1, [&](double share) {
           return field_of(body, element.centre - body.centre + share * element.radius * element.arm,
                           wire_radius)
               .potential;
         });
}

}  // namespace efield
