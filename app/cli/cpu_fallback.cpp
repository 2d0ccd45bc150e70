#include "app/cli/cpu_fallback.hpp"
#include "platform/standard_streams.hpp"

#include <fmt/core.h>

namespace efield {

Engine take_over(const BackendError& error, const Options& options) {
  if (options.backend != BackendKind::automatic) throw;
  print_warning(takeover_message(error));
  return {make_backend(BackendKind::cpu), {.method = options.method}};
}

void run_with_cpu_fallback(Invocation invocation) {
  try {
    return invocation.command(invocation.options);
  } catch (const BackendError& error) {
    invocation.options.backend = take_over(error, invocation.options).backend->kind();
  }
  invocation.command(invocation.options);
}

}  // namespace efield
