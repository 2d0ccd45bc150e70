#include "platform/process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace efield {

// Output goes to a file and input through a socket: neither can deadlock, nor raise SIGPIPE.
Process::Process(std::vector<std::string> arguments)
    : output_(std::tmpfile(), [](std::FILE* file) { return std::fclose(file); }) {
  std::array<int, 2> ends{};
  if (!output_ || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + arguments[0]);
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(output_.get()), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(output_.get()), STDERR_FILENO);
  const int error = ::posix_spawnp(&pid_, pointers[0], &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(ends[1]);
  if (error != 0) {
    ::close(ends[0]);
    throw ProgramNotFound("cannot start " + arguments[0] + ": " + std::generic_category().message(error));
  }
  input_ = ends[0];
}

Process::~Process() {
  if (pid_ > 0) ::kill(pid_, SIGKILL);
  reap(0);
}

bool Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

bool Process::reap(int options) {
  if (input_ >= 0) ::close(std::exchange(input_, -1));
  while (pid_ > 0) {
    const pid_t result = ::waitpid(pid_, &status_, options);
    if (result == 0) return false;
    if (result > 0 || errno != EINTR) pid_ = -1;
  }
  return true;
}

bool Process::try_finish() { return reap(WNOHANG); }

Process::Result Process::finish() {
  reap(0);
  return {WIFEXITED(status_) ? WEXITSTATUS(status_) : 128 + WTERMSIG(status_), output()};
}

std::string Process::output() const {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t count = 0;
       (count = ::pread(::fileno(output_.get()), block.data(), block.size(), std::ssize(text))) > 0;) {
    text.append(block.data(), count);
  }
  return text;
}

}  // namespace efield
