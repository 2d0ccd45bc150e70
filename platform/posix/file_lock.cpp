#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace efield {

std::unique_ptr<FileLock> FileLock::try_take(const std::filesystem::path& path) {
  // O_CLOEXEC stops a child process that outlives this one from keeping the lock.
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) return nullptr;
  auto lock = std::make_unique<FileLock>(descriptor);
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) return nullptr;
  return lock;
}

FileLock::~FileLock() { ::close(descriptor_); }

}  // namespace efield
