#pragma once

#include "app/options.hpp"

namespace efield {

/// Runs the command. If CUDA fails on the way and was not asked for by name, says so and runs it again on the
/// CPU: a command writes and prints its result only at its end.
void run_with_cpu_fallback(Invocation invocation);

}  // namespace efield
