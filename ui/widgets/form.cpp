#include "ui/widgets/form.hpp"

#include <fmt/core.h>

#include <cmath>

#include "platform/errors.hpp"
#include "scene/io/plain_text.hpp"
#include "scene/lesson/lesson.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

bool is_bare_number(std::string_view typed, std::string_view also = "") {
  return !typed.empty() && typed.find_first_not_of("+-.0123456789 " + std::string(also)) == std::string::npos;
}

/// Appends the shown unit to a bare number: typing 2 over "1 nC" means 2 nC. A number with an exponent is
/// left as SI, since "2e-9" over "1 nC" hardly means nanocoulombs.
std::string with_shown_unit(const std::string& typed, const std::string& shown) {
  const std::size_t space = shown.find(' ');
  return is_bare_number(typed) && space != std::string::npos ? typed + shown.substr(space) : typed;
}

/// Such as "0.5 cm = 5 mm".
std::string reading_of_entry(const std::string& typed, const std::string& shown, Measure measure) {
  const std::string entry(trimmed(with_shown_unit(typed, shown)));
  try {
    const std::string value = format_quantity(parse_quantity(entry, measure), measure.dimension, 6);
    const bool is_si = is_bare_number(entry, "eE") && is_digit(entry.back()) &&
                       measure.dimension != Dimension::none && measure.dimension != Dimension::angle;
    if (is_si) return fmt::format("{} in SI units = {}", entry, value);
    return entry == format_editable(parse_quantity(entry, measure), measure.dimension)
               ? value
               : fmt::format("{} = {}", entry, value);
  } catch (const InputError&) {
    return "not yet a valid value";
  }
}

/// A note that hangs from the last item's lower right corner, over whatever is there.
void draw_note_below(const std::string& text) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str()), corner = ImGui::GetItemRectMax();
  const Point padding(px(7), px(3)), whole = Point(size.x, size.y) + 2.0 * padding;
  const bool has_room = corner.y + px(2) + whole.y < ImGui::GetIO().DisplaySize.y;
  const Point low(std::max(corner.x - whole.x, 0.0),
                  has_room ? corner.y + px(2) : ImGui::GetItemRectMin().y - px(2) - whole.y);
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(im_point(low), im_point(low + whole), ImGui::GetColorU32(ImGuiCol_PopupBg), px(5));
  list.AddRect(im_point(low), im_point(low + whole), ImGui::GetColorU32(ImGuiCol_CheckMark), px(5));
  list.AddText(im_point(low + padding), ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
  name_area(text, {low, low + whole});
}

/// Dear ImGui does not wrap a text field's lines. So they are broken for it, after a space, which tells those
/// breaks from the user's own.
constexpr std::string_view kSoftBreak = " \n";

std::string with_soft_breaks(std::string text, float width) {
  replace_all(text, kSoftBreak, "\n");
  for (std::size_t start = 0, space = std::string::npos, i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] != ' ' && text[i] != '\n') continue;
    if (space != std::string::npos && ImGui::CalcTextSize(&text[start], &text[i]).x > width)
      text.insert(space + 1, "\n"), start = space + 2, ++i;
    space = text[i] == ' ' ? i : std::string::npos;
    if (text[i] == '\n') start = i + 1;
  }
  return text;
}

}  // namespace

void Form::take_focus_if_due(const char* label) {
  if (focus_ != label && !(focus_ == kFirstOfSelection && offers_focus_)) return;
  ImGui::SetKeyboardFocusHere();
  focus_.clear();
}

bool Form::end_frame() {
  if (frames_to_focus_ == 0) return false;
  frames_to_focus_ = focus_.empty() && imgui::typing() ? 0 : frames_to_focus_ - 1;
  if (frames_to_focus_ == 0) focus_.clear();
  return true;
}

// The draft is kept here because ImGui forgets it when a click lands on a control that is drawn earlier.
std::optional<std::string> Form::field(const char* label, const std::string& value, std::string_view help,
                                       const std::function<bool(const char*, std::string&)>& input) {
  const std::string name = fmt::format("##{}", label);
  const ImGuiID id = ImGui::GetID(name.c_str());
  take_focus_if_due(label);
  std::string text = draft_.id == id ? draft_.text : value;
  if (input(name.c_str(), text)) draft_ = {id, text};
  name_control(label);
  tooltip(help);
  const bool is_active = ImGui::GetActiveID() == id;
  // An on-screen keyboard shortens the window.
  if (is_active && ImGui::GetItemRectMax().y > window_rect().high.y) ImGui::SetScrollHereY();
  if (is_active || draft_.id != id) return std::nullopt;
  const bool just_left = ImGui::IsItemDeactivated();
  text = std::exchange(draft_, {}).text;
  return just_left && !imgui::escape_pressed() ? std::optional(text) : std::nullopt;
}

