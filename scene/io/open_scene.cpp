#include <fmt/format.h>

#include <optional>

#include "platform/errors.hpp"
#include "platform/files.hpp"
#include "platform/text_encoding.hpp"
#include "scene/defaults.hpp"
#include "scene/examples.hpp"
#include "scene/io/encoding_warning.hpp"
#include "scene/io/formats.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/io/tables/csv_header.hpp"

namespace efield {
namespace {

using Reader = World (*)(std::string_view, LineWarnings&);

struct Format {
  std::string_view extension;
  Reader read;
};
constexpr auto kImports = std::to_array<Format>(
    {{".csv", read_csv}, {".tsv", read_csv}, {".pqr", read_pqr}, {".xyz", read_xyz}, {".extxyz", read_xyz}});

/// The reader for the path's extension; null if kImports does not list it.
Reader reader_for(const std::filesystem::path& path) {
  const auto format = std::ranges::find(kImports, extension_of(path), &Format::extension);
  return format == kImports.end() ? nullptr : format->read;
}

bool starts_like_json(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('{') || text.starts_with("//") || text.starts_with("/*");
}

}  // namespace

Scene scene_from_world(World world) {
  const View view = fitted_view(world);
  world.constants.radius = default_radius(world, view);
  return {.world = std::move(world), .view = view};
}

LoadedScene parse_file(std::string bytes, const std::string& name) {
  if (extension_of(name) == ".json") return parse_scene(std::move(bytes), name);
  std::string text;
  bool is_windows_1252 = false;
  std::optional<LoadedScene> loaded;
  try {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
      throw InputError("this is a workbook or an archive; in the spreadsheet, save the table as CSV");
    if (extension_of(name) == ".pdb")
      throw InputError("a PDB file has no partial charges; pdb2pqr adds them, and writes a PQR file");
    text = to_utf8(std::move(bytes), &is_windows_1252);
    if (const Reader read = reader_for(name); read != nullptr || !starts_like_json(text)) {
      LineWarnings warnings;
      World world = (read != nullptr ? read : read_csv)(text, warnings);
      std::string().swap(text);
      loaded = {.scene = scene_from_world(std::move(world)), .view_is_default = true};
      for (const std::string& warning : warnings.list())
        loaded->warnings.push_back(fmt::format("{}: {}", name, warning));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  if (!loaded) loaded = parse_scene(std::move(text), name);
  if (is_windows_1252) warn_of_windows_1252(*loaded, name);
  return std::move(*loaded);
}

// Excel's "Unicode text" is a table with tabs, and ends in .txt.
std::vector<std::string_view> scene_extensions() {
  std::vector<std::string_view> extensions{".json", ".txt"};
  for (const Format& format : kImports) extensions.push_back(format.extension);
  return extensions;
}

bool has_scene_extension(const std::filesystem::path& path) {
  return std::ranges::count(scene_extensions(), extension_of(path)) > 0;
}

bool holds_scene(const std::filesystem::path& path) {
  if (extension_of(path) != ".txt" && reader_for(path) != read_csv) return has_scene_extension(path);
  try {
    return has_table(to_utf8(read_file(path)));
  } catch (const InputError&) {
    return false;
  }
}

LoadedScene open_scene(const std::string& file_or_example) {
  const std::filesystem::path path(file_or_example);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    if (const auto text = example_text(file_or_example)) {
      LoadedScene example = parse_scene(std::string(*text), file_or_example);
      example.is_built_in = true;
      return example;
    }
    if (!path.has_extension() && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
      throw InputError(fmt::format("{}: no such file or built-in scene; \"efield examples\" lists those",
                                   file_or_example));
    }
  }
  const FileTime written = time_written(path);
  LoadedScene loaded = parse_file(read_file(path), file_or_example);
  loaded.written = written;
  loaded.path = std::filesystem::absolute(path);
  return loaded;
}

}  // namespace efield
