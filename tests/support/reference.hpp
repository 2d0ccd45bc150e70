// The tests' own physics: long double, written from the textbook, sharing no code with the program.
#pragma once

#include <cmath>

#include "scene/scene.hpp"

namespace efield::test {

struct Expected {
  long double v = 0, ex = 0, ey = 0, ez = 0;
  long double gross_v = 0, gross_e = 0;
  long double nearest = HUGE_VALL;
};

/// The field at origin + offset. Charge `skip` is left out.
inline Expected reference_field(const World& world, glm::dvec3 origin, glm::dvec3 offset = {},
                                std::size_t skip = -1) {
  Expected sum;
  const long double a = world.constants.radius;
  const bool line = world.constants.law == ForceLaw::line;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    const Charge& charge = world.charges[i];
    if (i == skip || charge.test) continue;
    const long double dx = static_cast<long double>(origin.x) - charge.position.x + offset.x;
    const long double dy = static_cast<long double>(origin.y) - charge.position.y + offset.y;
    const long double dz = line ? 0 : static_cast<long double>(origin.z) - charge.position.z + offset.z;
    const long double r = std::sqrt(dx * dx + dy * dy + dz * dz);
    const long double kq =
        static_cast<long double>(world.constants.k) * charge.q / world.constants.permittivity;
    long double v = r >= a ? kq / r : kq * (3 * a * a - r * r) / (2 * a * a * a);
    long double per_metre = r >= a ? kq / (r * r * r) : kq / (a * a * a);
    if (line) {
      v = r >= a ? -2 * kq * std::log(r) : -2 * kq * std::log(a) + kq * (1 - r * r / (a * a));
      per_metre = r >= a ? 2 * kq / (r * r) : 2 * kq / (a * a);
    }
    sum.v += v;
    sum.ex += per_metre * dx;
    sum.ey += per_metre * dy;
    sum.ez += per_metre * dz;
    sum.gross_v += std::abs(line ? 2 * kq : v);
    sum.gross_e += std::abs(per_metre) * r;
    sum.nearest = std::min(sum.nearest, r);
  }
  return sum;
}

inline double reference_energy(const World& world) {
  long double total = 0;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    const Charge& charge = world.charges[i];
    if (!charge.fixed) total += 0.5L * charge.mass * glm::dot(charge.velocity, charge.velocity);
    total += (charge.test ? 1 : 0.5L) * charge.q * reference_field(world, charge.position, {}, i).v;
  }
  return static_cast<double>(total);
}

}  // namespace efield::test
