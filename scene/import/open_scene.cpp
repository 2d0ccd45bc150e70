#include <fmt/format.h>
#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "scene/examples.hpp"
#include "scene/scene_file.hpp"

namespace efield {

LoadedScene open_scene(const std::string& file_or_example) {
  const std::filesystem::path path(file_or_example);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    if (const auto text = example_text(file_or_example))
      return parse_scene(std::string(*text), file_or_example);
    if (!path.has_extension() && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
      throw InputError(fmt::format("{}: no such file or built-in scene; \"efield examples\" lists those",
                                   file_or_example));
    }
  }
  LoadedScene loaded = parse_scene(read_file(path), file_or_example);
  loaded.path = std::filesystem::absolute(path);
  return loaded;
}

}  // namespace efield
