#pragma once

#include "figure/derived_geometry.hpp"
#include "figure/instruments/grip.hpp"

namespace efield {

/// Draws the instruments and annotations in two passes. The things' own labels are placed between them, so
/// that they avoid the outlines, and the readings avoid them.
class InstrumentLayer {
 public:
  /// The arguments must outlive it. The geometry may be of an earlier snapshot, or empty.
  InstrumentLayer(Canvas& canvas, const FigureSpec& spec, const DerivedGeometry& geometry,
                  const Scales& scales);

  void draw_outlines();
  void draw_readings();
  std::vector<Grip> take_grips() { return std::move(grips_); }

 private:
  /// Draws the instrument itself, and returns the point beside which its reading goes.
  Point draw_outline(std::size_t index);
  void draw_on_charges(GripPainter& painter, const Instrument& instrument, const Measurement& found) const;
  [[nodiscard]] double force_scale() const;
  void draw_plot(std::size_t index);
  void draw_reading(std::size_t index);
  [[nodiscard]] const Measurement& measurement(std::size_t index) const;

  Canvas& canvas_;
  const FigureSpec& spec_;
  const DerivedGeometry& geometry_;
  const Scales& scales_;
  double z_;
  Instruments instruments_;
  std::vector<Point> reading_places_;
  std::vector<Grip> grips_;
  Measurement nothing_;
};

}  // namespace efield
