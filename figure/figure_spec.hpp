#pragma once

#include <optional>
#include <string>

#include "figure/draw/canvas.hpp"
#include "figure/scales.hpp"
#include "physics/playback/recording.hpp"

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

  bool operator==(const FigureSpec&) const = default;
};

}  // namespace efield
