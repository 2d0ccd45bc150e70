#include "tests/fuzz/reader_checks.hpp"

#include <cmath>
#include <stdexcept>

#include "platform/errors.hpp"
#include "platform/text_encoding.hpp"
#include "scene/io/formats.hpp"
#include "scene/units/unit_table.hpp"

namespace efield {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void check_message(const std::string& message, std::string_view file) {
  constexpr std::size_t kLongest = 400;
  if (!message.starts_with(file) || message.size() > kLongest || to_utf8(message) != message ||
      std::ranges::any_of(message, [](unsigned char c) { return c < ' '; }))
    throw std::logic_error("not one short line of text that names the file: " + message);
}

void check_round_trips(const Scene& scene) {
  std::string json, csv;
  write_scene(scene, [&](std::string_view part) { json += part; });
  require(parse_scene(json, "saved.json").scene == scene, "the scene file reads back otherwise");
  write_charges_as_csv(scene.world, [&](std::string_view part) { csv += part; });
  // A table has no column for an atom's radius, a pivot or what a charge shows, and converting says so.
  World plain = scene.world;
  for (std::size_t i = 0; i < plain.charges.size(); ++i) {
    Charge& charge = plain.charges.edit(i);
    charge.atom_radius = 0, charge.pivot = false, charge.shows = Shows::label;
  }
  require(parse_file(csv, "saved.csv").scene.world.charges == plain.charges,
          "the table reads back otherwise");
}

void check_file(const std::string& name, std::string bytes) {
  constexpr int kMostGenerated = 11;  // a lattice of this side counts as a large scene
  LoadedScene loaded;
  try {
    loaded = name.ends_with(".json") ? parse_scene(std::move(bytes), name, kMostGenerated)
                                     : parse_file(std::move(bytes), name);
  } catch (const InputError& error) {
    return check_message(error.what(), name);
  }
  for (const std::string& warning : loaded.warnings) check_message(warning, name);
  check_round_trips(loaded.scene);
}

/// The first byte chooses the dimension and the law.
void check_quantity(std::string_view bytes) {
  if (bytes.empty()) return;
  const auto choice = static_cast<unsigned char>(bytes[0]);
  const Dimension dimension =
      under(choice % 2 == 0 ? ForceLaw::point : ForceLaw::line, kUnits[choice / 2 % kUnits.size()].dimension);
  double value = 0;
  try {
    value = parse_quantity(bytes.substr(1), {dimension});
  } catch (const InputError&) {
    return;
  }
  const double again = parse_quantity(format_editable(value, dimension), {dimension});
  require(std::abs(again - value) <= 1e-5 * std::abs(value), "the panel's text reads back otherwise");
}

}  // namespace

void check_reader(std::string_view reader, std::string_view bytes) {
  if (reader == "quantity") return check_quantity(bytes);
  check_file("fuzzed." + std::string(reader), std::string(bytes));
}

}  // namespace efield
