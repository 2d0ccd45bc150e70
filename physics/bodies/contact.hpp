// Whether bodies touch, overlap or enclose each other.
#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Two shapes touch when their gap is below this fraction of the smaller's size. They may overlap by a tenth
/// of that, for rounding. The boundary equations cannot take much more.
inline constexpr double kContactTolerance = 1e-4;

/// In order of closeness.
enum class Contact { apart, touching, overlapping };

/// kContactTolerance as a length.
double tolerance_between(const Body& a, const Body& b);

/// A body in the cavity of another is apart from it, or touches it. So is one within a dielectric, and under
/// the line law a straight conductor may cross a dielectric's straight side.
Contact contact_between(const Body& a, const Body& b, ForceLaw law);

/// Whether the bodies' bounds come within `gap` of each other. A plane always counts as near.
bool come_within(const Body& a, const Body& b, double gap);

/// Whether `inner` is within the outer surface of `outer`. The two may touch, but must not overlap.
bool lies_within(const Body& inner, const Body& outer);

/// Whether the boxes that have these diagonals come within `gap` of each other.
bool boxes_within(const Side& a, const Side& b, double gap);

/// The outline of a conductor, with any side that lies flush on another's drawn back by a fraction of
/// kContactTolerance. Otherwise nothing would say which of the two carries the charge there.
Outline outline_clear_of_others(const Bodies& bodies, std::size_t conductor);

/// If a body overlaps a conductor or a dielectric by less than `reach`, the short shift that leaves it just
/// touching. Otherwise zero. Of `bodies`, the one with the body's own id is ignored.
glm::dvec2 shift_to_contact(const Body& body, const Bodies& bodies, ForceLaw law, double reach);

}  // namespace efield
