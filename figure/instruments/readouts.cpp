#include "figure/instruments/readouts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/measure/energy.hpp"
#include "physics/measure/flux.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr int kDigits = 4;

/// Zero in place of what is only rounding error.
double significant(double value, double scale) { return std::abs(value) > 1e-9 * scale ? value : 0; }

Readout gauss_readout(const GaussReading& reading, const Constants& constants) {
  const auto above_noise = [&](double flux) { return std::abs(flux) > reading.noise ? flux : 0; };
  const double expected = above_noise(flux_of_charge(constants, reading.enclosed_charge));
  const Dimension flux = under(constants.law, Dimension::flux);
  return {{"Flux Φ", format_quantity(above_noise(reading.flux), flux, kDigits)},
          {"Q / ε", format_quantity(expected, flux, kDigits)},
          {"Q inside", format_signed(expected == 0 ? 0 : reading.enclosed_charge,
                                     under(constants.law, Dimension::charge), kDigits)}};
}

Readout gate_readout(const Instrument& gate, const Snapshot& snapshot) {
  if (!snapshot.crossing || snapshot.crossing->gate != Gate{gate.a, gate.b}) return {{"", "Gate"}};
  const Charge& charge = snapshot.crossing->charge;
  return {
      {"speed", format_quantity(glm::length(charge.velocity), Dimension::speed, kDigits)},
      {"time", format_quantity(snapshot.crossing->time, Dimension::time, kDigits)},
      {"kinetic", format_energy(kinetic_energy(charge), charge.q, snapshot.world.constants.law, kDigits)}};
}

}  // namespace

Readout field_readout(const Reading& reading, bool in_full) {
  const int digits = in_full ? kDigits : 3;
  const glm::dvec3 found = reading.shielded ? glm::dvec3(0) : reading.field;
  const double strength = glm::length(found);
  const glm::dvec3 field(significant(found.x, strength), significant(found.y, strength),
                         significant(found.z, strength));
  const bool has_angle = !reading.inside && (field.x != 0 || field.y != 0);
  Readout rows{{"V", format_quantity(reading.potential, Dimension::voltage, digits)},
               {"|E|", format_quantity(strength, Dimension::field, digits) +
                           (has_angle ? " at " + format_angle(field.x, field.y) : "")}};
  if (in_full) {
    rows.push_back({"Ex", format_quantity(field.x, Dimension::field, digits)});
    rows.push_back({"Ey", format_quantity(field.y, Dimension::field, digits)});
    if (field.z != 0) rows.push_back({"Ez", format_quantity(field.z, Dimension::field, digits)});
  }
  if (reading.inside || reading.shielded)
    rows.push_back({"", reading.shielded ? "shielded by a conductor" : "inside a charge"});
  return rows;
}

Readout readout_of(const Instrument& instrument, const Snapshot& snapshot, double z) {
  const World& world = snapshot.world;
  const auto read = [&](glm::dvec2 at) { return probe(snapshot, {at, z}); };
  const glm::dvec2 span = instrument.b - instrument.a;
  switch (instrument.kind) {
    case InstrumentKind::probe: {
      Readout rows = field_readout(read(instrument.a), true);
      const auto coordinate = [](double value) { return format_quantity(value, Dimension::length, kDigits); };
      rows.push_back({"at", coordinate(instrument.a.x) + ", " + coordinate(instrument.a.y)});
      return rows;
    }
    case InstrumentKind::voltmeter: {
      const double plus = read(instrument.a).potential;
      return {{"ΔV", format_signed(significant(plus - read(instrument.b).potential, std::abs(plus)),
                                   Dimension::voltage, kDigits)}};
    }
    case InstrumentKind::ruler:
      return {{"", format_quantity(glm::length(span), Dimension::length, kDigits) +
                       (span.y == 0 ? "" : " at " + format_angle(span.x, span.y))}};
    case InstrumentKind::gauss_sphere:
      return gauss_readout(gauss_sphere(snapshot, {instrument.a, z}, instrument.radius), world.constants);
    case InstrumentKind::gauss_box:
      return gauss_readout(gauss_box(snapshot, instrument.a, instrument.b, z), world.constants);
    case InstrumentKind::gate:
      return gate_readout(instrument, snapshot);
    case InstrumentKind::equipotential:
      return {{"", format_quantity(read(instrument.a).potential, Dimension::voltage, kDigits)}};
    default:
      return {};
  }
}

Rect draw_readout(Canvas& canvas, const Readout& readout, Point beside, double radius) {
  const TextStyle names{canvas.theme().muted, 13};
  const TextStyle values{canvas.theme().ink, 13};
  double indent = 0;
  for (const ReadoutRow& row : readout) {
    if (!row.name.empty()) indent = std::max(indent, canvas.width_of(row.name, names) + canvas.px(9));
  }
  double width = 0;
  for (const ReadoutRow& row : readout)
    width = std::max(width, (row.name.empty() ? 0 : indent) + canvas.width_of(row.value, values));
  // Rounding the width up keeps the panel still while its digits change.
  const double notch = canvas.px(readout.size() > 1 ? 16 : 1);
  const double row_height = canvas.px(18.5);
  const Point padding = canvas.px(1) * Point(8, 4);
  const Point size =
      Point(notch * std::ceil(width / notch), row_height * static_cast<double>(readout.size())) +
      2.0 * padding;

  const Point below = beside + Point(0, 0.5 * size.y + radius + canvas.px(4));
  const Rect area = canvas.free_area();
  const Point kept_in_view = glm::max(area.low + 0.5 * size, glm::min(below, area.high - 0.5 * size));
  const Rect panel = canvas.place_beside(beside, radius, size).value_or(Rect::around(kept_in_view, size));
  canvas.rounded_box(panel, canvas.theme().backdrop);
  canvas.reserve(panel);
  Point at = panel.low + padding + Point(0, 0.5 * row_height);
  for (const ReadoutRow& row : readout) {
    if (!row.name.empty()) canvas.text(at, row.name, names);
    canvas.text(at + Point(row.name.empty() ? 0 : indent, 0), row.value, values);
    at.y += row_height;
  }
  return panel;
}

}  // namespace efield
