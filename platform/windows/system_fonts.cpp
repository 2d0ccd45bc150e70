#include "platform/system_fonts.hpp"

#include <dwrite.h>
#include <wrl/client.h>

#include <algorithm>
#include <string>
#include <vector>

namespace efield {
namespace {

using Microsoft::WRL::ComPtr;

bool has_characters(IDWriteFont& font, std::u32string_view characters) {
  return std::ranges::all_of(characters, [&](char32_t character) {
    BOOL exists = FALSE;
    return SUCCEEDED(font.HasCharacter(character, &exists)) && exists != FALSE;
  });
}

/// None unless the font is one file on this computer.
std::optional<FontFile> file_of(IDWriteFont& font) {
  ComPtr<IDWriteFontFace> face;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> local;
  const void* key = nullptr;
  UINT32 files = 1, key_size = 0, length = 0;
  if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&files, &file)) ||
      FAILED(file->GetLoader(&loader)) || FAILED(loader.As(&local)) ||
      FAILED(file->GetReferenceKey(&key, &key_size)) ||
      FAILED(local->GetFilePathLengthFromKey(key, key_size, &length)))
    return std::nullopt;
  std::wstring path(length, 0);
  if (FAILED(local->GetFilePathFromKey(key, key_size, path.data(), length + 1))) return std::nullopt;
  return FontFile{path, static_cast<int>(face->GetIndex())};
}

}  // namespace

struct SystemFonts::List {
  std::vector<ComPtr<IDWriteFont>> fonts;
};

SystemFonts::SystemFonts(bool prefer_bold) : list_(std::make_unique<List>()) {
  ComPtr<IDWriteFactory> factory;
  ComPtr<IDWriteFontCollection> installed;
  if (FAILED(::DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory), &factory)) ||
      FAILED(factory->GetSystemFontCollection(&installed)))
    return;
  const auto add = [&](UINT32 index) {
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    if (SUCCEEDED(installed->GetFontFamily(index, &family)) &&
        SUCCEEDED(
            family->GetFirstMatchingFont(prefer_bold ? DWRITE_FONT_WEIGHT_BOLD : DWRITE_FONT_WEIGHT_NORMAL,
                                         DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL, &font)))
      list_->fonts.push_back(font);
  };
  // The fonts of Windows' own interface come first, and then all.
  for (const wchar_t* name : {L"Segoe UI", L"Nirmala UI", L"Leelawadee UI", L"Microsoft YaHei UI",
                              L"Yu Gothic UI", L"Malgun Gothic"}) {
    UINT32 index = 0;
    BOOL exists = FALSE;
    if (SUCCEEDED(installed->FindFamilyName(name, &index, &exists)) && exists != FALSE) add(index);
  }
  for (UINT32 index = 0; index < installed->GetFontFamilyCount(); ++index) add(index);
}

SystemFonts::~SystemFonts() = default;

std::optional<FontFile> SystemFonts::find(std::u32string_view characters) const {
  for (const ComPtr<IDWriteFont>& font : list_->fonts) {
    if (!has_characters(*font.Get(), characters)) continue;
    if (auto file = file_of(*font.Get())) return file;
  }
  return std::nullopt;
}

}  // namespace efield
