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

std::shared_ptr<const Backend> make_backend(BackendKind kind, const WarningSink& warn) {
  if (kind == BackendKind::cpu) return make_cpu_backend();
  try {
    return make_cuda_backend();
  } catch (const BackendError& error) {
    if (kind == BackendKind::cuda) throw;
    if (warn && dynamic_cast<const UnusableGpu*>(&error) != nullptr)
      warn(std::string("CUDA cannot be used: ") + error.what() + ". The CPU computes instead.");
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
