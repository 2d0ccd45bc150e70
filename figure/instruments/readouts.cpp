#include "figure/instruments/readouts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "figure/draw/text_block.hpp"
#include "figure/instruments/force_diagrams.hpp"
#include "physics/measure/energy.hpp"
#include "physics/measure/gauss/flux.hpp"
#include "scene/lesson/anchors.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr int kDigits = 4;

/// Returns zero if `value` is only rounding error compared with `scale`.
double significant(double value, double scale) { return std::abs(value) > 1e-9 * scale ? value : 0; }

/// A coordinate that is only rounding error compared with `scale` shows as zero.
std::string place_in_words(glm::dvec3 at, double scale) {
  const auto coordinate = [&](double value) {
    return format_quantity(significant(value, scale), Dimension::length, kDigits);
  };
  return coordinate(at.x) + ", " + coordinate(at.y) + (at.z == 0 ? "" : ", " + coordinate(at.z));
}

/// Gives the error too, where it is over a thousandth of `scale`.
std::string flux_in_words(Estimate flux, double scale, ForceLaw law) {
  const Dimension dimension = under(law, Dimension::flux);
  const bool is_zero = std::abs(flux.value) <= std::max(flux.error, 1e-5 * scale);
  return format_quantity(is_zero ? 0 : flux.value, dimension, kDigits) +
         (flux.error > 1e-3 * scale && (!is_zero || flux.error < scale)
              ? " ± " + format_quantity(flux.error, dimension, 1)
              : "");
}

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
  const bool is_level = charge.velocity.z == 0;
  return {
      {"speed", format_quantity(glm::length(charge.velocity), Dimension::speed, kDigits) +
                    (is_level ? " at " + format_angle(charge.velocity.x, charge.velocity.y) : "")},
      {"time", format_quantity(gate.crossing->time, Dimension::time, kDigits)},
      {"kinetic",
       format_energy(kinetic_energy(charge), charge.q, charge.units_under(constants.law), kDigits)},
      {"at", place_in_words(charge.position, glm::distance(gate.crossing->gate.a, gate.crossing->gate.b))},
      {"along it", format_quantity(gate.along, Dimension::length, kDigits)}};
}

