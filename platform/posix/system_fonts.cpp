#include "platform/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <span>
#include <string>

namespace efield {
namespace {

std::string text_property(const FcPattern* font, const char* name) {
  FcChar8* text = nullptr;
  return FcPatternGetString(font, name, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

bool has_plain_outlines(const FcPattern* font) {
  FcBool outline = FcFalse, colour = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(font, FC_COLOR, 0, &colour);
  const std::string format = text_property(font, FC_FONTFORMAT);
  return outline == FcTrue && colour == FcFalse && (format == "TrueType" || format == "CFF");
}

bool has_characters(const FcPattern* font, std::u32string_view characters) {
  FcCharSet* set = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &set) == FcResultMatch &&
         std::ranges::all_of(characters, [&](char32_t c) { return FcCharSetHasChar(set, c) == FcTrue; });
}

}  // namespace

struct SystemFonts::List {
  std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted{nullptr, FcFontSetDestroy};
};

SystemFonts::SystemFonts(bool prefer_bold) : list_(std::make_unique<List>()) {
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>(prefer_bold ? "sans-serif:bold" : "sans-serif")),
      FcPatternDestroy);
  if (!list_->config || !wanted) return;
  FcConfigSubstitute(list_->config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult ignored{};
  list_->sorted.reset(FcFontSort(list_->config.get(), wanted.get(), FcFalse, nullptr, &ignored));
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::find(std::u32string_view characters) const {
  if (!list_->sorted) return std::nullopt;
  for (const FcPattern* font : std::span(list_->sorted->fonts, list_->sorted->nfont)) {
    if (!has_characters(font, characters) || !has_plain_outlines(font)) continue;
    FontFile file{text_property(font, FC_FILE)};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    return file;
  }
  return std::nullopt;
}

}  // namespace efield
