#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace efield {

/// Names one part of a scene, for the steps, locks and annotations that refer to it. The part may have been
/// deleted since; undo brings a charge or a body back under the same name.
struct Thing {
  enum class Kind {
    charge,
    body,
    instrument,
    uniform,  ///< The uniform E, B and gravity.
    field,    ///< The field itself, wherever a layer or the pointer would show it.
  };
  Kind kind = Kind::field;
  std::uint32_t id = 0;  ///< A ChargeId, a BodyId, or an index into the instruments.

  static Thing charge(std::uint32_t id) { return {Kind::charge, id}; }
  static Thing body(std::uint32_t id) { return {Kind::body, id}; }
  static Thing instrument(std::size_t index) { return {Kind::instrument, static_cast<std::uint32_t>(index)}; }
  auto operator<=>(const Thing&) const = default;
};

inline constexpr Thing kUniformFields{Thing::Kind::uniform}, kTheField{Thing::Kind::field};

class ThingSet {
 public:
  static constexpr std::size_t kMost = 2000;

  [[nodiscard]] bool has(Thing thing) const { return std::ranges::binary_search(things_, thing); }
  [[nodiscard]] bool has_any(Thing::Kind kind) const {
    return std::ranges::count(things_, kind, &Thing::kind) > 0;
  }
  [[nodiscard]] bool empty() const { return things_.empty(); }
  [[nodiscard]] auto begin() const { return things_.begin(); }
  [[nodiscard]] auto end() const { return things_.end(); }

  /// Adds or removes it. Throws InputError if that would make more than kMost.
  void set(Thing thing, bool included);
  /// Follows the deletion of an instrument, which renumbers those after it.
  void forget_instrument(std::size_t index);

  bool operator==(const ThingSet&) const = default;

 private:
  std::vector<Thing> things_;  ///< Sorted.
};

/// What a picture holds back. It never changes the physics: a hidden charge still makes its field.
struct Concealment {
  ThingSet hidden;  ///< Not drawn.
  ThingSet masked;  ///< Drawn, with "?" for their values.

  [[nodiscard]] bool shows_value(Thing thing) const { return !hidden.has(thing) && !masked.has(thing); }
  /// Whether the value of any thing of this kind is held back.
  [[nodiscard]] bool conceals_any(Thing::Kind kind) const {
    return hidden.has_any(kind) || masked.has_any(kind);
  }
  /// Whether a charge or a body is masked. Readings that would repeat its value are then left out.
  [[nodiscard]] bool masks_a_source() const {
    return masked.has_any(Thing::Kind::charge) || masked.has_any(Thing::Kind::body);
  }
  void forget_instrument(std::size_t index) {
    hidden.forget_instrument(index), masked.forget_instrument(index);
  }
  bool operator==(const Concealment&) const = default;
};

}  // namespace efield
