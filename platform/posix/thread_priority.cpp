#include "platform/desktop/thread_priority.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace efield {

// On Linux each thread has a niceness of its own, and passes it to the threads that it starts.
void lower_thread_priority() {
  constexpr int kNicer = 5;
  ::setpriority(PRIO_PROCESS, ::gettid(), ::getpriority(PRIO_PROCESS, ::gettid()) + kNicer);
}

}  // namespace efield
