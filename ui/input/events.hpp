// Input events, independent of the window library.
#pragma once

#include <string>

#include "figure/draw/display_list.hpp"

namespace efield {

/// A key that types an ASCII character has that character's code, in upper case: see key_of().
enum class Key : int {
  none = 0,
  escape = 128,
  enter,
  tab,
  backspace,
  del,
  insert,
  left,
  right,
  up,
  down,
  page_up,
  page_down,
  home,
  end,
  f1,
  f11,
  f12,
  count,
};

constexpr Key key_of(char character) {
  return static_cast<Key>(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

struct Modifiers {
  bool ctrl = false, shift = false, alt = false;
  bool operator==(const Modifiers&) const = default;
};

struct Chord {
  Key key = Key::none;
  Modifiers modifiers;

  /// The chord as text, such as "Ctrl+Shift+Z".
  [[nodiscard]] std::string name() const;
  bool operator==(const Chord&) const = default;
};

/// The chord for a typed character, whichever keys gave it: + is the same with Shift or without. A letter of
/// another alphabet, such as Cyrillic, stands for `on_us_layout`, the key in that place on a US keyboard.
Chord chord_for_character(char32_t character, Modifiers held, Key on_us_layout = Key::none);

enum class Button { left, right, middle };

struct Event {
  enum class Type {
    move,
    leave,
    button,
    wheel,
    key,
    text,
    drop,
    close,
    redraw,
    // Fingers, as a window reports them. It sends touch_rest half a second after a finger has landed.
    touch_start,
    touch_move,
    touch_end,
    touch_cancel,
    touch_rest,
    // What TouchGestures makes of them, besides moves and buttons.
    pinch,
    scroll,
  };
  Type type = Type::redraw;
  Point position{0};  ///< In framebuffer pixels. Set for the pointer and for fingers.
  Modifiers modifiers;
  Button button = Button::left;
  Key key = Key::none;
  bool down = false;
  bool repeat = false;
  double wheel = 0;  ///< Notches away from the user.
  char32_t character = 0;
  std::string path;
  double time = 0;  ///< Seconds, from any fixed start.
  int finger = 0;   ///< Tells the fingers apart.
  bool by_finger = false;
  Point shift{0};   ///< The pixels by which a pinch or a scroll has moved.
  double zoom = 1;  ///< The factor by which a pinch has widened.
};

}  // namespace efield
