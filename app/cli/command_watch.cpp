#include "app/cli/command_watch.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <exception>
#include <mutex>

#include "platform/errors.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

CommandWatch::CommandWatch(OnInterrupt on_interrupt) {
  if (on_interrupt == OnInterrupt::request_stop) interrupts_.emplace();
  thread_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
}

// The message is printed here because the deferred signal ends the program when this object is destroyed,
// before main() could print anything.
CommandWatch::~CommandWatch() {
  finish();
  if (std::uncaught_exceptions() > 0 && InterruptWatch::interrupted())
    std::fputs("efield: interrupted; no file was changed\n", stderr);
}

void CommandWatch::check() const {
  if (InterruptWatch::interrupted()) throw Stopped();
}

void CommandWatch::watch(const std::stop_token& finished) {
  const Stopwatch elapsed;
  bool shown = false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  while (!never.wait_for(lock, finished, std::chrono::milliseconds(100),
                         [&] { return finished.stop_requested(); })) {
    if (InterruptWatch::interrupted()) stop_.request_stop();
    if (elapsed.seconds() < 1 || !stderr_is_terminal()) continue;
    fmt::print(stderr, "\r{:.1f}% after {:.0f} s (Ctrl+C stops)\033[K", 100 * share_.load(),
               elapsed.seconds());
    shown = true;
  }
  if (shown) std::fputs("\r\033[K", stderr);
}

}  // namespace efield
