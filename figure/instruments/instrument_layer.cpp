#include "figure/instruments/instrument_layer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "figure/instruments/plot.hpp"
#include "figure/instruments/readouts.hpp"
#include "figure/layers/layers.hpp"

namespace efield {
namespace {

using Part = Grip::Part;

class InstrumentPainter {
 public:
  InstrumentPainter(Canvas& canvas, const Snapshot& snapshot, const Scales& scales)
      : canvas_(canvas), snapshot_(snapshot), scales_(scales), pen_{canvas.theme().instrument, 2, 0, true} {}

  /// Draws the instrument itself, and returns the point beside which its readout goes.
  Point draw_outline(const Instrument& instrument, const Measurement& found, std::size_t index) {
    index_ = index;
    const Point a = canvas_.to_pixel(instrument.a), b = canvas_.to_pixel(instrument.b),
                middle = 0.5 * (a + b);
    const double radius = instrument.radius / canvas_.viewport().pixel_size();
    switch (instrument.kind) {
      case InstrumentKind::probe:
        draw_probe(found.as<ProbeResult>() != nullptr ? found.as<ProbeResult>()->reading : Reading{}, a);
        return a;
      case InstrumentKind::voltmeter:
        draw_voltmeter(a, b);
        return middle;
      case InstrumentKind::ruler:
        draw_ruler(a, b);
        return middle;
      case InstrumentKind::gate:
        draw_spanning({a, b}, b, {pen_.colour, 4, 4});
        return a.y > b.y ? a : b;
      case InstrumentKind::gauss_sphere:
        draw_sphere(a, radius);
        return a + Point(0, radius);
      case InstrumentKind::gauss_box:
        draw_spanning({a, {b.x, a.y}, b, {a.x, b.y}, a}, b, {pen_.colour, 2.4, 9});
        return {middle.x, std::max(a.y, b.y)};
      case InstrumentKind::line_plot:
        draw_plot_line(a, b);
        return middle;
      case InstrumentKind::field_line:
        if (const auto* lines = found.as<std::vector<FieldLine>>())
          draw_field_lines(canvas_, *lines, {pen_.colour, 2.4});
        handle(Part::whole, a);
        return a;
      case InstrumentKind::equipotential:
        if (const auto* curve = found.as<EquipotentialResult>())
          draw_contours(canvas_, curve->contours, {pen_.colour, 2.2});
        handle(Part::whole, a);
        return a;
      case InstrumentKind::energy_plot:
      case InstrumentKind::count:
        break;
    }
    return a;
  }

  void draw_plot(const Instrument& instrument, const Measurement& found, std::size_t index,
                 const Recording* recording) {
    const Rect panel = plot_rect(canvas_, instrument);
    if (instrument.kind == InstrumentKind::energy_plot) {
      const bool recorded = recording != nullptr && !recording->energies().empty();
      const auto* samples = recorded ? &recording->energies() : found.as<std::vector<EnergySample>>();
      draw_energy_plot(canvas_, panel,
                       samples != nullptr
                           ? energy_data(*samples, snapshot_.particle_units(), instrument.electronvolts)
                           : PlotData(),
                       snapshot_);
    } else {
      const auto* samples = found.as<std::vector<ProfileSample>>();
      draw_profile_plot(canvas_, panel, samples != nullptr ? profile_data(*samples) : PlotData());
    }
    grips_.push_back({index, Part::plot, panel, {}, plot_travel(canvas_, instrument)});
  }

  void draw_reading(const Instrument& instrument, const Readout& readout, std::size_t index, Point beside) {
    const Point a = canvas_.to_pixel(instrument.a);
    const Point b = instrument.point_count() == 2 ? canvas_.to_pixel(instrument.b) : a;
    const Rect extent = Rect{glm::min(a, b), glm::max(a, b)}.grown(
        instrument.radius / canvas_.viewport().pixel_size() + canvas_.px(12));
    if (readout.empty() || !extent.overlaps(canvas_.free_area())) return;
    const double clearance = canvas_.px(instrument.kind == InstrumentKind::probe ? 13 : 8);
    grips_.push_back({index, Part::whole, draw_readout(canvas_, readout, beside, clearance)});
  }

  std::vector<Grip> take_grips() { return std::move(grips_); }

 private:
  void grip(Part part, Point at, double radius) {
    const Rect area = Rect::around(at, Point(2 * canvas_.px(radius)));
    grips_.push_back({index_, part, area});
    canvas_.reserve(area);
  }

  void handle(Part part, Point at) {
    canvas_.disc(at, canvas_.px(6), pen_.colour, canvas_.theme().background);
    grip(part, at, 9);
  }

  void track(std::vector<Point> points, Pen pen) {
    pen.outlined = true;
    canvas_.path(points, pen);
    if (points.size() == 2) reserve_line(points[0], points[1]);
    grips_.push_back({index_, Part::whole, {}, std::move(points)});
  }

  void draw_spanning(std::vector<Point> points, Point b, const Pen& pen) {
    const Point a = points[0];
    track(std::move(points), pen);
    handle(Part::a, a);
    handle(Part::b, b);
  }

