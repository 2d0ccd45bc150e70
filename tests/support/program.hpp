// Running the built program, as a user does.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "figure/draw/colour.hpp"
#include "platform/process.hpp"
#include "render/image.hpp"

namespace efield::test {

using Arguments = std::vector<std::string>;

/// A scratch folder that serves as home and working folder. Its name has a space and an accent.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// Moves the home and working folder `levels` subfolders deeper.
  void nest(int levels);

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return root_ / name; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names in a folder, sorted.
  [[nodiscard]] std::vector<std::string> list(const std::string& folder = "") const;

  /// A command line that runs efield in here, with no display unless `environment` sets one.
  /// EFIELD_TEST_PROGRAM names another build of it.
  [[nodiscard]] Arguments efield_command(const Arguments& arguments, const Arguments& environment = {}) const;
  [[nodiscard]] Process::Result efield(const Arguments& arguments, const Arguments& environment = {}) const;

 private:
  std::filesystem::path top_, root_;
};

/// The size of the file, named or unnamed, that the process has open in `folder`. None if there is none.
std::optional<std::uintmax_t> size_of_open_file(const Process& process, const std::filesystem::path& folder);

/// The text of each page, by Poppler.
std::vector<std::string> pdf_pages(const std::filesystem::path& path);

Image read_png(const std::filesystem::path& path);
Colour pixel_at(const Image& image, int x, int y);
/// The share of pixels that differ by more than `tolerance` in any channel; 1 if the sizes differ.
double share_different(const Image& a, const Image& b, int tolerance);

/// Polls until the condition holds, for up to 30 s, and returns whether it did. Not for measuring speed.
bool eventually(const std::function<bool()>& condition);

}  // namespace efield::test
