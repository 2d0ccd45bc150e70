#include "platform/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace efield {
namespace {

void print_line(const char* start, std::string_view text) {
  const auto handler = std::signal(SIGPIPE, SIG_IGN);  // a pipe with no reader would end the program
  const char* clear_progress = ::isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
  std::fprintf(stderr, "%s%s%.*s\n", clear_progress, start, static_cast<int>(text.size()), text.data());
  std::signal(SIGPIPE, handler);
}

}  // namespace

void reserve_standard_streams() {
  // open() takes the lowest free descriptor. Each is opened in the direction that it is not used in.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

std::vector<std::string> program_arguments(int argc, char** argv) { return {argv, argv + argc}; }

void print_message(std::string_view text) { print_line("efield: ", text); }
void print_warning(std::string_view text) { print_line("efield: warning: ", text); }

void show_status_line(std::string_view text) {
  std::fprintf(stderr, "\r%.*s\033[K", static_cast<int>(text.size()), text.data());
}

// A Linux desktop gives every program a standard error, and keeps it in its log.
void alert_without_terminal(std::string_view /*text*/) {}

}  // namespace efield
