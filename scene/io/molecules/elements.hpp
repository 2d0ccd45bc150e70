#pragma once

#include <string_view>

#include "scene/io/readers.hpp"

namespace efield {

struct Element {
  std::string_view symbol;
  double weight;  ///< In u.
};

/// Null unless the number is from 1 to 118.
const Element* element_numbered(std::size_t atomic_number);

/// The element, deuterium or tritium with this symbol, in any letter case. Null if there is none.
const Element* element_with_symbol(std::string_view symbol);

/// The first run of letters in a name: "Na" in "Na+", and "HB" in "1HB2".
std::string_view letters_of(std::string_view name);

/// Gives atoms their element's mass, and warns once of those whose element is unknown.
class AtomMasses {
 public:
  explicit AtomMasses(LineWarnings& warnings) : warnings_(warnings) {}

  /// Leaves the atom its default mass if `element` is null. `name` is what the file calls it.
  void assign(Charge& atom, const Element* element, std::string_view name, std::size_t line);

 private:
  LineWarnings& warnings_;
  bool warned_ = false;
};

}  // namespace efield
