// PQR is PDB with a charge and a radius for each atom. Some programs write fixed columns, which may touch,
// and others any widths with spaces between. So the five numbers are taken from the end of the line.
#include <array>
#include <utility>

#include "scene/io/molecules/atom_words.hpp"
#include "scene/io/molecules/elements.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"
#include "scene/io/text_lines.hpp"

namespace efield {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view kOtherRecords =
    " anisou author caveat cispep compnd conect cryst dbref end endmdl expdta formul header helix het hetnam "
    "hetsyn hydbnd jrnl keywds link master mdltyp model modres mtrix nummdl obslte origx remark revdat scale "
    "seqadv seqres sheet sigatm siguij site sltbrg source split sprsde ssbond ter title turn ";
constexpr std::size_t kNumbers = 5;
constexpr std::string_view kForm = "an atom's record must end in five numbers: x, y, z, charge and radius";

bool has_digit(std::string_view word) { return std::ranges::any_of(word, is_digit); }
bool has_point(std::string_view word) { return word.find('.') != std::string_view::npos; }

/// The line's first word in lower case, without a number that touches it.
std::string record_of(std::string_view line) {
  const std::string_view word = take_word(line).substr(0, 16);
  return lowered({word.begin(), std::ranges::find_if(word, is_digit)});
}

bool is_atom(std::string_view record) { return record == "atom" || record == "hetatm"; }

/// Where a second number starts within a word: at a sign, or as a coordinate that fills its eight columns.
std::size_t second_number(std::string_view word) {
  for (std::size_t i = 1; i < word.size(); ++i) {
    if (word[i] == '-' && is_digit(word[i - 1])) return i;
    const bool full_column = i >= 4 && word[i - 4] == '.' && word.size() >= i + 8 && word[i + 4] == '.' &&
                             std::ranges::all_of(word.substr(i - 3, 7), is_digit);
    if (full_column) return i;
  }
  return word.size();
}

void separate_numbers(const Words& words, Words& fields) {
  constexpr std::size_t kMostFields = 64;
  fields.clear();
  for (std::string_view word : words) {
    while (!word.empty()) {
      if (fields.size() == kMostFields) throw InputError(std::string(kForm));
      fields.push_back(word.substr(0, has_point(word) ? second_number(word) : word.size()));
      word.remove_prefix(fields.back().size());
    }
  }
}

/// The element of an atom, by the PDB's naming: CA is a carbon and HG a hydrogen, except in an ion, whose
/// residue has the same name.
const Element* element_of_atom(std::string_view atom_name, std::string_view residue_name) {
  constexpr auto kCharmmIons = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"sod", "Na"}, {"pot", "K"}, {"cal", "Ca"}, {"ces", "Cs"}, {"rub", "Rb"}, {"bar", "Ba"}});
  const std::string_view name = letters_of(atom_name);
  const std::string lower = lowered(name);
  if (lower == lowered(letters_of(residue_name))) {
    if (const Element* ion = element_with_symbol(name)) return ion;
    for (const auto& [ion, symbol] : kCharmmIons) {
      if (lower == ion) return element_with_symbol(symbol);
    }
  }
  const bool starts_organic = lower.find_first_of("hcnops") == 0 && !lower.starts_with("cl") && lower != "se";
  const bool is_written_as_symbol = name.size() == 2 && name[0] != lower[0] && name[1] == lower[1];
  const Element* two_letters = element_with_symbol(name.substr(0, 2));
  if (two_letters != nullptr && (!starts_organic || is_written_as_symbol)) return two_letters;
  return element_with_symbol(name.substr(0, 1));
}

