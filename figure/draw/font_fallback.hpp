#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "figure/draw/typeface.hpp"

namespace efield {

/// The faces for text of one weight: the embedded one, and installed ones for what that lacks.
class FontFallback {
 public:
  FontFallback(std::string_view embedded, bool bold);

  [[nodiscard]] const Typeface& embedded() const { return *faces_.front(); }
  /// The first face that has all these characters, or null. It lives as long as this object.
  const Typeface* face_with(std::u32string_view characters);

 private:
  bool bold_;
  std::vector<std::unique_ptr<Typeface>> faces_;
  std::optional<SystemFonts> installed_;  ///< Listed at the first character that the embedded face lacks.
};

}  // namespace efield
