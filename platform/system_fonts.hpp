#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace efield {

struct FontFile {
  std::filesystem::path path;
  int index = 0;  ///< Which face of the file, as FreeType counts them.

  bool operator==(const FontFile&) const = default;
};

/// The installed TrueType and OpenType fonts that have outlines, in the user's order of preference for
/// sans-serif text. Listing them can be slow, so construct this only when a character is missing.
class SystemFonts {
 public:
  explicit SystemFonts(bool prefer_bold);
  ~SystemFonts();
  SystemFonts(const SystemFonts&) = delete;
  SystemFonts& operator=(const SystemFonts&) = delete;

  /// The first font that has all these characters.
  [[nodiscard]] std::optional<FontFile> find(std::u32string_view characters) const;

 private:
  struct List;
  std::unique_ptr<List> list_;
};

}  // namespace efield
