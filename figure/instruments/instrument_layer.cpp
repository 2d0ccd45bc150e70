#include "figure/instruments/instrument_layer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "figure/instruments/plot.hpp"
#include "figure/instruments/readouts.hpp"
#include "figure/layers/layers.hpp"
#include "physics/measure/gauss/flux.hpp"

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
    const auto [from, to] = ends_of(instrument);
    const Point a = canvas_.to_pixel(from), b = canvas_.to_pixel(to), middle = 0.5 * (a + b);
    const double radius = instrument.radius / canvas_.viewport().pixel_size();
    switch (instrument.kind) {
      case InstrumentKind::probe:
        draw_probe(found.as<ProbeResult>() != nullptr ? found.as<ProbeResult>()->reading : Reading{}, a);
        return a;
      case InstrumentKind::voltmeter:
        draw_voltmeter(a, b);
        return middle;
      case InstrumentKind::ruler:
        draw_ruler(a, b, glm::distance(from, to));
        return middle;
      case InstrumentKind::gate:
        draw_spanning({a, b}, b, {pen_.colour, 4, 4});
        return a.y > b.y ? a : b;
      case InstrumentKind::gauss_sphere:
        draw_sphere(from, instrument.radius);
        return a + Point(0, radius);
      case InstrumentKind::gauss_box:
        return draw_box(from, to);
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
    const auto [from, to] = ends_of(instrument);
    const Point a = canvas_.to_pixel(from), b = instrument.point_count() == 2 ? canvas_.to_pixel(to) : a;
    const Rect extent = Rect{glm::min(a, b), glm::max(a, b)}.grown(
        instrument.radius / canvas_.viewport().pixel_size() + canvas_.px(12));
    if (readout.empty() || !extent.overlaps(canvas_.free_area())) return;
    const double clearance = canvas_.px(instrument.kind == InstrumentKind::probe ? 13 : 8);
    grips_.push_back({index, Part::whole, draw_readout(canvas_, readout, beside, clearance)});
  }

  std::vector<Grip> take_grips() { return std::move(grips_); }

 private:
  [[nodiscard]] std::array<glm::dvec3, 2> ends_of(const Instrument& instrument) const {
    return instrument.ends(canvas_.viewport().view.slice_centre().z);
  }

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
    const Point field = canvas_.projection().direction(reading.field);

    canvas_.circle(at, canvas_.px(9), pen_);
    canvas_.disc(at, canvas_.px(1.8), pen_.colour, pen_.colour);
    grip(Part::whole, at, 12);
    if (reading.inside || reading.shielded || !(glm::length(field) > 0)) return;
    const Point direction = glm::normalize(field);
    // The arrow's length follows the logarithmic colour scale, and shrinks to nothing at a null point.
    const FieldImage range{Shading::strength, 0.1 * scales_.field_low, scales_.field_high};
    const double size = canvas_.viewport().view.is_flat() ? glm::length(field) : glm::length(reading.field);
    const double length = 56 * std::clamp(range.share(size), 0.0, 1.0) * glm::length(field) / size;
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

  void draw_ruler(Point a, Point b, double metres) {
    if (glm::distance(a, b) > 1) {
      const Point along = glm::normalize(b - a);
      const Point across = canvas_.px(1) * Point(along.y, -along.x);
      const double length = glm::distance(a, b);
      const double pitch = round_down_125(canvas_.px(20) * metres / length) * length / metres;
      constexpr int kMostTicks = 600;
      for (int i = 1; i < kMostTicks && i * pitch < length; ++i) {
        const Point at = a + i * pitch * along;
        canvas_.line(at, at + (i % 5 == 0 ? 10.0 : 5.5) * across, {pen_.colour, 1.2});
      }
    }
    draw_spanning({a, b}, b, pen_);
  }

  void draw_sphere(glm::dvec3 centre, double radius) {
    // In a landscape it is the circle in which the slice cuts it, lifted like all else.
    const Projection& projection = canvas_.projection();
    const Axes& axes = projection.relief() ? projection.slice_axes() : projection.axes();
    const auto rim_at = [&](double degrees) {
      return canvas_.to_pixel(centre +
                              radius * axes.to_world({RigidMotion::turn({0, 0}, degrees).x_axis, 0}));
    };
    constexpr int kPieces = 96;
    Grip rim{index_, Part::whole};
    for (int i = 0; i <= kPieces; ++i) rim.track.push_back(rim_at(360.0 * i / kPieces));
    const Pen pen{pen_.colour, 2.4, 9, true};
    projection.relief()
        ? canvas_.path(rim.track, pen)
        : canvas_.circle(canvas_.to_pixel(centre), radius / canvas_.viewport().pixel_size(), pen);
    grips_.push_back(std::move(rim));
    handle(Part::radius, rim_at(45));
  }

  /// Returns the middle of its lower edge in the picture.
  Point draw_box(glm::dvec3 from, glm::dvec3 to) {
    const Pen pen{pen_.colour, 2.4, 9};
    const Point a = canvas_.to_pixel(from), b = canvas_.to_pixel(to);
    if (canvas_.viewport().view.is_xy()) {
      draw_spanning({a, {b.x, a.y}, b, {a.x, b.y}, a}, b, pen);
      return {0.5 * (a.x + b.x), std::max(a.y, b.y)};
    }
    const Bounds box = box_between(from, to);
    const auto corner = [&](unsigned bits) {
      return canvas_.to_pixel(
          glm::mix(box.low, box.high, glm::dvec3(bits & 1U, bits >> 1U & 1U, bits >> 2U)));
    };
    double lowest = a.y;
    for (unsigned bits = 0; bits < 8; ++bits) {
      lowest = std::max(lowest, corner(bits).y);
      for (const unsigned along : {1U, 2U, 4U}) {
        if ((bits & along) != 0) continue;
        canvas_.line(corner(bits), corner(bits | along), {pen_.colour, 1.4});
        grips_.push_back({index_, Part::whole, {}, {corner(bits), corner(bits | along)}});
      }
    }
    handle(Part::a, a), handle(Part::b, b);
    return {0.5 * (a.x + b.x), lowest};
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
