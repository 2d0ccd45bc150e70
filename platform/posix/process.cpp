#include "platform/process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

namespace efield {

struct Process::Child {
  int pid = -1;
  int input = -1;
  int status = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{std::tmpfile(),
                                                         [](std::FILE* file) { return std::fclose(file); }};

  /// Ends its input, and returns whether it has exited. `options` are those of waitpid().
  bool reap(int options) {
    if (input >= 0) ::close(std::exchange(input, -1));
    while (pid > 0) {
      const pid_t result = ::waitpid(pid, &status, options);
      if (result == 0) return false;
      if (result > 0 || errno != EINTR) pid = -1;
    }
    return true;
  }
};

// Output goes to a file and input through a socket: neither can deadlock, nor raise SIGPIPE.
Process::Process(std::vector<std::string> arguments) : child_(std::make_unique<Child>()) {
  std::array<int, 2> ends{};
  if (!child_->output || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + arguments[0]);
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(child_->output.get()), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(child_->output.get()), STDERR_FILENO);
  const int error = ::posix_spawnp(&child_->pid, pointers[0], &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (error != 0) {
    ::close(ends[0]);
    throw ProgramNotFound("cannot start " + arguments[0] + ": " + std::generic_category().message(error));
  }
  child_->input = ends[0];
}

Process::~Process() {
  if (child_->pid > 0) ::kill(child_->pid, SIGKILL);
  child_->reap(0);
}

bool Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(child_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

bool Process::try_finish() { return child_->reap(WNOHANG); }

Process::Result Process::finish() {
  child_->reap(0);
  return {WIFEXITED(child_->status) ? WEXITSTATUS(child_->status) : 128 + WTERMSIG(child_->status), output()};
}

std::string Process::output() const {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t count = 0;
       (count = ::pread(::fileno(child_->output.get()), block.data(), block.size(), std::ssize(text))) > 0;) {
    text.append(block.data(), count);
  }
  return text;
}

int Process::id() const { return child_->pid; }

std::string_view how_to_install_ffmpeg() {
  return "on Debian or Ubuntu, install it with: sudo apt install ffmpeg";
}

}  // namespace efield
