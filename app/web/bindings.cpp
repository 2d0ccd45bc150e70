// Offers Page to the script, under the names of page/module.ts.
#include <emscripten/bind.h>

#include "app/web/page.hpp"

namespace efield {
namespace {

bool is_typing(const Page& /*page*/) { return ImGuiLayer::typing(); }

}  // namespace

EMSCRIPTEN_BINDINGS(efield) {
  emscripten::register_optional<double>();
  emscripten::class_<Page>("Page")
      .constructor<emscripten::val, const std::string&, bool>()
      .function("start", &Page::start)
      .function("send", &Page::send)
      .function("tick", &Page::tick)
      .function("hasInput", &Page::has_input)
      .function("isTyping", &is_typing)
      .function("usesKey", &Page::uses_key)
      .function("receiveClipboard", &Page::receive_clipboard)
      .function("leftFullScreen", &Page::left_full_screen)
      .function("notify", &Page::notify)
      .function("restoreGraphics", &Page::restore_graphics)
      .function("autosave", &Page::autosave)
      .function("openText", &Page::open_text)
      .function("openExample", &Page::open_example)
      .function("openPath", &Page::open_path)
      .function("runAction", &Page::run_action)
      .function("scene", &Page::scene)
      .function("probe", &Page::probe)
      .function("description", &Page::description)
      .function("control", &Page::control)
      .class_function("actions", &Page::actions);
}

}  // namespace efield
