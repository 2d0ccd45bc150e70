// What lies under the pointer.
#pragma once

#include <optional>
#include <variant>

#include "figure/figure.hpp"
#include "ui/editor/body_edits.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// The arrow on a selected, free charge whose tip sets its velocity.
struct VelocityHandle {
  Point centre, tip;
  bool at_rest = false;  ///< Then the tip waits beside the marker.
};

/// The arrow shows the way that a charge would go in this many seconds of playback.
inline constexpr double kVelocityArrowSeconds = 0.6;

std::optional<VelocityHandle> velocity_handle(Editor& editor, const FigureSpec& spec);

using Target = std::variant<std::monostate, VelocityHandle, Grip, ChargeId, BodyGrip, Link>;

/// `charges` are those of the editor's snapshot.
Target pick(Editor& editor, const FigureSpec& spec, const std::vector<Grip>& grips,
            const ChargesInView& charges, Point at);

/// To the nearest fifth of a grid square, if snapping is on.
glm::dvec2 snapped(glm::dvec2 point, const FigureSpec& spec);

}  // namespace efield
