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

double plain_forces_cpu(std::vector<PlainBody>& bodies, float radius) {
  const Stopwatch watch;
#pragma omp parallel for
  for (PlainBody& body : bodies) {
    float ex = 0, ey = 0, ez = 0;
    for (const PlainBody& other : bodies) {
      const float dx = body.x - other.x, dy = body.y - other.y, dz = body.z - other.z;
      const float r2 = std::max(dx * dx + dy * dy + dz * dz, radius * radius);
      const float field = other.strength / (r2 * std::sqrt(r2));
      ex += field * dx, ey += field * dy, ez += field * dz;
    }
    body.ex = ex, body.ey = ey, body.ez = ez;
  }
  return watch.seconds();
}

}  // namespace efield::bench
