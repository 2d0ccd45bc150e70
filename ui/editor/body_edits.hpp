// Taking hold of bodies and links, and changing them.
#pragma once

#include "figure/figure.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// A part of a body that the pointer can take hold of.
struct BodyGrip {
  enum class Part { whole, point, new_corner, radius, inner_radius };

  std::size_t body = 0;
  Part part = Part::whole;
  std::size_t point = 0;  ///< A new corner comes after this one.
  Point at{0};
};

/// Those that the body shows while it is selected.
std::vector<BodyGrip> handles_of(const World& world, std::size_t index, const FigureSpec& spec);

/// The body whose outline is within `reach` pixels, or else the one whose metal is there.
std::optional<std::size_t> body_at(const World& world, const FigureSpec& spec, Point at, double reach);

/// After its grip was dragged from `from` to `to`, in the world. One that was just placed is spanned anew.
Body reshaped(Body body, const BodyGrip& grip, bool anew, glm::dvec2 from, glm::dvec2 to,
              const FigureSpec& spec);

/// Adds a grounded plate below everything, and selects it.
void add_ground(Editor& editor);

/// Whether exactly two charges are selected, and they are linked.
bool is_link_selected(const Editor& editor);
/// Links the two selected charges, or parts them.
void toggle_link(Editor& editor);
/// Where a charge that is dragged to `target` goes: on a link from a pinned one, it swings.
glm::dvec3 swung(const World& world, const Charge& from, glm::dvec3 target);

}  // namespace efield
