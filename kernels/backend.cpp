#include "kernels/backend.hpp"

#include <algorithm>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cuda/cuda_backend.hpp"
#include "platform/errors.hpp"

namespace efield {
namespace {

int nearest(const std::vector<int>& choices, int wanted) {
  if (choices.empty()) return wanted;
  return *std::ranges::min_element(choices, {}, [&](int choice) { return std::abs(choice - wanted); });
}

}  // namespace

std::shared_ptr<const Backend> make_backend(BackendKind kind) {
  if (kind == BackendKind::cpu) return make_cpu_backend();
  try {
    return make_cuda_backend();
  } catch (const BackendError&) {
    if (kind == BackendKind::cuda) throw;
    return make_cpu_backend();
  }
}

Tuning legal_tuning(const Backend& backend, Tuning wanted) {
  const int pixels = nearest(backend.choices(1).pixels_per_thread, wanted.pixels_per_thread);
  const TuningChoices choices = backend.choices(pixels);
  return {nearest(choices.field_block, wanted.field_block), pixels,
          nearest(choices.nbody_block, wanted.nbody_block), wanted.method};
}

}  // namespace efield
