#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace efield {

/// The whole file. Throws InputError, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

using FileTime = std::optional<std::filesystem::file_time_type>;
/// The file's modification time; nullopt if there is no such file.
FileTime time_written(const std::filesystem::path& path);

/// The extension with its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// Writes beside the target and renames on commit(), so the target is always whole: old or new.
/// Without commit() nothing changes on disk. A path that cannot be written is an InputError.
class AtomicFile {
 public:
  enum class IfExists { replace, number };

  /// With IfExists::number, a taken `name.ext` becomes `name-2.ext`, `name-3.ext` and so on.
  explicit AtomicFile(const std::filesystem::path& path, IfExists if_exists = IfExists::replace);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  /// A path that another program may write to, instead of write() being called. Until this is called, the
  /// temporary file has no name where the system allows, so even a killed process leaves nothing behind.
  [[nodiscard]] const std::filesystem::path& temporary_path();
  /// Returns the path that was written.
  std::filesystem::path commit();

 private:
  static std::filesystem::path hidden_name_beside(const std::filesystem::path& file);
  static std::filesystem::path numbered_name(const std::filesystem::path& file, int number);
  [[nodiscard]] std::string failure_message(std::string_view cause) const;

  /// Takes the system's own error code.
  [[noreturn]] void fail(int error) const;
  void take_free_name();

  std::filesystem::path target_;
  std::filesystem::path temporary_;
  IfExists if_exists_;
  std::FILE* stream_ = nullptr;
};

}  // namespace efield
