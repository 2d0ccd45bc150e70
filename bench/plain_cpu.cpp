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

}  // namespace efield::bench
