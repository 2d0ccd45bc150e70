#pragma once

namespace efield {

/// Lowers the scheduling priority of the calling thread, and of those that share its parallel loops.
void lower_thread_priority();

}  // namespace efield
