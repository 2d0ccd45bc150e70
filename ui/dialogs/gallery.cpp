#include <algorithm>
#include <deque>

#include "scene/examples.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/editor.hpp"
#include "ui/files/exports.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

constexpr double kThumbnailWidth = 152, kThumbnailHeight = 84;

struct Tile {
  std::string name;
  Scene scene;
  GlTexture thumbnail;
  bool painted = false;
};

void paint_thumbnail(Editor& editor, Exports& exports, Tile& tile) {
  Scene scene = tile.scene;
  scene.display.theme = editor.display().theme;
  scene.display.layers.set(Layer::legend, false);
  scene.view.height *= 0.85;
  std::erase_if(scene.instruments, [](const Instrument& instrument) {
    return instrument.has_plot() || instrument.kind == InstrumentKind::probe;
  });
  PictureRenderer& renderer = exports.renderer(editor.simulation().engine());
  // Painted at twice the size and filtered down, which keeps thin lines smooth.
  FigureSpec spec = figure_of(scene, static_cast<int>(2 * px(kThumbnailWidth)),
                              static_cast<int>(2 * px(kThumbnailHeight)), renderer.evaluator());
  spec.style.scale = px(0.62);
  const Image image = renderer.paint(spec);
  bind_texture(GL_TEXTURE_2D, tile.thumbnail, GL_LINEAR);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, image.width, image.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
               image.bytes.data());
  tile.painted = true;
}

class Gallery final : public Dialog {
 public:
  Gallery(Editor& editor, Exports& exports, std::function<void(const std::string&)> then)
      : editor_(editor),
        exports_(exports),
        then_(std::move(then)),
        tiles_(std::make_shared<std::deque<Tile>>()) {
    for (const std::string_view name : example_names()) {
      Tile& tile = tiles_->emplace_back();
      tile.name = name;
      tile.scene = example_preview(name);
    }
  }

  [[nodiscard]] const char* title() const override { return "Built-in scenes"; }
  [[nodiscard]] double width() const override { return 7 * (kThumbnailWidth + 7) + 44; }

  bool draw(DialogHost& host) override {
    // One thumbnail a frame, so that the gallery opens at once.
    if (const auto next = std::ranges::find(*tiles_, false, &Tile::painted); next != tiles_->end()) {
      host.defer([&editor = editor_, &exports = exports_, owner = tiles_, &tile = *next] {
        paint_thumbnail(editor, exports, tile);
      });
    }
    const auto columns = static_cast<std::size_t>(
        std::max(1.0F, (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize + px(8)) /
                           px(kThumbnailWidth + 7)));
    // In a short window the tiles scroll, so that the notes stay in sight.
    const std::size_t rows = (tiles_->size() + columns - 1) / columns;
    const float needed =
        static_cast<float>(rows) * (px(kThumbnailHeight + 40) + ImGui::GetStyle().ItemSpacing.y);
    ImGui::BeginChild(
        "tiles",
        {0, std::min(needed, std::max(ImGui::GetIO().DisplaySize.y - px(106) - 2 * ImGui::GetFrameHeight(),
                                      px(130)))});
    bool open = true;
    for (std::size_t i = 0; i < tiles_->size(); ++i) {
      if (i % columns != 0) ImGui::SameLine();
      if (!draw_tile(i)) continue;
      host.defer([then = then_, name = (*tiles_)[i].name] { then(name); });
      open = false;
    }
    ImGui::EndChild();
    ImGui::Separator();
    const Scene& scene = (*tiles_)[pointed_].scene;
    ImGui::BeginChild("notes", {0, 3.4F * ImGui::GetTextLineHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoNav);
    bold_text(scene.title);
    wrapped_text(scene.notes);
    ImGui::EndChild();
    return open;
  }

 private:
  bool draw_tile(std::size_t index) {
    const Tile& tile = (*tiles_)[index];
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 corner(at.x + px(kThumbnailWidth), at.y + px(kThumbnailHeight));
    const bool clicked =
        ImGui::Button(("##" + tile.name).c_str(), {px(kThumbnailWidth), px(kThumbnailHeight + 40)});
    name_control(tile.scene.title);
    if (ImGui::IsItemHovered()) pointed_ = index;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (tile.painted)
      list.AddImageRounded(imgui::texture_id(tile.thumbnail.name()), at, corner, {0, 0}, {1, 1},
                           IM_COL32_WHITE, px(5), ImDrawFlags_RoundCornersTop);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {at.x + px(7), corner.y + px(4)},
                 ImGui::GetColorU32(ImGuiCol_Text), tile.scene.title.c_str(), nullptr,
                 px(kThumbnailWidth - 10));
    return clicked;
  }

  Editor& editor_;
  Exports& exports_;
  std::function<void(const std::string&)> then_;
  // Shared with the deferred painting, which may outlive the dialog.
  std::shared_ptr<std::deque<Tile>> tiles_;
  std::size_t pointed_ = 0;
};

}  // namespace

std::unique_ptr<Dialog> make_gallery(Editor& editor, Exports& exports,
                                     std::function<void(const std::string&)> then) {
  return std::make_unique<Gallery>(editor, exports, std::move(then));
}

}  // namespace efield
