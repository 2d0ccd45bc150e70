#include "app/cpu_fallback.hpp"

#include <fmt/core.h>

#include "platform/errors.hpp"

namespace efield {

void run_with_cpu_fallback(Invocation invocation) {
  try {
    return invocation.command(invocation.options);
  } catch (const BackendError& error) {
    if (invocation.options.backend != BackendKind::automatic) throw;
    fmt::print(stderr, "efield: warning: CUDA failed ({}). Starting again on the CPU.\n", error.what());
  }
  invocation.options.backend = BackendKind::cpu;
  invocation.command(invocation.options);
}

}  // namespace efield
