// Whether bodies touch, overlap or enclose each other.
#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Two shapes touch when their gap is below this fraction of the smaller's size. They may overlap by a tenth
/// of that, for rounding. The boundary equations cannot take much more.
inline constexpr double kContactTolerance = 1e-4;

/// In order of closeness.
enum class Contact { apart, touching, overlapping };

/// A body in the cavity of another is apart from it, or touches it.
Contact contact_between(const Body& a, const Body& b, ForceLaw law);

/// Whether `inner` is within the outer surface of `outer`. The two may touch, but must not overlap.
bool lies_within(const Body& inner, const Body& outer);

/// Whether the boxes that have these diagonals come within `gap` of each other.
bool boxes_within(const Side& a, const Side& b, double gap);

/// The outline of a conductor, with any side that lies flush on another's drawn back by a fraction of
/// kContactTolerance. Otherwise nothing would say which of the two carries the charge there.
Outline outline_clear_of_others(const Bodies& bodies, std::size_t conductor);

/// If a conductor overlaps another by less than `reach`, the short shift that leaves it just touching.
/// Otherwise zero. Of `bodies`, the one with the conductor's own id is ignored.
glm::dvec2 shift_to_contact(const Body& conductor, const Bodies& bodies, ForceLaw law, double reach);

}  // namespace efield
