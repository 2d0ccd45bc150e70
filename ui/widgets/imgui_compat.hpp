// All that differs between versions of Dear ImGui, and all use of its internals.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>
#if __has_include(<misc/cpp/imgui_stdlib.h>)
#include <misc/cpp/imgui_stdlib.h>
#else
#include <imgui_stdlib.h>
#endif

#include <array>
#include <cstdint>
#include <utility>

#include "ui/input/events.hpp"

namespace efield::imgui {

inline constexpr auto kKeys = std::to_array<std::pair<Key, int>>({
    {Key::tab, ImGuiKey_Tab},
    {Key::left, ImGuiKey_LeftArrow},
    {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow},
    {Key::down, ImGuiKey_DownArrow},
    {Key::page_up, ImGuiKey_PageUp},
    {Key::page_down, ImGuiKey_PageDown},
    {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End},
    {Key::insert, ImGuiKey_Insert},
    {Key::del, ImGuiKey_Delete},
    {Key::backspace, ImGuiKey_Backspace},
    {key_of(' '), ImGuiKey_Space},
    {Key::enter, ImGuiKey_Enter},
    {Key::escape, ImGuiKey_Escape},
    {key_of('A'), ImGuiKey_A},
    {key_of('C'), ImGuiKey_C},
    {key_of('V'), ImGuiKey_V},
    {key_of('X'), ImGuiKey_X},
    {key_of('Y'), ImGuiKey_Y},
    {key_of('Z'), ImGuiKey_Z},
});

#if IMGUI_VERSION_NUM < 18700
inline void set_up_input(ImGuiIO& io) {
  for (const auto& [ours, theirs] : kKeys) io.KeyMap[theirs] = static_cast<int>(ours);
}
inline void send_key(ImGuiIO& io, Key key, bool down) { io.KeysDown[static_cast<int>(key)] = down; }
inline void send_modifiers(ImGuiIO& io, Modifiers held) {
  io.KeyCtrl = held.ctrl, io.KeyShift = held.shift, io.KeyAlt = held.alt;
}
inline void send_position(ImGuiIO& io, ImVec2 at) { io.MousePos = at; }
inline void send_button(ImGuiIO& io, Button button, bool down) {
  io.MouseDown[static_cast<int>(button)] = down;
}
inline void send_wheel(ImGuiIO& io, float notches) { io.MouseWheel += notches; }
inline bool escape_pressed() { return ImGui::IsKeyPressed(static_cast<int>(Key::escape)); }
inline bool enter_pressed() { return ImGui::IsKeyPressed(static_cast<int>(Key::enter), false); }
#else
inline void set_up_input(ImGuiIO& io) { io.ConfigInputTrickleEventQueue = false; }  // InputQueue trickles
inline void send_key(ImGuiIO& io, Key key, bool down) {
  for (const auto& [ours, theirs] : kKeys) {
    if (ours == key) io.AddKeyEvent(static_cast<ImGuiKey>(theirs), down);
  }
}
inline void send_modifiers(ImGuiIO& io, Modifiers held) {
  io.AddKeyEvent(ImGuiMod_Ctrl, held.ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, held.shift);
  io.AddKeyEvent(ImGuiMod_Alt, held.alt);
}
inline void send_position(ImGuiIO& io, ImVec2 at) { io.AddMousePosEvent(at.x, at.y); }
inline void send_button(ImGuiIO& io, Button button, bool down) {
  io.AddMouseButtonEvent(static_cast<int>(button), down);
}
inline void send_wheel(ImGuiIO& io, float notches) { io.AddMouseWheelEvent(0, notches); }
inline bool escape_pressed() { return ImGui::IsKeyPressed(ImGuiKey_Escape); }
inline bool enter_pressed() { return ImGui::IsKeyPressed(ImGuiKey_Enter, false); }
#endif

/// `Clipboard` has clipboard() and set_clipboard().
template <class Clipboard>
void use_clipboard(Clipboard& owner) {
#if IMGUI_VERSION_NUM < 19110
  ImGuiIO& io = ImGui::GetIO();
  io.ClipboardUserData = &owner;
  io.GetClipboardTextFn = [](void* data) { return static_cast<Clipboard*>(data)->clipboard(); };
  io.SetClipboardTextFn = [](void* data, const char* text) {
    static_cast<Clipboard*>(data)->set_clipboard(text);
  };
#else
  ImGuiPlatformIO& io = ImGui::GetPlatformIO();
  io.Platform_ClipboardUserData = &owner;
  io.Platform_GetClipboardTextFn = [](ImGuiContext*) {
    return static_cast<Clipboard*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->clipboard();
  };
  io.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    static_cast<Clipboard*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->set_clipboard(text);
  };
#endif
}

/// From 1.92 on, the renderer keeps the font texture up to date by itself.
#define EFIELD_IMGUI_STATIC_FONTS (IMGUI_VERSION_NUM < 19200)

inline ImTextureID texture_id(unsigned gl_name) {
  return (ImTextureID) static_cast<std::uintptr_t>(gl_name);  // pointer or integer, by ImGui version
}

/// Whether a text field is active. Unlike WantTextInput, this does not lag a frame behind.
inline bool typing() {
  return ImGui::GetActiveID() != 0 && ImGui::GetCurrentContext()->InputTextState.ID == ImGui::GetActiveID();
}
/// Begins a scrolling part of a window, which the arrow keys enter like any control.
inline void begin_part(const char* name, float height) {
#if IMGUI_VERSION_NUM < 19090
  ImGui::BeginChild(name, {0, height}, false, ImGuiWindowFlags_NavFlattened);
#else
  ImGui::BeginChild(name, {0, height}, ImGuiChildFlags_NavFlattened);
#endif
}

inline bool popup_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }
inline void close_popups() {
  if (popup_open()) ImGui::ClosePopupToLevel(0, true);
}
/// The frontmost window or child window under a pixel that takes input, or null.
inline ImGuiWindow* window_at(ImVec2 at) {
  const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
  for (int i = windows.Size; i-- > 0;) {
    ImGuiWindow* window = windows[i];
    if ((window->Active || window->WasActive) && !window->Hidden &&
        (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 && window->OuterRectClipped.Contains(at))
      return window;
  }
  return nullptr;
}
inline bool has_keyboard(const char* window_name) {
  const ImGuiWindow* focused = ImGui::GetCurrentContext()->NavWindow;
  return focused != nullptr && focused->RootWindow == ImGui::FindWindowByName(window_name);
}
inline bool can_scroll(const ImGuiWindow* window) { return window != nullptr && window->ScrollMax.y > 0; }
inline void scroll_by(ImGuiWindow* window, float pixels) {
  ImGui::SetScrollY(window, window->Scroll.y + pixels);
}

/// How far text is lowered on the present line, to be level with a button before it.
inline float text_baseline() { return ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset; }
inline void reset_text_baseline() { ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset = 0; }

inline float hover_seconds() { return ImGui::GetCurrentContext()->HoveredIdTimer; }

}  // namespace efield::imgui
