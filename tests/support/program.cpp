#include "tests/support/program.hpp"

#include <png.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include "platform/files.hpp"
#include "platform/stopwatch.hpp"

namespace efield::test {
namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "efield é XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  top_ = root_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(top_, ignored);
}

void Sandbox::nest(int levels) {
  for (int i = 0; i < levels; ++i) fs::create_directory(root_ /= "in");
}

void Sandbox::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << bytes;
}

std::string Sandbox::read(const std::string& name) const { return read_file(root_ / name); }

std::vector<std::string> Sandbox::list(const std::string& folder) const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(root_ / folder, missing))
    names.push_back(entry.path().filename().string());
  std::erase_if(names,
                [](const std::string& name) { return name == ".cache" || name == ".nv"; });  // driver caches
  std::ranges::sort(names);
  return names;
}

Arguments Sandbox::efield_command(const Arguments& arguments, const Arguments& environment) const {
  Arguments command{"env", "-C", root_.string()};
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_STATE_HOME"})
    command.insert(command.end(), {"-u", name});
  command.push_back("HOME=" + root_.string());
  command.insert(command.end(), environment.begin(), environment.end());
  const char* other = std::getenv("EFIELD_TEST_PROGRAM");
  command.push_back(other != nullptr ? other
                                     : fs::canonical("/proc/self/exe").replace_filename("efield").string());
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Process::Result Sandbox::efield(const Arguments& arguments, const Arguments& environment) const {
  return Process(efield_command(arguments, environment)).finish();
}

std::optional<std::uintmax_t> size_of_open_file(const Process& process, const fs::path& folder) {
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator("/proc/" + std::to_string(process.id()) + "/fd", gone)) {
    if (!fs::equivalent(fs::read_symlink(entry, gone).parent_path(), folder, gone)) continue;
    if (const std::uintmax_t size = fs::file_size(entry, gone); !gone) return size;
  }
  return std::nullopt;
}

std::vector<std::string> pdf_pages(const std::filesystem::path& path) {
  std::istringstream text(Process({"pdftotext", path.string(), "-"}).finish().output);
  std::vector<std::string> pages;
  for (std::string page; std::getline(text, page, '\f');) pages.push_back(page);
  return pages;
}

Image read_png(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0) return {};
  png.format = PNG_FORMAT_RGB;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  return png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr) != 0 ? image : Image();
}

Colour pixel_at(const Image& image, int x, int y) {
  const std::size_t at = image.offset(x, y);
  return {image.bytes.at(at), image.bytes.at(at + 1), image.bytes.at(at + 2)};
}

double share_different(const Image& a, const Image& b, int tolerance) {
  if (a.width != b.width || a.height != b.height || a.bytes.empty()) return 1;
  double different = 0;
  for (std::size_t i = 0; i < a.bytes.size(); i += Image::kChannels) {
    const auto gap = [&](std::size_t channel) {
      return std::abs(a.bytes[i + channel] - b.bytes[i + channel]);
    };
    if (std::max({gap(0), gap(1), gap(2)}) > tolerance) ++different;
  }
  return different / a.width / a.height;
}

bool eventually(const std::function<bool()>& condition) {
  for (const Stopwatch watch; watch.seconds() < 30;
       std::this_thread::sleep_for(std::chrono::milliseconds(25))) {
    if (condition()) return true;
  }
  return false;
}

}  // namespace efield::test
