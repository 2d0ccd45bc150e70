#pragma once

#include "figure/derived_geometry.hpp"
#include "figure/instruments/instrument_layer.hpp"

namespace efield {

struct Drawing {
  DisplayList list;
  std::vector<Grip> grips;
  Projection projection;
  std::vector<Rect> reserved;   ///< What labels and readings cover.
  std::optional<Rect> caption;  ///< The box of the caption and the question, with any room for an answer.
};

/// Draws the layers that the spec shows. `geometry` may be of an earlier snapshot, or empty.
Drawing compose(const FigureSpec& spec, const DerivedGeometry& geometry, const ChargesInView& charges,
                const Font& font);

}  // namespace efield
