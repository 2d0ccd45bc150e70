#include "app/web/web_window.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "platform/text_encoding.hpp"

namespace efield {
namespace {

using emscripten::val;
using Type = Event::Type;

constexpr auto kInputTypes = std::to_array<std::pair<std::string_view, Type>>({
    {"move", Type::move},
    {"leave", Type::leave},
    {"button", Type::button},
    {"wheel", Type::wheel},
    {"key", Type::key},
    {"text", Type::text},
    {"redraw", Type::redraw},
    {"touchStart", Type::touch_start},
    {"touchMove", Type::touch_move},
    {"touchEnd", Type::touch_end},
    {"touchCancel", Type::touch_cancel},
    {"touchRest", Type::touch_rest},
});

/// The browser's names for the keys from Key::escape on.
constexpr auto kBrowserKeys = std::to_array<std::string_view>(
    {"Escape", "Enter", "Tab", "Backspace", "Delete", "Insert", "ArrowLeft", "ArrowRight", "ArrowUp",
     "ArrowDown", "PageUp", "PageDown", "Home", "End", "F1", "F11", "F12"});
static_assert(kBrowserKeys.size() == static_cast<int>(Key::count) - static_cast<int>(Key::escape));

template <class Value>
Value member(const val& object, const char* name) {
  const val value = object[name];
  return value.isUndefined() ? Value() : value.as<Value>();
}

Modifiers modifiers_of(const val& input) {
  return {member<bool>(input, "ctrl"), member<bool>(input, "shift"), member<bool>(input, "alt")};
}

EMSCRIPTEN_WEBGL_CONTEXT_HANDLE create_context() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;  // the shaders smooth their own edges
  attributes.enableExtensionsByDefault = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#picture", &attributes);
  if (context == 0) throw std::runtime_error("It needs WebGL 2, which is missing or turned off.");
  emscripten_webgl_make_context_current(context);
  return context;
}

}  // namespace

WebWindow::WebWindow(val host) : host_(std::move(host)), context_(create_context()) {}
WebWindow::~WebWindow() { emscripten_webgl_destroy_context(context_); }

Chord WebWindow::chord_of(const val& input) {
  const auto name = member<std::string>(input, "key"), place = member<std::string>(input, "code");
  if (const auto named = std::ranges::find(kBrowserKeys, name) - kBrowserKeys.begin();
      named < std::ssize(kBrowserKeys))
    return {static_cast<Key>(static_cast<int>(Key::escape) + named), modifiers_of(input)};
  const std::u32string typed = decode_utf8(name);
  if (typed.size() != 1) return {Key::none, modifiers_of(input)};
  return chord_for_character(typed[0], modifiers_of(input),
                             place.starts_with("Key") ? key_of(place.back()) : Key::none);
}

void WebWindow::add(const val& input) {
  const auto type = input["type"].as<std::string>();
  Event event{
      .type = std::ranges::find(kInputTypes, type, &std::pair<std::string_view, Type>::first)->second,
      .position = {member<double>(input, "x"), member<double>(input, "y")},
      .modifiers = modifiers_of(input),
      .button = std::array{Button::left, Button::middle, Button::right}.at(member<int>(input, "button")),
      .down = member<bool>(input, "down"),
      .repeat = member<bool>(input, "repeat"),
      .wheel = member<double>(input, "notches"),
      .time = member<double>(input, "time"),
      .finger = member<int>(input, "finger")};
  if (event.type == Type::key) {
    const Chord chord = chord_of(input);
    event.key = chord.key, event.modifiers = chord.modifiers;
  }
  if (event.type != Type::text) return events_.push_back(std::move(event));
  for (const char32_t character : decode_utf8(input["text"].as<std::string>()))
    events_.push_back({.type = Type::text, .character = character});
}

std::vector<Event> WebWindow::wait_for_events(double /*seconds*/) { return std::exchange(events_, {}); }

glm::ivec2 WebWindow::framebuffer_size() const {
  glm::ivec2 size(0);
  emscripten_webgl_get_drawing_buffer_size(context_, &size.x, &size.y);
  return size;
}

void WebWindow::set_cursor(Cursor cursor) {
  constexpr std::array kNames{"default", "pointer", "crosshair", "text"};
  host_.call<void>("setCursor", std::string(kNames[static_cast<std::size_t>(cursor)]));
}

void WebWindow::with_clipboard(const std::function<void()>& paste) {
  waiting_paste_ = paste;
  host_.call<void>("readClipboard");
}

std::function<void()> WebWindow::receive_clipboard(std::string text) {
  clipboard_ = std::move(text);
  return std::exchange(waiting_paste_, {});
}

// The files that are picked come back as if they had been dropped.
bool WebWindow::choose_file(const FileRequest& request) {
  if (!request.saving) host_.call<void>("pickFiles");
  return !request.saving;
}

std::string WebWindow::hand_over(const std::filesystem::path& path) {
  return host_.call<std::string>("handOver", path.string());
}

void WebWindow::save_page(const std::filesystem::path& path, const std::vector<NamedText>& scenes) {
  val list = val::array();
  for (const auto& [name, text] : scenes) {
    val scene = val::object();
    scene.set("name", name);
    scene.set("text", text);
    list.call<void>("push", scene);
  }
  host_.call<void>("savePage", path.filename().string(), list);
}

}  // namespace efield
