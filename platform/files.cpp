// What is the same on every system. Each has the rest of AtomicFile in its own folder.
#include "platform/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "platform/errors.hpp"

namespace efield {
namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(fmt::format("{}: cannot read: {}", path.string(), cause));
  };
  const auto last_error = [] { return std::generic_category().message(errno); };
  constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;
  constexpr std::string_view kTooLarge = "the file is larger than 1 GiB";
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refuse(last_error());

  std::string bytes;
  std::error_code size_unknown;
  if (const auto size = fs::file_size(path, size_unknown); !size_unknown) {
    if (size > kMaxFileBytes) throw refuse(kTooLarge);
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::array<char, 1 << 16> block{};
  while (!file.eof()) {
    const std::size_t count = file.read(block.data(), block.size()).gcount();
    if (file.bad()) throw refuse(last_error());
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

fs::path AtomicFile::hidden_name_beside(const fs::path& file) {
  return file.parent_path() / fmt::format(".efield-{:08x}.tmp", std::random_device{}());
}

fs::path AtomicFile::numbered_name(const fs::path& file, int number) {
  return file.parent_path() / fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
}

std::string AtomicFile::failure_message(std::string_view cause) const {
  std::error_code ignored;
  const bool had_file = if_exists_ == IfExists::replace && fs::exists(target_, ignored);
  return fmt::format("{}: cannot write: {}{}", target_.string(), cause,
                     had_file ? "; the old file is unchanged" : "");
}

}  // namespace efield
