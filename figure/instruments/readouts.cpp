#include "figure/instruments/readouts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr int kDigits = 4;

/// Returns zero if `value` is only rounding error compared with `scale`.
double significant(double value, double scale) { return std::abs(value) > 1e-9 * scale ? value : 0; }

Readout rows_of(const GaussReading& reading, const Constants& constants) {
  const auto above_noise = [&](double flux) { return std::abs(flux) > reading.noise ? flux : 0; };
  const double expected = above_noise(flux_of_charge(constants, reading.enclosed_charge));
  const Dimension flux = under(constants.law, Dimension::flux);
  const Dimension charge = under(constants.law, Dimension::charge);
  const double free = expected == 0 ? 0 : reading.enclosed_charge, measured = above_noise(reading.flux);
  if (!reading.has_dielectrics)
    return {{"Flux Φ", format_quantity(measured, flux, kDigits)},
            {"Q / ε", format_quantity(expected, flux, kDigits)},
            {"Q inside", format_signed(free, charge, kDigits)}};
  const double per_coulomb = 4 * std::numbers::pi * constants.k;
  return {
      {"Flux Φ", format_quantity(measured, flux, kDigits)},
      {"Q / ε₀", format_quantity(above_noise(per_coulomb * (reading.enclosed_charge + reading.bound_charge)),
                                 flux, kDigits)},
      {"Q free", format_signed(free, charge, kDigits)},
      {"Q bound",
       format_signed(above_noise(per_coulomb * reading.bound_charge) / per_coulomb, charge, kDigits)}};
}

Readout rows_of(const GateResult& gate, const Constants& constants) {
  if (!gate.crossing) return {{"", "Gate"}};
  const Charge& charge = gate.crossing->charge;
  return {{"speed", format_quantity(glm::length(charge.velocity), Dimension::speed, kDigits)},
          {"time", format_quantity(gate.crossing->time, Dimension::time, kDigits)},
          {"kinetic",
           format_energy(kinetic_energy(charge), charge.q, charge.units_under(constants.law), kDigits)}};
}

Readout rows_of(const ProbeResult& probe, const Constants& /*constants*/) {
  Readout rows = field_readout(probe.reading, true);
  const auto coordinate = [](double value) { return format_quantity(value, Dimension::length, kDigits); };
  rows.push_back({"at", coordinate(probe.at.x) + ", " + coordinate(probe.at.y) +
                            (probe.at.z == 0 ? "" : ", " + coordinate(probe.at.z))});
  return rows;
}

Readout rows_of(const VoltmeterResult& leads, const Constants& /*constants*/) {
  return {{"ΔV", format_signed(significant(leads.plus - leads.minus, std::abs(leads.plus)),
                               Dimension::voltage, kDigits)}};
}

Readout rows_of(const RulerResult& ruler, const Constants& /*constants*/) {
  const glm::dvec3 span = ruler.span;
  return {{"", format_quantity(glm::length(span), Dimension::length, kDigits) +
                   (span.y == 0 || span.z != 0 ? "" : " at " + format_angle(span.x, span.y))}};
}

Readout rows_of(const EquipotentialResult& curve, const Constants& /*constants*/) {
  return {{"", format_quantity(curve.potential, Dimension::voltage, kDigits)}};
}

/// A series is drawn as a curve or a plot, and has no rows.
template <class Sample>
Readout rows_of(const std::vector<Sample>& /*series*/, const Constants& /*constants*/) {
  return {};
}

Readout rows_of(std::monostate /*nothing*/, const Constants& /*constants*/) { return {}; }

}  // namespace

Readout field_readout(const Reading& reading, bool in_full) {
  const int digits = in_full ? kDigits : 3;
  const glm::dvec3 found = reading.shielded ? glm::dvec3(0) : reading.field;
  const double strength = glm::length(found);
  const glm::dvec3 field(significant(found.x, strength), significant(found.y, strength),
                         significant(found.z, strength));
  // An angle in the xy plane would misstate a field that leaves that plane steeply.
  const bool has_angle =
      !reading.inside && std::abs(field.z) < 0.1 * strength && (field.x != 0 || field.y != 0);
  Readout rows{{"V", format_quantity(reading.potential, Dimension::voltage, digits)},
               {"|E|", format_quantity(strength, Dimension::field, digits) +
                           (has_angle ? " at " + format_angle(field.x, field.y) : "")}};
  if (in_full) {
    rows.push_back({"Ex", format_quantity(field.x, Dimension::field, digits)});
    rows.push_back({"Ey", format_quantity(field.y, Dimension::field, digits)});
    if (field.z != 0) rows.push_back({"Ez", format_quantity(field.z, Dimension::field, digits)});
    if (reading.permittivity != 1 && !reading.shielded) {
      rows.push_back({"ε", format_quantity(reading.permittivity, Dimension::none, digits)});
      rows.push_back(
          {"|D|", format_quantity(glm::length(reading.displacement), Dimension::charge_per_area, digits)});
    }
  }
  if (reading.inside || reading.shielded)
    rows.push_back({"", reading.shielded ? "shielded by a conductor" : "inside a charge"});
  return rows;
}

Readout readout_of(const Measurement& measurement, const Constants& constants) {
  return std::visit([&](const auto& result) { return rows_of(result, constants); }, measurement.result);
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
