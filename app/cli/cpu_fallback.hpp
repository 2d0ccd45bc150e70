// What a command does when CUDA fails. Where CUDA was asked for by name, the failure ends it.
#pragma once

#include "app/cli/options.hpp"
#include "physics/dynamics/integrator.hpp"
#include "platform/errors.hpp"

namespace efield {

std::string takeover_message(const BackendError& error);

/// Says that the CPU takes over, and returns its engine. Call it only while handling `error`, which it may
/// rethrow.
Engine take_over(const BackendError& error, const Options& options);

/// Returns what `part` does, which is one part of a long `task`, such as an Integrator or an ExportJob. If
/// CUDA fails, the task moves to the CPU and only that part is done again.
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
