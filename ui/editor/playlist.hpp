#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/editor/document.hpp"

namespace efield {

/// The scenes that Page Up and Page Down step through. Each keeps its edits while another is shown.
struct Playlist {
  struct Slide {
    std::string source;              ///< A file or a built-in scene's name.
    std::optional<Document> parked;  ///< None before the first visit, and while it is shown.
  };
  std::vector<Slide> slides;
  std::size_t shown = 0;

  /// The scene files of a folder in the order of their names. For anything else, the built-in scenes, with
  /// `scene` put in front if it is not one of them. Throws InputError for a folder without scenes.
  static Playlist around(const std::string& scene);

  [[nodiscard]] std::optional<std::size_t> find(const std::string& source) const;

  /// Moves to the slide for `source`, putting one after the present slide if there is none, and drops
  /// whatever was parked there. The present slide goes back to its own source, or goes if it has none.
  void turn_to(const std::string& source);
};

/// Orders "2.json" before "10.json", and ignores letter case.
bool natural_less(const std::string& a, const std::string& b);

}  // namespace efield
