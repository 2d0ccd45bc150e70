#pragma once

#include "figure/derived_geometry.hpp"
#include "figure/instruments/instrument_layer.hpp"

namespace efield {

struct Drawing {
  DisplayList list;
  std::vector<Grip> grips;
  Projection projection;
};

/// Draws the layers that the spec shows. `geometry` may be of an earlier snapshot, or empty.
Drawing compose(const FigureSpec& spec, const DerivedGeometry& geometry, const ChargesInView& charges,
                const Font& font);

}  // namespace efield
