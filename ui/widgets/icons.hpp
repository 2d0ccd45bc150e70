#pragma once

#include <string_view>

#include "ui/widgets/icon_pen.hpp"

namespace efield {

/// The picture and the short name on a button.
struct Icon {
  std::string_view id;  ///< That of its tool's action, or of its tab.
  const char* caption;
  void (*draw)(const IconPen&);
};

/// Throws std::logic_error if there is none.
const Icon& icon_for(std::string_view id);

/// Draws the icon above its caption, on the last item.
void draw_captioned(const Icon& icon, ImU32 ink, ImU32 fill);

}  // namespace efield
