#include <algorithm>
#include <deque>

#include "scene/examples.hpp"
#include "ui/file_commands.hpp"
#include "ui/imgui_compat.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

constexpr double kThumbnailWidth = 152, kThumbnailHeight = 84;

struct Exhibit {
  std::string name;
  Scene scene;
  GlTexture thumbnail;
  bool painted = false;
};

void paint_thumbnail(Workbench& bench, Exhibit& exhibit) {
  Scene scene = exhibit.scene;
  scene.display.theme = bench.lab.display().theme;
  scene.display.layers.set(Layer::legend, false);
  scene.view.height *= 0.85;
  std::erase_if(scene.instruments, [](const Instrument& instrument) {
    return instrument.has_card() || instrument.kind == InstrumentKind::probe;
  });
  PictureRenderer& renderer = bench.exports.renderer(bench.lab.simulation().engine());
  // Painted at twice the size and filtered down, which keeps thin lines smooth.
  FigureSpec spec = figure_of(scene, static_cast<int>(2 * px(kThumbnailWidth)),
                              static_cast<int>(2 * px(kThumbnailHeight)), renderer.evaluator());
  spec.style.scale = px(0.62);
  const Image image = renderer.paint(spec);
  bind_texture(GL_TEXTURE_2D, exhibit.thumbnail, GL_LINEAR);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, image.width, image.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
               image.bytes.data());
  exhibit.painted = true;
}

class Gallery final : public Dialog {
 public:
  Gallery() : exhibits_(std::make_shared<std::deque<Exhibit>>()) {
    for (const std::string_view name : example_names()) {
      Exhibit& exhibit = exhibits_->emplace_back();
      exhibit.name = name;
      exhibit.scene = example_preview(name);
    }
  }

  [[nodiscard]] const char* title() const override { return "Built-in scenes"; }
  [[nodiscard]] double width() const override { return 7 * (kThumbnailWidth + 7) + 44; }

  bool draw(Workbench& bench) override {
    // One thumbnail a frame, so that the gallery opens at once.
    if (const auto next = std::ranges::find(*exhibits_, false, &Exhibit::painted); next != exhibits_->end()) {
      bench.defer(
          [owner = exhibits_, &exhibit = *next](Workbench& later) { paint_thumbnail(later, exhibit); });
    }
    const auto columns = static_cast<std::size_t>(
        std::max(1.0F, (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize + px(8)) /
                           px(kThumbnailWidth + 7)));
    // In a low window the tiles scroll, and the notes stay in sight.
    const std::size_t rows = (exhibits_->size() + columns - 1) / columns;
    const float needed =
        static_cast<float>(rows) * (px(kThumbnailHeight + 40) + ImGui::GetStyle().ItemSpacing.y);
    ImGui::BeginChild("tiles",
                      {0, std::min(needed, std::max(ImGui::GetIO().DisplaySize.y - px(150), px(130)))});
    bool open = true;
    for (std::size_t i = 0; i < exhibits_->size(); ++i) {
      if (i % columns != 0) ImGui::SameLine();
      if (!draw_tile(i)) continue;
      bench.defer([name = (*exhibits_)[i].name](Workbench& later) { show_example(later, name); });
      open = false;
    }
    ImGui::EndChild();
    ImGui::Separator();
    const Scene& scene = (*exhibits_)[pointed_].scene;
    ImGui::BeginChild("notes", {0, 3.4F * ImGui::GetTextLineHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoNav);
    bold_text(scene.title);
    wrapped_text(scene.notes);
    ImGui::EndChild();
    return open;
  }

 private:
  bool draw_tile(std::size_t index) {
    const Exhibit& exhibit = (*exhibits_)[index];
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 corner(at.x + px(kThumbnailWidth), at.y + px(kThumbnailHeight));
    const bool clicked =
        ImGui::Button(("##" + exhibit.name).c_str(), {px(kThumbnailWidth), px(kThumbnailHeight + 40)});
    if (ImGui::IsItemHovered()) pointed_ = index;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (exhibit.painted)
      list.AddImageRounded(imgui::texture_id(exhibit.thumbnail.name()), at, corner, {0, 0}, {1, 1},
                           IM_COL32_WHITE, px(5), ImDrawFlags_RoundCornersTop);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {at.x + px(7), corner.y + px(4)},
                 ImGui::GetColorU32(ImGuiCol_Text), exhibit.scene.title.c_str(), nullptr,
                 px(kThumbnailWidth - 10));
    return clicked;
  }

  // Shared with the deferred painting, which may outlive the dialog.
  std::shared_ptr<std::deque<Exhibit>> exhibits_;
  std::size_t pointed_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> make_gallery() { return std::make_unique<Gallery>(); }

}  // namespace efield
