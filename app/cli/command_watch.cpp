#include "app/cli/command_watch.hpp"

#include <fmt/core.h>

#include <cmath>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "app/cli/time_left.hpp"
#include "platform/errors.hpp"
#include "platform/standard_streams.hpp"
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
  constexpr double kSecondsBeforeLogging = 5, kLongWait = 30;
  const Stopwatch elapsed;
  TimeLeft time_left;
  bool shown = false, logged = false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  while (!never.wait_for(lock, finished, std::chrono::milliseconds(100),
                         [&] { return finished.stop_requested(); })) {
    if (InterruptWatch::interrupted()) stop_.request_stop();
    const double seconds = elapsed.seconds(), share = share_;
    time_left.observe(seconds, share);
    const std::optional<double> left = time_left.seconds();
    const std::string progress =
        fmt::format("{:.1f}% after {}{}", 100 * share, format_roughly(std::floor(seconds)),
                    left ? ", about " + format_roughly(*left) + " left" : "");
    if (stderr_is_terminal() && seconds >= 1) {
      show_status_line(progress + " (Ctrl+C stops)");
      shown = true;
    } else if (!logged && seconds >= kSecondsBeforeLogging && left > kLongWait) {
      print_message(progress);
      logged = true;
    }
  }
  if (shown) show_status_line("");
}

}  // namespace efield
