// Falling back to the CPU when CUDA fails. If CUDA was requested explicitly, the failure ends the command
// instead.
#pragma once

#include "app/cli/options.hpp"
#include "app/takeover_message.hpp"
#include "physics/engine.hpp"
#include "platform/errors.hpp"

namespace efield {

/// Prints a warning and returns a CPU engine. Call it only while handling `error`, which it rethrows unless
/// the back end is automatic.
Engine take_over(const BackendError& error, const Options& options);

/// Returns `part()`, which is one part of a long `task` such as an Integrator or an ExportJob. If CUDA fails,
/// the task moves to the CPU and only that part is repeated.
template <class Task, class Part>
auto with_cpu_fallback(const Options& options, Task& task, const Part& part) {
  try {
    return part();
  } catch (const BackendError& error) {
    task.continue_on(take_over(error, options));
  }
  return part();
}

/// Runs the command, and does so again on the CPU if CUDA fails outside any such task.
void run_with_cpu_fallback(Invocation invocation);

}  // namespace efield
