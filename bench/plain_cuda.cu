#include "bench/plain_pixel.hpp"
#include "kernels/cuda/runtime.hpp"

namespace efield::bench {
namespace {

struct Arguments {
  const PlainCharge* charges;
  int count, width, height;
  float left, top, step;
  float* planes;
};

__global__ void one_pixel_a_thread(Arguments a) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= a.width || row >= a.height) return;
  plain_pixel(a.charges, a.count, a.left + column * a.step, a.top - row * a.step,
              a.planes + row * a.width + column, a.width * a.height);
}

}  // namespace

double plain_field_cuda(const PlainProblem& problem, std::vector<float>& planes) {
  const cuda::Stream stream;
  cuda::DeviceArray<PlainCharge> charges;
  cuda::DeviceArray<float> result;
  Arguments arguments{charges.assign(problem.charges, stream),
                      static_cast<int>(problem.charges.size()),
                      problem.width,
                      problem.height,
                      problem.left,
                      problem.top,
                      problem.step,
                      result.reserve(planes.size())};
  stream.start_timer();
  stream.launch(reinterpret_cast<const void*>(&one_pixel_a_thread),
                dim3((problem.width + 15) / 16, (problem.height + 15) / 16), dim3(16, 16), &arguments);
  stream.stop_timer();
  stream.download(std::span(planes), result.get());
  return stream.timed_seconds();
}

}  // namespace efield::bench
