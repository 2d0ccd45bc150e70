// The page's files are in memory, where no write can be cut short. Running out of it is the only fault.
#include "platform/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "platform/file_lock.hpp"

namespace efield {

AtomicFile::AtomicFile(const std::filesystem::path& path, IfExists if_exists)
    : target_(path),
      temporary_(hidden_name_beside(path)),
      if_exists_(if_exists),
      stream_(std::fopen(temporary_.c_str(), "wb")) {
  if (stream_ == nullptr) fail(errno);
}

AtomicFile::~AtomicFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

std::filesystem::path AtomicFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
  const std::filesystem::path wanted = target_;
  for (int number = 2; if_exists_ == IfExists::number && std::filesystem::exists(target_); ++number)
    target_ = numbered_name(wanted, number);
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  return target_;
}

void AtomicFile::fail(int error) const {
  throw std::runtime_error(
      fmt::format("{}: cannot write: {}", target_.string(), std::generic_category().message(error)));
}

// No other tab sees these files, so a lock is always free.
std::unique_ptr<FileLock> FileLock::try_take(const std::filesystem::path& path) {
  AtomicFile(path).commit();
  return std::make_unique<FileLock>(-1);
}

FileLock::~FileLock() = default;

}  // namespace efield