Charge read_atom(Words& fields, std::size_t line, AtomMasses& masses) {
  const Element* element = nullptr;
  if (fields.back().size() <= 2 && !has_digit(fields.back())) {
    element = element_with_symbol(fields.back());
    fields.pop_back();
  }
  // Before the numbers: the record, serial, atom, residue and its number, unless some of them touch.
  constexpr std::size_t kUsualNames = 5, kFewestNames = 3;
  if (fields.size() < kFewestNames + kNumbers) throw InputError(std::string(kForm));
  const std::size_t first = fields.size() - kNumbers;
  // With a number missing, the residue number would be read as x; with one too many, x would be lost.
  const bool x_is_sure = has_point(fields[first]) || (first >= kUsualNames && has_digit(fields[first - 1]));
  if (!x_is_sure || (has_point(fields[first - 1]) && has_digit(fields[first - 1])))
    throw InputError(std::string(kForm));

  Charge charge;
  charge.position = {atom_number(fields[first], "x", kAngstrom),
                     atom_number(fields[first + 1], "y", kAngstrom),
                     atom_number(fields[first + 2], "z", kAngstrom)};
  charge.q = atom_number(fields[first + 3], "the charge", kChargeUnit);
  // Force fields give some hydrogens no radius.
  constexpr double kLeastAtomRadius = 0.6e-10;
  charge.atom_radius =
      std::max(atom_number(fields[first + 4], "the radius", kAngstrom, Sign::non_negative), kLeastAtomRadius);
  const std::size_t name = has_digit(fields[0]) ? 1 : 2;
  charge.label = fields[name];
  if (element == nullptr) element = element_of_atom(fields[name], fields[name + 1]);
  masses.assign(charge, element, fields[name], line);
  return charge;
}

/// PDB has an occupancy, nearly always 1.00, and a temperature factor where PQR has the charge and radius.
bool has_full_occupancy(std::string_view line) {
  return line.size() >= 66 && line.substr(54, 6) == "  1.00" && line[63] == '.';
}

/// Calls `atom` on each atom line of the first model, and `other` on each line with an unknown record type.
/// Returns the line where a second model starts, or zero.
template <class Atom, class Other>
std::size_t walk_first_model(std::string_view text, const Atom& atom, const Other& other) {
  bool has_atoms = false;
  for (TextLines lines(text); lines.next();) {
    if (trimmed(lines.line()).empty()) continue;
    const std::string record = record_of(lines.line());
    if (record == "model" && has_atoms) return lines.number();
    if (is_atom(record)) {
      has_atoms = true;
      atom(lines);
    } else if (!record.starts_with('#') && kOtherRecords.find(' ' + record + ' ') == std::string_view::npos) {
      other(lines);
    }
  }
  return 0;
}

}  // namespace

World read_pqr(std::string_view text, LineWarnings& warnings) {
  std::size_t count = 0, occupied = 0, first_occupied = 0;
  const std::size_t second_model = walk_first_model(
      text,
      [&](const TextLines& lines) {
        if (++count > kMaxCharges) throw fault_at(lines.number(), too_many_charges());
        if (has_full_occupancy(lines.line()) && occupied++ == 0) first_occupied = lines.number();
      },
      [&](const TextLines& lines) {
        std::string_view line = lines.line();
        warnings.add(lines.number(), fmt::format("\"{}\" is no PQR record, so the line is left out",
                                                 excerpt(take_word(line))));
      });
  if (second_model != 0) warnings.add(second_model, "a second model starts here; only the first is read");
  if (count > 1 && 2 * occupied > count) {
    warnings.add(first_occupied,
                 "most charges are 1.00, like the occupancies of a PDB file; if this is one, convert it with "
                 "pdb2pqr, which assigns partial charges");
  }
  if (count == 0)
    throw InputError(trimmed(text).empty() ? "the file is empty" : "there are no ATOM or HETATM records");

  World world;
  Words words, fields;
  AtomMasses masses(warnings);
  const auto add_atom = [&](const TextLines& lines) {
    try {
      split_words(lines.line(), words);
      separate_numbers(words, fields);
      world.add(read_atom(fields, lines.number(), masses));
    } catch (const InputError& error) {
      throw fault_at(lines.number(), error.what());
    }
  };
  walk_first_model(text, add_atom, [](const TextLines& /*lines*/) {});
  return world;
}

}  // namespace efield
