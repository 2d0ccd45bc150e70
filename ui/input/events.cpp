#include "ui/input/events.hpp"

#include <array>
#include <string_view>

#include "platform/host.hpp"

namespace efield {

std::string Chord::name() const {
  constexpr auto kNames =
      std::to_array<std::string_view>({"Esc", "Enter", "Tab", "Backspace", "Delete", "Insert", "←", "→", "↑",
                                       "↓", "Page Up", "Page Down", "Home", "End", "F1", "F11", "F12"});
  static_assert(kNames.size() == static_cast<int>(Key::count) - static_cast<int>(Key::escape));
  std::string text = (modifiers.ctrl ? std::string(control_key_name()) + "+" : "") +
                     (modifiers.alt ? "Alt+" : "") + (modifiers.shift ? "Shift+" : "");
  if (key >= Key::escape) return text.append(kNames[static_cast<int>(key) - static_cast<int>(Key::escape)]);
  return key == key_of(' ') ? text + "Space" : text + static_cast<char>(key);
}

Chord chord_for_character(char32_t character, Modifiers held, Key on_us_layout) {
  // Unicode's blocks from Greek to Georgian and beyond, up to where Latin resumes.
  const bool other_alphabet = character >= 0x370 && character < 0x1D00;
  Key key = other_alphabet ? on_us_layout : Key::none;
  if (character >= ' ' && character <= '~') key = key_of(static_cast<char>(character));
  held.shift = held.shift && key >= key_of('A') && key <= key_of('Z');
  return {key, held};
}

}  // namespace efield
