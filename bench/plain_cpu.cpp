#include <algorithm>

#include "bench/plain_pixel.hpp"
#include "platform/stopwatch.hpp"

namespace efield::bench {

double plain_field_cpu(const PlainProblem& problem, std::vector<float>& planes) {
  const Stopwatch watch;
#pragma omp parallel for
  for (int row = 0; row < problem.height; ++row) {
    for (int column = 0; column < problem.width; ++column) {
      plain_pixel(problem.charges.data(), static_cast<int>(problem.charges.size()),
                  problem.left + static_cast<float>(column) * problem.step,
                  problem.top - static_cast<float>(row) * problem.step, &planes[row * problem.width + column],
                  problem.width * problem.height);
    }
  }
  return watch.seconds();
}

double plain_forces_cpu(std::vector<PlainParticle>& particles, float radius) {
  const Stopwatch watch;
#pragma omp parallel for
  for (PlainParticle& particle : particles) {
    float ex = 0, ey = 0, ez = 0;
    for (const PlainParticle& other : particles) {
      const float dx = particle.x - other.x, dy = particle.y - other.y, dz = particle.z - other.z;
      const float r2 = std::max(dx * dx + dy * dy + dz * dz, radius * radius);
      const float field = other.strength / (r2 * std::sqrt(r2));
      ex += field * dx, ey += field * dy, ez += field * dz;
    }
    particle.ex = ex, particle.ey = ey, particle.ez = ez;
  }
  return watch.seconds();
}

}  // namespace efield::bench
