// Extended XYZ: a count, a line of key=value pairs whose Properties name the columns, and a line for each
// atom.
#include <charconv>

#include "scene/io/molecules/atom_words.hpp"
#include "scene/io/molecules/elements.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"
#include "scene/io/text_lines.hpp"

namespace efield {
namespace {

constexpr std::string_view kExample = "Properties=species:S:1:pos:R:3:charge:R:1";

/// Parses a word of digits. A number that overflows comes back as SIZE_MAX.
std::optional<std::size_t> whole_number(std::string_view word) {
  if (word.empty() || !std::ranges::all_of(word, is_digit)) return std::nullopt;
  std::size_t value = SIZE_MAX;
  std::from_chars(word.data(), word.data() + word.size(), value);
  return value;
}

/// Removes a word or a quoted string from the front of `text`, and returns it without its quotes.
std::string_view take_token(std::string_view& text, bool is_key) {
  text = trimmed(text);
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  std::size_t end = quoted ? 1 : 0;
  const auto ends_token = [&](char c) { return quoted ? c == text[0] : is_blank(c) || (is_key && c == '='); };
  while (end < text.size() && !ends_token(text[end])) end += text[end] == '\\' ? 2 : 1;
  const std::string_view token = quoted ? text.substr(1, end - 1) : text.substr(0, end);
  text = trimmed(text.substr(std::min(end + (quoted ? 1 : 0), text.size())));
  return token;
}

/// The length of the array that `text` starts with, such as [F, F, T], {1 2} or [[1, 0], [0, 1]]. Zero if
/// there is none.
std::size_t array_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size() && text[i] != '='; ++i) {
    if (text[i] == '[' || text[i] == '{') ++depth;
    if (depth == 0) break;
    if ((text[i] == ']' || text[i] == '}') && --depth == 0) return i + 1;
  }
  return 0;
}

std::optional<std::string_view> value_of(std::string_view pairs, std::string_view wanted) {
  while (!pairs.empty()) {
    const std::string_view key = take_token(pairs, true);
    if (!take(pairs, "=")) continue;
    pairs = trimmed(pairs);
    const std::string_view array = pairs.substr(0, array_length(pairs));
    pairs.remove_prefix(array.size());
    const std::string_view value = array.empty() ? take_token(pairs, false) : array;
    if (lowered(key) == wanted) return value;
  }
  return std::nullopt;
}

struct Property {
  std::string name;  ///< In lower case.
  bool is_number = false;
  std::size_t first = 0, width = 0;
};