std::optional<std::string> Form::quantity_text(const char* label, const std::string& value,
                                               const std::string& hint, const std::string& with_unit,
                                               Measure measure, std::string_view help) {
  return field(label, value, help, [&](const char* name, std::string& text) {
    const bool changed =
        ImGui::InputTextWithHint(name, hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() && text != value && !trimmed(text).empty())
      draw_note_below(reading_of_entry(text, with_unit, measure));
    return changed;
  });
}

std::optional<double> Form::parse(const char* label, const std::string& text, Measure measure) {
  try {
    return parse_quantity(text, measure);
  } catch (const InputError& error) {
    notices_.warn(fmt::format("{}: {}", label, error.what()));
    return std::nullopt;
  }
}

std::optional<double> Form::quantity(const QuantityField& field, double value) {
  const auto& [label, measure, help, step, cell, is_mixed] = field;
  row_label(label, fmt::format("{} Type a value with its unit, or drag this name sideways.", help), cell);
  const double drag = ImGui::IsItemActive() && !is_mixed ? ImGui::GetIO().MouseDelta.x / px(1) : 0;
  // What rounding has left of a zero is far less than a drag's step.
  const std::string shown = format_editable(
      measure.sign == Sign::any && std::abs(value) < 1e-11 * step ? 0 : value, measure.dimension);
  const auto text =
      quantity_text(label, is_mixed ? "" : shown, is_mixed ? "mixed" : "", shown, measure, help);
  if (is_mixed) name_control(fmt::format("{}: mixed", label));
  if (text) return parse(label, with_shown_unit(*text, shown), measure);
  if (drag == 0) return std::nullopt;
  const double dragged = step == 0 ? value * std::exp(0.01 * drag) : value + step * drag;
  return parse(
      label, format_editable(measure.sign == Sign::any ? dragged : std::max(dragged, 0.0), measure.dimension),
      measure);
}

bool Form::optional_quantity(const char* label, std::optional<double>& value, std::string_view automatic,
                             Measure measure, std::string_view help) {
  const std::string full_help = fmt::format("{} Leave it empty {}.", help,
                                            automatic.empty() ? "for none" : "to have it chosen for you");
  row_label(label, full_help);
  const std::string shown = value ? format_editable(*value, measure.dimension) : "";
  const auto text =
      quantity_text(label, shown, automatic.empty() ? "none" : fmt::format("auto: {}", automatic), shown,
                    measure, full_help);
  if (!text) return false;
  const bool cleared = trimmed(*text).empty() || *text == "auto";
  const auto typed = cleared ? std::nullopt : parse(label, with_shown_unit(*text, shown), measure);
  if (cleared || typed) value = typed;
  return cleared || typed;
}

std::optional<std::string> Form::shortened(const char* label, std::optional<std::string> text,
                                           std::size_t longest) {
  if (!text || text->size() <= longest) return text;
  notices_.warn(fmt::format("{}: it holds at most {} bytes, so the rest is cut off.", label, longest));
  return text->substr(0, whole_characters(*text, longest));
}

std::optional<std::string> Form::text(const char* label, const std::string& value, std::string_view help,
                                      std::size_t longest) {
  row_label(label, help);
  const auto input = [](const char* name, std::string& text) {
    return ImGui::InputText(name, &text, ImGuiInputTextFlags_AutoSelectAll);
  };
  return shortened(label, field(label, value, help, input), longest);
}

std::optional<std::string> Form::paragraph(const char* label, const std::string& value, int lines,
                                           bool is_long, std::string_view help) {
  muted_text(label);
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 size(ImGui::GetContentRegionAvail().x,
                    static_cast<float>(lines) * ImGui::GetTextLineHeight() + 2 * style.FramePadding.y);
  const auto input = [&](const char* name, std::string& text) {
    return ImGui::InputTextMultiline(name, &text, size,
                                     is_long ? 0 : ImGuiInputTextFlags_CtrlEnterForNewLine);
  };
  auto typed = field(label, with_soft_breaks(value, size.x - 2 * style.FramePadding.x - style.ScrollbarSize),
                     help, input);
  if (typed) replace_all(*typed, kSoftBreak, " ");
  return shortened(label, std::move(typed), is_long ? SIZE_MAX : kLongestText);
}

}  // namespace efield
