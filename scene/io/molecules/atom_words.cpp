#include "scene/io/molecules/atom_words.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"

namespace efield {

std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_blank);
  const auto last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

void split_words(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    if (words.size() == kMostColumns) throw InputError(fmt::format("more than {} columns", kMostColumns));
    words.push_back(word);
  }
}

double atom_number(std::string_view word, std::string_view what, const Unit& unit, Sign sign) {
  std::string number(word);
  replace_all(number, "\u2212", "-");
  std::ranges::replace_if(number, [](char c) { return c == 'D' || c == 'd'; }, 'e');
  if (number.starts_with('+')) number.erase(0, 1);
  double ignored = 0;
  const char* end = number.data() + number.size();
  try {
    if (number.empty() || fast_float::from_chars(number.data(), end, ignored).ptr != end)
      throw InputError(fmt::format("\"{}\" is not a number", excerpt(word)));
    return parse_quantity(number, {unit.dimension, sign}, unit);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", what, error.what()));
  }
}

}  // namespace efield
