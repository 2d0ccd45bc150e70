// Display lists as SVG and PDF. Lines and text stay vectors; `field` is the per-pixel image, or empty.
#pragma once

#include <memory>
#include <string>

#include "figure/draw/display_list.hpp"
#include "figure/draw/font.hpp"
#include "render/image.hpp"

namespace efield {

std::string encode_svg(const DisplayList& list, const Image& field, const std::string& title,
                       const Font& font);
/// Builds a PDF page by page.
class PdfWriter {
 public:
  PdfWriter(const std::string& title, const Font& font);
  ~PdfWriter();
  PdfWriter(const PdfWriter&) = delete;
  PdfWriter& operator=(const PdfWriter&) = delete;

  void add_page(const DisplayList& list, const Image& field);
  /// The file's bytes. No page can be added afterwards.
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What a marker's rim and sign are made of, for formats without shaders.
struct MarkerParts {
  double rim_width = 0;  ///< Inside the radius; zero for no rim.
  std::vector<Rect> bars;

  MarkerParts(const Marker& marker, bool lit) {
    if (marker.radius < kSmallestSignedMarker) return;
    rim_width = lit ? 0 : kMarkerRim * marker.radius;
    const Point size = 2.0 * Point(kMarkerArm * marker.radius, kMarkerBar * marker.radius);
    if (marker.sign != 0) bars.push_back(Rect::around(marker.centre, size));
    if (marker.sign > 0) bars.push_back(Rect::around(marker.centre, {size.y, size.x}));
  }
};

/// A radial gradient that makes a disc look like the lit ball of shaders/marker.frag.
struct BallShading {
  static constexpr Point kFocus{-0.26, -0.36};  ///< In radii from the centre.
  static constexpr std::array<std::pair<double, Colour>, 5> kStops{{{0, {255, 255, 255, 140}},
                                                                    {0.3, {255, 255, 255, 0}},
                                                                    {0.31, {0, 0, 0, 0}},
                                                                    {0.75, {0, 0, 0, 50}},
                                                                    {1, {0, 0, 0, 130}}}};
};

/// A facet in one colour. An opaque one needs a hairline round it, or viewers would show seams.
struct FlatFacet {
  static constexpr double kHairline = 0.5;
  std::vector<Point> points;
  Colour colour;

  explicit FlatFacet(const std::array<Facets::Corner, 3>& corners)
      : points{corners[0].at, corners[1].at, corners[2].at},
        colour(mixed(mixed(corners[0].colour, corners[1].colour, 0.5), corners[2].colour, 1.0 / 3)) {}
  [[nodiscard]] bool needs_hairline() const { return colour.a == 255; }
};

}  // namespace efield
