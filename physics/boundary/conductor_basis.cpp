#include "physics/boundary/conductor_basis.hpp"

#include <complex>

namespace efield {
namespace {

using Complex = std::complex<double>;

/// The mean of ln |z - w| over two segments with half-lengths u and v, in units of the offset between their
/// centres. In those units no difference lies on the logarithm's cut.
double mean_logarithm(Complex u, Complex v) {
  if (std::norm(u) + std::norm(v) < 2.5e-3) {
    const Complex u2 = u * u, v2 = v * v;
    return -((u2 + v2) / 6.0 + (u2 * u2 + v2 * v2) / 20.0 + u2 * v2 / 6.0).real();
  }
  const auto twice_integrated = [](Complex z) {
    return std::norm(z) < 1e-30 ? 0 : z * z * (0.5 * std::log(z) - 0.75);
  };
  const Complex sum = twice_integrated(1.0 + u + v) - twice_integrated(1.0 + u - v) -
                      twice_integrated(1.0 - u + v) + twice_integrated(1.0 - u - v);
  return (sum / (4.0 * u * v)).real();
}

double between_strips(const ExtendedSource& a, const ExtendedSource& b) {
  const Complex offset(a.centre.x - b.centre.x, a.centre.y - b.centre.y);
  const double distance2 = std::norm(offset);
  if (distance2 == 0) return 3 - 2 * std::log(2 * a.radius);
  // Beside a far longer one, a strip is as good as a point, and the closed form would lose its digits.
  if (a.radius < 1e-6 * b.radius) return StripForm::field(b, a.centre - b.centre).potential / b.strength;
  if (b.radius < 1e-6 * a.radius) return between_strips(b, a);
  const auto half = [&](const ExtendedSource& strip) {
    return strip.radius / distance2 * Complex(strip.arm.x, strip.arm.y) * std::conj(offset);
  };
  return -std::log(distance2) - 2 * mean_logarithm(half(a), half(b));
}

}  // namespace

double mutual_potential(const ExtendedSource& a, const ExtendedSource& b) {
  if (a.kind == ExtendedSource::Kind::strip) return a.strength * b.strength * between_strips(a, b);
  // The larger's potential is harmonic within the smaller, whose mean of it is then its value at the pole.
  if (a.radius < b.radius) return mutual_potential(b, a);
  return b.strength * ShellForm::field(a, b.centre - a.centre + b.arm).potential;
}

Side ends_of(const ExtendedSource& straight) {
  const glm::dvec2 centre(straight.centre.x, straight.centre.y),
      half = straight.radius * glm::dvec2(straight.arm.x, straight.arm.y);
  return {centre - half, centre + half};
}

}  // namespace efield
