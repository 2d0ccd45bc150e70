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
  /// Set if the picture shows the field of another snapshot, which leaves out the free charges' own.
  SnapshotPtr applied;
  Concealment concealed;
  std::string caption, question;

  /// Sets `snapshot`, and `applied` if the display asks for it.
  void show(SnapshotPtr shown);
  /// Sets `concealed` and, if that hides the field, turns off the layers that would give it away.
  void conceal(Concealment concealment);
  /// The snapshot whose field is drawn and measured.
  [[nodiscard]] const SnapshotPtr& field_snapshot() const { return applied ? applied : snapshot; }
  /// Whether a free-body diagram shows the forces on this charge, so that no other arrow should.
  [[nodiscard]] bool has_free_body(ChargeId id) const;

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
