#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/editor/document.hpp"

namespace efield {

/// The scenes that Page Up and Page Down step through. Each keeps its edits while another is shown.
struct Playlist {
  struct Slide {
    std::string source;  ///< A file or a built-in scene's name.
    /// The slide's document. None before the first visit, and while it is shown.
    std::optional<Document> document;
  };
  std::vector<Slide> slides;
  std::size_t shown = 0;

  /// If `scene` is a folder, its scene files in name order. Otherwise the built-in scenes, with `scene` put
  /// first if it is not one of them. Throws InputError for a folder without scenes.
  static Playlist for_source(const std::string& scene);

  [[nodiscard]] std::optional<std::size_t> find(const std::string& source) const;

  /// Moves to the slide for `source` and drops its parked document. If there is no such slide, one is
  /// inserted after the present slide. The slide that is left reverts to its source, or is removed if it has
  /// none.
  void switch_to(const std::string& source);
};

/// Orders "2.json" before "10.json", and ignores letter case.
bool natural_less(const std::string& a, const std::string& b);

}  // namespace efield
