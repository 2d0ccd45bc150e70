// A browser does not hand out its fonts' files, so the page has only the embedded font.
#include "platform/system_fonts.hpp"

namespace efield {

struct SystemFonts::List {};

SystemFonts::SystemFonts(bool /*prefer_bold*/) {}
SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::find(std::u32string_view /*characters*/) const { return std::nullopt; }

}  // namespace efield
