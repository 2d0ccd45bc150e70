#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/editor/document.hpp"

namespace efield {

/// The scenes that Page Up and Page Down step through: the built-in course, or a lecture. Each keeps its
/// edits while another is shown.
struct Playlist {
  struct Slide {
    std::string source;  ///< A file or a built-in scene's name. Empty for a scene that was never saved.
    /// The slide's document. None before the first visit, and while it is shown.
    std::optional<Document> document;
    /// It is open, but no part of the lecture. From it the keys lead back to the lecture's slide before it.
    bool is_aside = false;
  };

  std::vector<Slide> slides;
  std::size_t shown = 0;
  bool is_lecture = false;
  std::filesystem::path folder;  ///< Where the lecture was read from or saved to.
  bool rearranged = false;       ///< Slides were added, moved or removed since then.

  /// If `scene` is a folder, the lecture of its scene files in name order. Otherwise the built-in scenes,
  /// with `scene` put first if it is not one of them. Throws InputError for a folder without scenes.
  static Playlist for_source(const std::string& scene);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::optional<std::size_t> find(const std::string& source) const;
  /// The indices of the slides that are not aside.
  [[nodiscard]] std::vector<std::size_t> sequence() const;
  /// Whether the slide that is shown is one of a lecture's.
  [[nodiscard]] bool shows_lecture() const { return is_lecture && !slides[shown].is_aside; }

  /// Moves to the slide for `source` and drops its parked document. If there is no such slide, one is
  /// inserted after the present slide. The slide that is left reverts to its source, or is removed if it has
  /// none.
  void switch_to(const std::string& source);
  /// Moves a slide so that it gets the index `to`. The one that is shown stays so.
  void move(std::size_t from, std::size_t to);
  /// The index of a slide for a look at `source`. In a lecture it is put aside, after the present slide.
  std::size_t visit(const std::string& source);
  /// Puts a slide at the lecture's end. If there is no lecture yet, it starts one with the user's own scenes.
  void add_to_lecture(std::size_t index);
};

/// Orders "2.json" before "10.json", and ignores letter case.
bool natural_less(const std::string& a, const std::string& b);

}  // namespace efield
