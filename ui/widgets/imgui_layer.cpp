#include "ui/widgets/imgui_layer.hpp"

#include <algorithm>
#include <cmath>

#include "figure/draw/font.hpp"
#include "render/gl/shader_program.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/imgui_compat.hpp"
#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

namespace efield {
namespace {

void load_fonts(double scale) {
  // Latin, Greek, Cyrillic, punctuation, super- and subscripts, Å, arrows and operators.
  static constexpr std::array<ImWchar, 19> kRanges{0x20,   0x21B,  0x370,  0x4FF,  0x1EA0, 0x1EF9, 0x2010,
                                                   0x2026, 0x2070, 0x209C, 0x212B, 0x212B, 0x2190, 0x2195,
                                                   0x2202, 0x2265, 0xFFFD, 0xFFFD, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = scale < 1.5 ? 3 : 1;
  config.RasterizerMultiply = 1.15F;
  // In the order of UiFont.
  for (const auto& [weight, size] :
       {std::pair{Weight::regular, kFontPixels}, {Weight::bold, kFontPixels}, {Weight::regular, 12.0}}) {
    const std::string_view bytes = font_bytes(weight);
    atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                               static_cast<float>(std::round(size * scale)), &config, kRanges.data());
  }
#if EFIELD_IMGUI_STATIC_FONTS
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void set_colours(ImGuiStyle& style, bool dark) {
  dark ? ImGui::StyleColorsDark(&style) : ImGui::StyleColorsLight(&style);
  const auto set = [&](std::initializer_list<ImGuiCol> uses, std::uint32_t on_dark, std::uint32_t on_light,
                       double opacity = 1) {
    for (const ImGuiCol use : uses)
      style.Colors[use] = ImColor(im_colour(rgb(dark ? on_dark : on_light).faded(opacity)));
  };
  set({ImGuiCol_Text}, 0xeceff4, 0x14171f);
  set({ImGuiCol_TextDisabled}, 0x9aa3b2, 0x5a6272);
  set({ImGuiCol_WindowBg}, 0x14171f, 0xf6f7f9, 0.97);
  set({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, 0x1b1f29, 0xffffff);
  set({ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg}, 0, 0, 0);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab}, 0x363d4d, 0xc5cad4);
  set({ImGuiCol_FrameBg, ImGuiCol_Button}, 0x282e3c, 0xe1e4eb);
  set({ImGuiCol_Header}, 0x222734, 0xe8eaf0);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, 0x384156, 0xcfd5e1);
  set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
      0x34558c, 0xa9c6f5);
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
       ImGuiCol_NavHighlight},
      0x6cb2ff, 0x155bc7);
  set({ImGuiCol_ModalWindowDimBg}, 0x000000, 0x303540, 0.45);
}

void set_style(const Look& look) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 5};
  style.ItemInnerSpacing = {6, 4};
  style.WindowRounding = 9;
  style.PopupRounding = style.ChildRounding = 7;
  style.FrameRounding = style.GrabRounding = 5;
  style.ScrollbarSize = 11;
  style.WindowMinSize = {8, 8};
  style.WindowTitleAlign = {0.5F, 0.5F};
  if (look.by_touch) {
    style.FramePadding = {9, 12};
    style.ItemSpacing = {7, 6};
    style.TouchExtraPadding = {2, 3};
    style.GrabMinSize = 22;
    style.ScrollbarSize = 7;
  }
  style.ScaleAllSizes(static_cast<float>(look.scale));
  set_colours(style, look.theme == ThemeKind::dark);
  ImGui::GetStyle() = style;
}

void feed(ImGuiIO& io, const Event& event, bool takes_keys) {
  using Type = Event::Type;
  if (event.type == Type::key || event.type == Type::button || event.type == Type::wheel)
    imgui::send_modifiers(io, event.modifiers);
  if (event.type == Type::move || event.type == Type::button)
    imgui::send_position(io, im_point(event.position));
  if (event.type == Type::leave && !ImGui::IsAnyMouseDown()) imgui::send_position(io, {-FLT_MAX, -FLT_MAX});
  if (event.type == Type::button) imgui::send_button(io, event.button, event.down);
  if (event.type == Type::wheel) imgui::send_wheel(io, static_cast<float>(event.wheel));
  if (event.type == Type::key && (takes_keys || !event.down)) imgui::send_key(io, event.key, event.down);
  if (event.type == Type::text && takes_keys) io.AddInputCharacter(event.character);
}

void scroll(std::span<const Event> events) {
  ImGuiWindow* window = nullptr;
  double pixels = 0;
  for (const Event& event : events) {
    if (event.type == Event::Type::scroll)
      window = imgui::window_at(im_point(event.position)), pixels -= event.shift.y;
  }
  if (imgui::can_scroll(window)) imgui::scroll_by(window, static_cast<float>(pixels));
}

}  // namespace

ImGuiLayer::ImGuiLayer(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.UserData = &controls_;
  imgui::set_up_input(io);
  imgui::use_clipboard(window);
  ImGui_ImplOpenGL3_Init(glsl_version());
}

ImGuiLayer::~ImGuiLayer() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

bool ImGuiLayer::begin_frame(std::span<const Event> events, double seconds, const Look& look,
                             bool keys_in_panel) {
  ImGui_ImplOpenGL3_NewFrame();
  if (!look_ || look_->scale != look.scale) load_fonts(look.scale);
  if (look_ != look) set_style(look);
  look_ = look;

  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im_point(window_.framebuffer_size());
  // A slow frame must not make one tap of a key look like holding it down.
  const bool keys_in_flight = std::ranges::count(events, Event::Type::key, &Event::type) > 0;
  io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, keys_in_flight ? 0.05 : 1.0));
  // Unless they move among controls, the arrow keys and Space belong to the picture.
  const bool navigating = imgui::popup_open() || keys_in_panel;
  io.ConfigFlags = navigating ? io.ConfigFlags | ImGuiConfigFlags_NavEnableKeyboard
                              : io.ConfigFlags & ~ImGuiConfigFlags_NavEnableKeyboard;
  const bool takes_keys = navigating || imgui::typing();
  for (const Event& event : events) feed(io, event, takes_keys);
  scroll(events);
  controls_.clear();
  ImGui::NewFrame();
  return takes_keys;
}

bool ImGuiLayer::wants_pointer() { return ImGui::GetIO().WantCaptureMouse; }
bool ImGuiLayer::popup_open() { return imgui::popup_open(); }

TouchGestures::Surface ImGuiLayer::surface_at(Point at) {
  using enum TouchGestures::Surface;
  const ImGuiWindow* window = imgui::window_at(im_point(at));
  if (imgui::can_scroll(window)) return scrolling_controls;
  return window != nullptr || imgui::popup_open() ? controls : picture;
}

bool ImGuiLayer::typing() { return imgui::typing(); }

void ImGuiLayer::close_popups() { imgui::close_popups(); }
void ImGuiLayer::skip_frame() { ImGui::EndFrame(); }

void ImGuiLayer::paint() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace efield
