#include "platform/desktop/thread_priority.hpp"

#include <windows.h>

namespace efield {

// A new thread does not inherit a priority on Windows. OpenMP keeps this team for the caller's later loops.
void lower_thread_priority() {
#pragma omp parallel
  ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace efield