std::vector<Property> read_properties(std::string_view text) {
  const auto take_part = [&] {
    const std::string_view part = text.substr(0, text.find(':'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
  };
  std::vector<Property> properties;
  for (std::size_t column = 0; !text.empty(); column += properties.back().width) {
    const std::string name = lowered(take_part()), type = lowered(take_part());
    const std::size_t width = whole_number(take_part()).value_or(0);
    if ((type != "s" && type != "r" && type != "i" && type != "l") || width == 0 ||
        width > kMostColumns - column)
      throw InputError(
          fmt::format("the property \"{}\" needs a type and a width, as in {}", excerpt(name), kExample));
    properties.push_back({name, type == "r" || type == "i", column, width});
  }
  return properties;
}

/// The number of columns, and the index of each property's first column.
struct Layout {
  std::size_t width = 0, position = 0, charge = 0;
  std::optional<std::size_t> species, atomic_number, mass;
};

const Property& charge_property(const std::vector<Property>& properties, std::size_t line,
                                LineWarnings& warnings) {
  // Some programs prefix the name with the method: "initial_charges", "mulliken_charge".
  std::vector<const Property*> plain, qualified;
  for (const Property& property : properties) {
    if (!property.is_number || property.width != 1) continue;
    const std::string& name = property.name;
    if (name == "q" || name == "charge" || name == "charges") {
      plain.push_back(&property);
    } else if (name.ends_with("_charge") || name.ends_with("_charges")) {
      qualified.push_back(&property);
    }
  }
  const auto& best = plain.empty() ? qualified : plain;
  if (best.empty()) throw InputError(fmt::format("no column is named as the charge, as in {}", kExample));
  if (best.size() > 1) {
    throw InputError(fmt::format("both \"{}\" and \"{}\" may be the charge; name only one of them \"charge\"",
                                 excerpt(best[0]->name), excerpt(best[1]->name)));
  }
  if (plain.empty() && best[0]->name != "initial_charges")
    warnings.add(line, fmt::format("the column \"{}\" is taken as the charge", excerpt(best[0]->name)));
  return *best[0];
}

Layout read_layout(std::string_view pairs, std::size_t line, LineWarnings& warnings) {
  const auto listed = value_of(pairs, "properties");
  if (!listed) {
    throw InputError(
        fmt::format("the columns have no names, so none is known to be the charge; if the fifth is, write {} "
                    "on this line",
                    kExample));
  }
  const std::vector<Property> properties = read_properties(*listed);
  Layout layout{.charge = charge_property(properties, line, warnings).first};
  std::optional<std::size_t> position;
  for (const auto& [name, is_number, first, width] : properties) {
    layout.width += width;
    if ((name == "pos" || name == "positions") && is_number && width == 3 && !position) {
      position = first;
    } else if ((name == "mass" || name == "masses") && is_number && width == 1 && !layout.mass) {
      layout.mass = first;
    } else if (name == "species" && !layout.species) {
      layout.species = first;
    } else if (name == "z" && is_number && width == 1 && !layout.atomic_number) {
      layout.atomic_number = first;
    } else if (first != layout.charge) {
      warnings.add(line, fmt::format("the column \"{}\" is ignored", excerpt(name)));
    }
  }
  if (!position) throw InputError(fmt::format("no columns are named as the position, as in {}", kExample));
  layout.position = *position;
  // A cell with no "pbc" is periodic along every axis.
  const std::string_view periodic = value_of(pairs, "pbc").value_or(value_of(pairs, "lattice") ? "T" : "F");
  if (periodic.find_first_of("Tt1") != std::string_view::npos)
    warnings.add(line, "the cell is periodic, but only the atoms listed are modelled");
  return layout;
}

/// The element that a word names by its number or its symbol, which may have an ending, as in "Na+" or "C12".
const Element* element_in(std::string_view word) {
  const auto number = whole_number(word);
  return number ? element_numbered(*number) : element_with_symbol(letters_of(word));
}

Charge read_atom(const std::vector<std::string_view>& words, const Layout& layout, std::size_t line,
                 AtomMasses& masses) {
  if (words.size() != layout.width)
    throw InputError(
        fmt::format("there are {} columns, but Properties names {}", words.size(), layout.width));
  Charge charge;
  charge.position = {atom_number(words[layout.position], "x", kAngstrom),
                     atom_number(words[layout.position + 1], "y", kAngstrom),
                     atom_number(words[layout.position + 2], "z", kAngstrom)};
  charge.q = atom_number(words[layout.charge], "the charge", kChargeUnit);
  const std::string_view species = layout.species ? words[*layout.species] : "";
  const std::string_view number = layout.atomic_number ? words[*layout.atomic_number] : "";
  const Element* element = element_in(number);
  charge.label = species.empty() && element != nullptr ? element->symbol : species;
  if (layout.mass) {
    charge.mass = atom_number(words[*layout.mass], "the mass", kDalton, Sign::positive);
  } else if (layout.species || layout.atomic_number) {
    masses.assign(charge, element != nullptr ? element : element_in(species),
                  layout.species ? species : number, line);
  }
  return charge;
}

bool next_with_text(TextLines& lines) {
  while (lines.next()) {
    if (!trimmed(lines.line()).empty()) return true;
  }
  return false;
}

World read_frame(TextLines& lines, LineWarnings& warnings) {
  const auto count = whole_number(trimmed(lines.line()));
  if (!count)
    throw InputError(fmt::format("expected the number of atoms, but found \"{}\"", excerpt(lines.line())));
  if (*count > kMaxCharges) throw InputError(too_many_charges());
  if (!lines.next()) throw InputError("the file ends after the number of atoms");
  const Layout layout = read_layout(lines.line(), lines.number(), warnings);

  World world;
  AtomMasses masses(warnings);
  for (std::vector<std::string_view> words; world.charges.size() < *count;
       world.add(read_atom(words, layout, lines.number(), masses))) {
    if (!next_with_text(lines))
      throw InputError(fmt::format("the file ends after {} of its {} atoms", world.charges.size(), *count));
    split_words(lines.line(), words);
  }
  if (!next_with_text(lines)) return world;
  if (!whole_number(trimmed(lines.line())))
    throw InputError(
        fmt::format("there are more lines than the {} atoms that the first line counts", *count));
  warnings.add(lines.number(), "a second frame starts here; only the first is read");
  return world;
}

}  // namespace

World read_xyz(std::string_view text, LineWarnings& warnings) {
  TextLines lines(text);
  if (!next_with_text(lines)) throw InputError("the file is empty");
  try {
    return read_frame(lines, warnings);
  } catch (const InputError& error) {
    throw fault_at(lines.number(), error.what());
  }
}

}  // namespace efield
