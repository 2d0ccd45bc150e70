#pragma once

#include "ui/application.hpp"

namespace efield {

/// Draws all the controls, arranged for the window's shape. Returns the picture's style, with the areas that
/// they cover.
Style draw_controls(Application& app, double scale);

/// Keeps the scene clear of the controls.
class ViewKeeper {
 public:
  /// Call before each picture is painted, with the style from draw_controls().
  void fit_view(Editor& editor, glm::ivec2 size, const Style& style, bool sheet_open);

 private:
  int pictures_ = 0;  ///< Counts only the first few.
  bool raised_ = false;
};

}  // namespace efield