Readout rows_of(const ProbeResult& probe, const Constants& /*constants*/) {
  Readout rows = field_readout(probe.reading, true);
  rows.push_back({"at", place_in_words(probe.at, 0)});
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

Readout rows_of(const CylinderResult& cylinder, const Constants& constants) {
  const auto [a, b] = cylinder.ends;
  const Estimate side{cylinder.whole.flux - a.value - b.value, cylinder.whole.noise + a.error + b.error};
  const double scale = std::abs(a.value) + std::abs(b.value) + std::abs(side.value);
  Readout rows{{"end A", flux_in_words(a, scale, constants.law)},
               {"end B", flux_in_words(b, scale, constants.law)},
               {"side", flux_in_words(side, scale, constants.law)}};
  std::ranges::move(rows_of(cylinder.whole, constants), std::back_inserter(rows));
  return rows;
}

Readout rows_of(const OpenFluxResult& surface, const Constants& constants) {
  return {{"Flux Φ", flux_in_words(surface.flux, std::abs(surface.flux.value), constants.law)},
          constants.law == ForceLaw::line
              ? ReadoutRow{"width", format_quantity(surface.area, Dimension::length, kDigits)}
              : ReadoutRow{"area", format_quantity(surface.area, Dimension::none, kDigits) + " m²"}};
}

Readout rows_of(const FreeBody& forces, const Constants& /*constants*/) {
  Readout rows;
  for (const NamedForce& part : parts_of(forces))
    rows.push_back({part.name, force_in_words(part.newtons, forces.units)});
  if (rows.size() != 1) rows.push_back({"net", force_in_words(significant_net(forces), forces.units)});
  if (forces.is_pinned && rows.size() > 1) rows.push_back({"", "which its pin takes up"});
  return rows;
}

Readout rows_of(const LinkReading& link, const Constants& /*constants*/) {
  const auto value = [&](double of, Dimension dimension) {
    return format_quantity(of, under(link.units, dimension), kDigits);
  };
  Readout rows{{"length", value(link.length, Dimension::length)}};
  if (link.swing) rows.push_back({"from vertical", value(std::abs(*link.swing), Dimension::angle)});
  if (link.tension != 0)
    rows.push_back(
        {link.tension > 0 ? "tension" : "compression", value(std::abs(link.tension), Dimension::force)});
  if (link.swing) return rows;
  const glm::dvec3 p = link.dipole_moment, torque = link.torque;
  const bool is_in_plane = torque.x == 0 && torque.y == 0 && torque.z != 0;
  rows.push_back({"moment p", value(glm::length(p), Dimension::dipole_moment) +
                                  (p.z == 0 && p != glm::dvec3(0) ? " at " + format_angle(p.x, p.y) : "")});
  rows.push_back({"torque τ", value(glm::length(torque), Dimension::torque) +
                                  (is_in_plane ? (torque.z > 0 ? " anticlockwise" : " clockwise") : "")});
  if (!link.is_neutral) rows.push_back({"", "both about the middle"});
  return rows;
}

Readout rows_of(const GameResult& game, const Constants& /*constants*/) {
  if (!game.crossing) return {};
  return {
      {"", game.crossing->gate.role == Gate::Role::target ? "Goal!" : "Hit. Rewind, and try again.", true},
      {"", "after " + format_quantity(game.crossing->time, Dimension::time)}};
}

Readout rows_of(const ProfileResult& /*profile*/, const Constants& /*constants*/) { return {}; }

/// A series is drawn as a curve or a plot, and has no rows.
template <class Sample>
Readout rows_of(const std::vector<Sample>& /*series*/, const Constants& /*constants*/) {
  return {};
}

Readout rows_of(std::monostate /*nothing*/, const Constants& /*constants*/) { return {}; }

Rect place_readout(Canvas& canvas, Point beside, double radius, Point size) {
  if (const auto place = canvas.place_beside(beside, radius, size)) return *place;
  for (int further = 15; further <= 240; further += 15) {
    const auto place = canvas.place_beside(beside, radius + canvas.px(further), size);
    if (!place) continue;
    const Point nearest = glm::clamp(beside, place->low, place->high);
    canvas.line(beside + std::max(radius, canvas.px(16)) * direction_between(beside, nearest), nearest,
                {canvas.theme().muted.faded(0.7), 1, 2});
    return *place;
  }
  const Point below = beside + Point(0, 0.5 * size.y + radius + canvas.px(4));
  const Rect area = canvas.free_area();
  return Rect::around(glm::max(area.low + 0.5 * size, glm::min(below, area.high - 0.5 * size)), size);
}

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

Readout readout_of(const Instrument& instrument, const Measurement& measurement, const World& world,
                   const Concealment& concealed, std::size_t index) {
  Readout rows = readout_of(measurement, world.constants);
  const bool masked = concealed.masked.has(Thing::instrument(index));
  // A masked charge may be worked out from its flux or its torque, but is not to be read off.
  if (concealed.masks_a_source())
    std::erase_if(rows,
                  [](const ReadoutRow& row) { return row.name.starts_with("Q ") || row.name == "moment p"; });
  const bool lacks_charge = type_of(instrument.kind).snaps_to == SnapsTo::charges &&
                            (charge_under(instrument, 0, world) == nullptr ||
                             charge_under(instrument, instrument.point_count() - 1, world) == nullptr);
  if (lacks_charge)
    return {{"", instrument.point_count() == 1 ? "Put this on a charge." : "Put each end on a charge."}};
  if (masked && !rows.empty()) {
    // A remark may give the result away, but a probe's place is part of the question.
    std::erase_if(rows, [](const ReadoutRow& row) {
      return row.name.empty() || row.name == "Ex" || row.name == "Ey" || row.name == "Ez";
    });
    for (ReadoutRow& row : rows)
      row.value = instrument.kind == InstrumentKind::probe && row.name == "at" ? row.value : "?";
    if (rows.empty()) rows.push_back({"", "?"});
  }
  if (!instrument.label.empty()) {
    if (instrument.kind == InstrumentKind::gate && rows.size() == 1 && !masked) rows.clear();
    rows.insert(rows.begin(), {"", instrument.label, true});
  }
  return rows;
}

std::string force_in_words(glm::dvec3 newtons, ForceLaw units) {
  const double size = glm::length(newtons);
  return format_quantity(size, under(units, Dimension::force), kDigits) +
         (size > 0 && significant(newtons.z, size) == 0 ? " at " + format_angle(newtons.x, newtons.y) : "");
}

Rect draw_readout(Canvas& canvas, const Readout& readout, Point beside, double radius) {
  const TextStyle names{canvas.theme().muted, 13}, values{canvas.theme().ink, 13};
  const TextBlock heading(canvas, readout[0].is_heading ? readout[0].value : "",
                          {canvas.theme().instrument, 15}, canvas.px(280));
  const std::span rows = std::span(readout).subspan(readout[0].is_heading ? 1 : 0);
  double indent = 0, width = 0;
  for (const ReadoutRow& row : rows) {
    if (!row.name.empty()) indent = std::max(indent, canvas.width_of(row.name, names) + canvas.px(9));
  }
  for (const ReadoutRow& row : rows)
    width = std::max(width, (row.name.empty() ? 0 : indent) + canvas.width_of(row.value, values));
  // Rounding the width up keeps the panel still while its digits change.
  const double notch = canvas.px(rows.size() > 1 ? 16 : 1), row_height = canvas.px(18.5);
  const Point padding = canvas.px(1) * Point(8, 4);
  const Point size(
      std::max(notch * std::ceil(width / notch) + 2 * padding.x, heading.size().x + canvas.px(5)),
      row_height * static_cast<double>(rows.size()) + heading.size().y + 2 * padding.y);

  const Rect panel = place_readout(canvas, beside, radius, size);
  canvas.rounded_box(panel, canvas.theme().backdrop);
  canvas.reserve(panel);
  heading.draw(canvas, panel.low + Point(canvas.px(2.4), padding.y));
  Point at = panel.low + padding + Point(0, heading.size().y + 0.5 * row_height);
  for (const ReadoutRow& row : rows) {
    if (!row.name.empty()) canvas.text(at, row.name, names);
    canvas.text(at + Point(row.name.empty() ? 0 : indent, 0), row.value, values);
    at.y += row_height;
  }
  return panel;
}

}  // namespace efield
