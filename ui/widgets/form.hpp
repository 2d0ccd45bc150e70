#pragma once

#include "ui/notices.hpp"
#include "ui/widgets/controls.hpp"

namespace efield {

/// How many frames Dear ImGui may take to show a field and give it the keyboard.
inline constexpr int kFramesToFocus = 6;

struct QuantityField {
  const char* label;
  Measure measure;
  std::string_view help;
  /// Dragging the label changes the value by this much a pixel or, if it is zero, in proportion.
  double step = 0;
  Cell cell = Cell::row;
  bool is_mixed = false;  ///< It stands for several things that differ, and so shows no value.
};

/// Fields that are typed into. A value is taken on Enter or on leaving the field; a bad one gets a notice.
class Form {
 public:
  /// For focus(): whichever field comes first after offer_focus().
  static constexpr const char* kFirstOfSelection = "*";

  explicit Form(Notices& notices) : notices_(notices) {}

  /// The size of one pixel of the picture in metres, which is the step for dragging a position.
  double pixel_size = 1;
  [[nodiscard]] Notices& notices() { return notices_; }

  /// A field for a quantity with its unit, which shows how an entry will be read as it is typed. Returns the
  /// new value if one was entered.
  std::optional<double> quantity(const QuantityField& field, double value);
  std::optional<double> quantity(const char* label, double value, Measure measure, std::string_view help,
                                 double step = 0) {
    return quantity({label, measure, help, step}, value);
  }
  /// A value that is automatic until one is typed; clearing the field makes it so again. `automatic`
  /// describes that
  /// value, or is empty if there is then none. Returns whether it changed.
  bool optional_quantity(const char* label, std::optional<double>& value, std::string_view automatic,
                         Measure measure, std::string_view help);
  std::optional<std::string> text(const char* label, const std::string& value, std::string_view help,
                                  std::size_t longest = SIZE_MAX);
  /// Several lines, under their label. Enter starts a new one if `is_long`, and otherwise ends the entry.
  std::optional<std::string> paragraph(const char* label, const std::string& value, int lines, bool is_long,
                                       std::string_view help);

  /// Gives the keyboard focus to the next field drawn with this label.
  void focus(std::string label) { focus_ = std::move(label), frames_to_focus_ = kFramesToFocus; }
  void offer_focus(bool offered) { offers_focus_ = offered; }
  /// Call just before a field that is not one of these.
  void take_focus_if_due(const char* label);
  /// Whether keys must wait, since they are meant for a field that does not have them yet.
  [[nodiscard]] bool is_focusing() const { return frames_to_focus_ > 0; }
  /// Call after the controls are drawn. Returns whether it was focusing.
  bool end_frame();

 private:
  /// `input` draws the text field with that name, and returns whether its text has changed.
  std::optional<std::string> field(const char* label, const std::string& value, std::string_view help,
                                   const std::function<bool(const char*, std::string&)>& input);
  std::optional<std::string> quantity_text(const char* label, const std::string& value,
                                           const std::string& hint, const std::string& with_unit,
                                           Measure measure, std::string_view help);
  std::optional<double> parse(const char* label, const std::string& text, Measure measure);
  std::optional<std::string> shortened(const char* label, std::optional<std::string> text,
                                       std::size_t longest);

  Notices& notices_;
  std::string focus_;
  int frames_to_focus_ = 0;
  bool offers_focus_ = false;
  struct Draft {
    ImGuiID id = 0;
    std::string text;
  };
  Draft draft_;
};

}  // namespace efield
