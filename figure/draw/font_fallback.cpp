#include "figure/draw/font_fallback.hpp"

#include <algorithm>
#include <stdexcept>

namespace efield {

FontFallback::FontFallback(std::string_view embedded, bool bold) : bold_(bold) {
  if (!faces_.emplace_back(Typeface::open(embedded))) throw std::runtime_error("cannot load the font");
}

const Typeface* FontFallback::face_with(std::u32string_view characters) {
  if (std::ranges::all_of(characters, [&](char32_t c) { return embedded().has(c); })) return &embedded();
  if (!installed_) installed_.emplace(bold_);
  const std::optional<FontFile> file = installed_->find(characters);
  if (!file) return nullptr;
  const auto open = std::ranges::find(faces_, FontSource(*file), &Typeface::source);
  if (open != faces_.end()) return open->get();
  std::unique_ptr<Typeface> face = Typeface::open(*file);
  return face ? faces_.emplace_back(std::move(face)).get() : nullptr;
}

}  // namespace efield
