// Display lists as SVG and PDF. Lines and text stay vectors; `field` is the per-pixel background, or empty.
#pragma once

#include <string>

#include "figure/draw/display_list.hpp"
#include "figure/draw/font.hpp"
#include "render/image.hpp"

namespace efield {

std::string encode_svg(const DisplayList& list, const Image& field, const std::string& title,
                       const Font& font);
std::string encode_pdf(const DisplayList& list, const Image& field, const std::string& title,
                       const Font& font);

/// What a marker's rim and sign are made of, for formats without shaders.
struct MarkerParts {
  double rim_width = 0;  ///< Inside the radius; zero for no rim.
  std::vector<Rect> bars;

  explicit MarkerParts(const Marker& marker) {
    if (marker.radius < kSmallestSignedMarker) return;
    rim_width = kMarkerRim * marker.radius;
    const Point size = 2.0 * Point(kMarkerArm * marker.radius, kMarkerBar * marker.radius);
    if (marker.sign != 0) bars.push_back(Rect::around(marker.centre, size));
    if (marker.sign > 0) bars.push_back(Rect::around(marker.centre, {size.y, size.x}));
  }
};

}  // namespace efield
