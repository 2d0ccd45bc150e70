// Ends threads just as their waits time out, as each command ends the thread that shows its progress. With
// MinGW-w64's own condition variables, it hangs.
#include <windows.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/stopwatch.hpp"

int main() {
  for (int round = 0; round < 2000; ++round) {
    const std::jthread waiter([](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any never;
      while (!stop.stop_requested())
        never.wait_for(lock, stop, std::chrono::milliseconds(1), [] { return false; });
    });
    ::Sleep(round % 3);
    const efield::Stopwatch waited;
    while (waited.seconds() < 1e-6 * (round % 100)) continue;
  }
}
