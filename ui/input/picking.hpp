// What lies under the pointer.
#pragma once

#include <optional>
#include <variant>

#include "figure/composition.hpp"
#include "figure/figure.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/editor/editor.hpp"
#include "ui/editor/group_edits.hpp"
#include "ui/input/drag_guide.hpp"
#include "ui/input/space_handles.hpp"

namespace efield {

/// The arrow on a selected, free charge whose tip sets its velocity.
struct VelocityHandle {
  Point centre, tip;
  bool at_rest = false;  ///< If so, the tip is drawn at a fixed place beside the marker.
};

/// The velocity arrow spans the distance that the charge would cover in this many seconds of playback.
inline constexpr double kVelocityArrowSeconds = 0.6;

std::optional<VelocityHandle> velocity_handle(Editor& editor, const FigureSpec& spec);

using Target = std::variant<std::monostate, VelocityHandle, TurnHandle, AxisHandle, SliceHandle, Grip,
                            ChargeId, BodyGrip, Link>;

/// The object under the pixel `at`. `charges` must be up to date with the editor's snapshot.
/// `slack` widens every target by that many pixels, for a finger.
Target pick(Editor& editor, const FigureSpec& spec, const Drawing& drawing, const ChargesInView& charges,
            Point at, double slack = 0);

}  // namespace efield
