#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "scene/display.hpp"
#include "scene/view.hpp"

namespace efield {

struct ExportFormat {
  enum class Kind { raster, vector, steps, lecture, video, mesh };

  std::string_view key;  ///< In the settings.
  const char* extension;
  const char* name;
  Kind kind;

  /// Whether it is mostly for paper.
  [[nodiscard]] bool is_vector() const { return kind == Kind::vector || has_slides(); }
  [[nodiscard]] bool has_slides() const { return kind == Kind::steps || kind == Kind::lecture; }
};

inline constexpr auto kExportFormats = std::to_array<ExportFormat>({
    {"png", ".png", "PNG picture", ExportFormat::Kind::raster},
    {"pdf", ".pdf", "PDF, with vector lines and text", ExportFormat::Kind::vector},
    {"svg", ".svg", "SVG, with vector lines and text", ExportFormat::Kind::vector},
    {"steps", ".pdf", "PDF, a page for each step", ExportFormat::Kind::steps},
    {"lecture", ".pdf", "PDF of the whole lecture", ExportFormat::Kind::lecture},
    {"mp4", ".mp4", "MP4 video", ExportFormat::Kind::video},
    {"gif", ".gif", "GIF animation", ExportFormat::Kind::video},
    {"obj", ".obj", "OBJ surfaces, for other programs", ExportFormat::Kind::mesh},
    {"stl", ".stl", "STL surfaces, for 3D printers", ExportFormat::Kind::mesh},
});

/// The format with that key, or else PNG.
inline const ExportFormat* export_format(std::string_view key) {
  const auto index = static_cast<std::size_t>(std::ranges::find(kExportFormats, key, &ExportFormat::key) -
                                              kExportFormats.begin());
  return &kExportFormats[index % kExportFormats.size()];
}

/// What is remembered from one export to the next.
struct ExportChoices {
  const ExportFormat* format = kExportFormats.data();
  int width = 1920, height = 1080, fps = 30;
  std::optional<ThemeKind> raster_theme;  ///< The window's, until another is chosen.
  ThemeKind vector_theme = ThemeKind::print;

  [[nodiscard]] ThemeKind theme(ThemeKind of_window) const {
    return format->is_vector() ? vector_theme : raster_theme.value_or(of_window);
  }
};

/// The part of a view that is exported. Lengths are in heights of that view.
struct Crop {
  View of_view;
  glm::dvec2 centre{0};  ///< To the right and up.
  double height = 1;

  [[nodiscard]] View view() const {
    View cropped = of_view;
    cropped.pan(centre * of_view.height), cropped.height *= height;
    return cropped;
  }
  bool operator==(const Crop&) const = default;
};

}  // namespace efield
