#pragma once

#include "figure/draw/colour.hpp"
#include "scene/display.hpp"

namespace efield {

/// The colours of a picture. Signs are red and blue, which colour-blind viewers can tell apart, and are
/// always marked + and − too.
struct Theme {
  Colour background, backdrop, ink, muted, line, contour, force, instrument;
  Colour positive, negative, neutral;
  Colour metal, metal_edge, wire;
  Colour dielectric;                  ///< Its outline. The fill is a faint tint of this.
  Colour positive_ink, negative_ink;  ///< A marker's rim and sign.
  std::array<Colour, 3> series;       ///< For plots, which also dash them differently.
  ColourMap potential, strength, red_strength;
};

const Theme& theme_of(ThemeKind kind);

}  // namespace efield
