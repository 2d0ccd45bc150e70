#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "platform/errors.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;
constexpr const char* kOpenFiles = "/proc/self/fd";

std::string describe(int error) { return std::generic_category().message(error); }

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// Until the folder is synced too, a power cut can undo the rename. Errors are ignored, because not every file
// system supports this.
void sync_folder_of(const fs::path& file) {
  const int folder = ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

fs::path hidden_name_beside(const fs::path& file) {
  return file.parent_path() / fmt::format(".efield-{:08x}.tmp", std::random_device{}());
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

std::string read_file(const fs::path& path) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("{}: cannot read: {}", path.string(), cause));
  };
  constexpr std::string_view kTooLarge = "the file is larger than 1 GiB";
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw refuse(describe(errno));

  std::string bytes;
  std::error_code size_unknown;
  if (const auto size = fs::file_size(path, size_unknown); !size_unknown) {
    if (size > kMaxFileBytes) throw refuse(kTooLarge);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw refuse(describe(errno));
    if (bytes.size() + count > kMaxFileBytes) throw refuse(kTooLarge);
    bytes.append(block.data(), count);
  }
  return bytes;
}

FileTime time_written(const fs::path& path) {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(path, error);
  return error ? std::nullopt : FileTime(time);
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return extension;
}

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
    target_.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
}

void AtomicFile::fail(int error) const {
  std::error_code ignored;
  const bool had_file = if_exists_ == IfExists::replace && fs::exists(target_, ignored);
  const std::string message = fmt::format("{}: cannot write: {}{}", target_.string(), describe(error),
                                          had_file ? "; the old file is unchanged" : "");
  if (error == ENOENT || error == ENOTDIR || error == EACCES || error == EROFS || error == ENAMETOOLONG) {
    throw InputError(message);
  }
  throw std::runtime_error(message);
}

}  // namespace efield
