#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "platform/errors.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr const char* kOpenFiles = "/proc/self/fd";

// Until the folder is synced too, a power cut can undo the rename. Errors are ignored, because not every file
// system supports this.
void sync_folder_of(const fs::path& file) {
  const int folder = ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

/// Opens a nameless file, which the system deletes however the program ends. Null where the file system does
/// not support O_TMPFILE, as on FAT or NFS.
std::FILE* open_nameless_in(const fs::path& folder) {
  if (::access(kOpenFiles, X_OK) != 0) return nullptr;
  const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return nullptr;
  std::FILE* stream = ::fdopen(descriptor, "wb");
  if (stream == nullptr) ::close(descriptor);
  return stream;
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path, IfExists if_exists) : target_(path), if_exists_(if_exists) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on the size of files is then an error, like a full disk
  struct stat old{};
  const bool replacing = if_exists == IfExists::replace && ::stat(path.c_str(), &old) == 0;
  if (replacing) {
    if (!S_ISREG(old.st_mode)) {
      throw InputError(fmt::format("{}: cannot write: it is not an ordinary file", path.string()));
    }
    if (::access(path.c_str(), W_OK) != 0) fail(errno);
    // Renaming onto a link would replace the link and leave the real file stale.
    if (fs::is_symlink(path)) target_ = fs::canonical(path);
  }
  stream_ = open_nameless_in(target_.parent_path() / ".");
  if (stream_ == nullptr) {
    const fs::path temporary = hidden_name_beside(target_);
    stream_ = std::fopen(temporary.c_str(), "wbxe");
    if (stream_ == nullptr) fail(errno);
    temporary_ = temporary;
  }
  if (replacing) ::fchmod(::fileno(stream_), old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

const fs::path& AtomicFile::temporary_path() {
  if (!temporary_.empty()) return temporary_;
  const fs::path name = hidden_name_beside(target_);
  const std::string nameless = fmt::format("{}/{}", kOpenFiles, ::fileno(stream_));
  if (::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
  return temporary_ = name;
}

fs::path AtomicFile::commit() {
  if (std::fflush(stream_) != 0 || ::fsync(::fileno(stream_)) != 0) fail(errno);
  const fs::path& temporary = temporary_path();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
  if (if_exists_ == IfExists::number) take_free_name();
  if (std::rename(temporary.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
  sync_folder_of(target_);
  return target_;
}

// O_EXCL prevents a race in which two processes choose the same name.
void AtomicFile::take_free_name() {
  const fs::path wanted = target_;
  for (int number = 2;; ++number) {
    if (const int file = ::open(target_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666); file >= 0) {
      ::close(file);
      return;
    }
    if (errno != EEXIST) fail(errno);
    target_ = numbered_name(wanted, number);
  }
}

void AtomicFile::fail(int error) const {
  const std::string message = failure_message(std::generic_category().message(error));
  if (error == ENOENT || error == ENOTDIR || error == EACCES || error == EROFS || error == ENAMETOOLONG) {
    throw InputError(message);
  }
  throw std::runtime_error(message);
}

}  // namespace efield