  void draw_probe(const Reading& reading, Point at) {
    const Point field(reading.field.x, -reading.field.y);

    canvas_.circle(at, canvas_.px(9), pen_);
    canvas_.disc(at, canvas_.px(1.8), pen_.colour, pen_.colour);
    grip(Part::whole, at, 12);
    if (reading.inside || reading.shielded || !(glm::length(field) > 0)) return;
    const Point direction = glm::normalize(field);
    // The arrow's length follows the logarithmic colour scale, and shrinks to nothing at a null point.
    const FieldImage range{Shading::strength, 0.1 * scales_.field_low, scales_.field_high};
    const double length = 56 * std::clamp(range.share(glm::length(field)), 0.0, 1.0);
    canvas_.arrow(at + canvas_.px(9) * direction, at + canvas_.px(9 + length) * direction, pen_);
    canvas_.reserve(Rect::around(at + canvas_.px(34) * direction, Point(canvas_.px(12))));
  }

  /// Keeps labels and readings off the line.
  void reserve_line(Point a, Point b) {
    constexpr double kPieces = 16;
    for (int i = 0; i < kPieces; ++i)
      canvas_.reserve(Rect::around(a + (b - a) * ((i + 0.5) / kPieces), glm::abs(b - a) / kPieces + 1.0));
  }

  void draw_voltmeter(Point a, Point b) {
    track({a, b}, {pen_.colour, 1.6, 4});

    // The leads are labelled V₊ and V₋, because a bare + and − would be taken for charges.
    for (const auto& [part, at, name] : {std::tuple{Part::a, a, "V₊"}, {Part::b, b, "V₋"}}) {
      handle(part, at);
      name_handle(at, name);
    }
  }

  void name_handle(Point at, const char* name) {
    const TextStyle text_style{pen_.colour, 13, Weight::bold};
    const Point size = canvas_.tag_size(name, text_style);
    if (canvas_.viewport().shows(at))
      canvas_.tag(Rect::around(at - Point(0.5 * size.x + canvas_.px(10), 0), size), name, text_style);
  }

  void draw_ruler(Point a, Point b) {
    if (a != b) {
      const Point along = glm::normalize(b - a);
      const Point across = canvas_.px(1) * Point(along.y, -along.x);
      const double length = glm::distance(a, b);
      const double pitch =
          round_down_125(canvas_.px(20) * canvas_.viewport().pixel_size()) / canvas_.viewport().pixel_size();
      constexpr int kMostTicks = 600;
      for (int i = 1; i < kMostTicks && i * pitch < length; ++i) {
        const Point at = a + i * pitch * along;
        canvas_.line(at, at + (i % 5 == 0 ? 10.0 : 5.5) * across, {pen_.colour, 1.2});
      }
    }
    draw_spanning({a, b}, b, pen_);
  }

  void draw_sphere(Point centre, double radius) {
    canvas_.circle(centre, radius, {pen_.colour, 2.4, 9, true});
    constexpr int kPieces = 96;
    Grip rim{index_, Part::whole};
    for (int i = 0; i <= kPieces; ++i) {
      const double angle = 2 * std::numbers::pi * i / kPieces;
      rim.track.push_back(centre + radius * Point(std::cos(angle), std::sin(angle)));
    }
    grips_.push_back(std::move(rim));
    handle(Part::radius, centre + radius * Point(std::numbers::sqrt2 / 2, -std::numbers::sqrt2 / 2));
  }

  void draw_plot_line(Point a, Point b) {
    draw_spanning({a, b}, b, pen_);
    name_handle(a, "A");
    name_handle(b + Point(canvas_.px(40), 0), "B");
  }

  Canvas& canvas_;
  const Snapshot& snapshot_;
  const Scales& scales_;
  Pen pen_;
  std::size_t index_ = 0;
  std::vector<Grip> grips_;
};

}  // namespace

std::vector<Grip> draw_instruments(Canvas& canvas, std::span<const Instrument> instruments,
                                   std::span<const Measurement> measurements, const Constants& measured_with,
                                   const Snapshot& snapshot, const Scales& scales,
                                   const Recording* recording) {
  InstrumentPainter painter(canvas, snapshot, scales);
  const Measurement nothing;
  const auto found = [&](std::size_t i) -> const Measurement& {
    return measurements.size() == instruments.size() && measurements[i].kind == instruments[i].kind
               ? measurements[i]
               : nothing;
  };
  // All outlines first, so that no readout is placed on one.
  std::vector<Point> anchors(instruments.size());
  for (std::size_t i = 0; i < instruments.size(); ++i) {
    if (instruments[i].has_plot()) canvas.reserve(plot_rect(canvas, instruments[i]));
    anchors[i] = painter.draw_outline(instruments[i], found(i), i);
  }
  for (std::size_t i = 0; i < instruments.size(); ++i) {
    if (instruments[i].has_plot()) {
      painter.draw_plot(instruments[i], found(i), i, recording);
    } else {
      painter.draw_reading(instruments[i], readout_of(found(i), measured_with), i, anchors[i]);
    }
  }
  return painter.take_grips();
}

}  // namespace efield
