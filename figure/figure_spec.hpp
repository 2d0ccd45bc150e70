#pragma once

#include <optional>
#include <string>

#include "figure/draw/canvas.hpp"
#include "figure/scales.hpp"
#include "physics/playback/recording.hpp"
#include "physics/space/region.hpp"

namespace efield {

/// All that a picture depends on.
struct FigureSpec {
  SnapshotPtr snapshot;
  Viewport viewport;
  Style style;
  Scales scales;
  std::string title;
  Display display;
  Instruments instruments;
  std::optional<ChargeId> selected;      ///< The charge whose force is split into its largest contributions.
  const Recording* recording = nullptr;  ///< For trails and the energy plot. Changes only with the snapshot.
  bool show_clock = true;

  /// The box in which a view that is not flat draws the field.
  [[nodiscard]] Bounds region() const { return region_of(viewport.view, glm::max(scales.reach, 0.5)); }
  /// A flat view of as much of the slice as the picture shows.
  [[nodiscard]] Viewport slice_viewport() const;
  /// Whether a 3D view shows the slice.
  [[nodiscard]] bool paints_slice() const;
  /// All that the costly geometry depends on, so that turning the camera computes none.
  [[nodiscard]] FigureSpec without_camera() const;

  bool operator==(const FigureSpec&) const = default;
};

}  // namespace efield
