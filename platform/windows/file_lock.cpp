#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

namespace efield {

// The lock is the open file itself, which is shared with nobody.
std::unique_ptr<FileLock> FileLock::try_take(const std::filesystem::path& path) {
  const int descriptor =
      ::_wsopen(path.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : std::make_unique<FileLock>(descriptor);
}

FileLock::~FileLock() { ::_close(descriptor_); }

}  // namespace efield
