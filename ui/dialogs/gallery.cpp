#include <deque>

#include <fmt/core.h>

#include "scene/examples.hpp"
#include "scene/io/plain_text.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/editor.hpp"
#include "ui/files/exports.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace efield {
namespace {

constexpr double kThumbnailWidth = 152, kThumbnailHeight = 84;

struct Tile {
  std::string name;
  Scene scene;
  std::string words;  ///< All that a search looks through, in lower case.
  PictureTexture thumbnail;

  /// Whether it has every word of the search.
  [[nodiscard]] bool matches(std::string_view search) const {
    for (std::size_t start = 0, end = 0; start < search.size(); start = end + 1) {
      end = std::min(search.find(' ', start), search.size());
      if (words.find(lowered(search.substr(start, end - start))) == std::string::npos) return false;
    }
    return true;
  }
};

void paint_thumbnail(Editor& editor, Exports& exports, Tile& tile) {
  Scene scene = tile.scene;
  scene.display.theme = editor.display().theme;
  scene.display.layers.set(Layer::legend, false);
  scene.view.height *= 0.85;
  scene.lesson.question.reset();
  for (std::size_t i = 0; i < scene.instruments.size(); ++i) {
    if (scene.instruments[i].has_plot() || scene.instruments[i].kind == InstrumentKind::probe)
      scene.lesson.concealed.hidden.set(Thing::instrument(i), true);
  }
  PictureRenderer& renderer = exports.renderer(editor.simulation().engine());
  // Painted at twice the size and filtered down, which keeps thin lines smooth.
  FigureSpec spec = figure_of(scene, static_cast<int>(2 * px(kThumbnailWidth)),
                              static_cast<int>(2 * px(kThumbnailHeight)), renderer.evaluator());
  spec.style.scale = px(0.62);
  tile.thumbnail.set(renderer.paint(spec));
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
      tile.words =
          tile.name + " " + kChapters.at(chapter_of(name)) + " " + tile.scene.title + " " + tile.scene.notes;
      for (const LessonStep& step : tile.scene.lesson.steps) tile.words += " " + step.caption;
      tile.words = lowered(tile.words);
    }
  }

  [[nodiscard]] const char* title() const override { return "Built-in scenes"; }
  [[nodiscard]] double width() const override { return 7 * (kThumbnailWidth + 7) + 44; }

  bool draw(DialogHost& host) override {
    // On a touch screen the keyboard would cover the scenes.
    if (std::exchange(wants_focus_, false) && ImGui::GetStyle().TouchExtraPadding.x == 0)
      ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(half_width());
    const bool entered =
        named_control("Search", ImGui::InputTextWithHint("##search", "Search, as for “flux”", &search_,
                                                         ImGuiInputTextFlags_EnterReturnsTrue));
    ImGui::SameLine();
    const std::optional<std::size_t> jump = draw_chapter_list();
    std::vector<Tile*> found;
    for (Tile& tile : *tiles_) {
      if (tile.matches(search_)) found.push_back(&tile);
    }
    imgui::begin_part(
        "tiles", std::max(ImGui::GetIO().DisplaySize.y - px(124) - 3 * ImGui::GetFrameHeight(), px(130)));
    const Tile* chosen = draw_tiles(host, found, jump);
    if (found.empty()) muted_text("No scene has all of those words.");
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("notes", {0, 3.4F * ImGui::GetTextLineHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoNav);
    if (pointed_ != nullptr) bold_text(pointed_->scene.title), wrapped_text(pointed_->scene.notes);
    ImGui::EndChild();
    if (entered && !found.empty()) chosen = best_of(found);
    if (chosen != nullptr) host.defer([then = then_, name = chosen->name] { then(name); });
    return chosen == nullptr;
  }

 private:
  /// The scene whose name or title was typed, or else the first.
  [[nodiscard]] const Tile* best_of(const std::vector<Tile*>& found) const {
    const auto named = std::ranges::find_if(found, [&](const Tile* tile) {
      return tile->name == search_ || lowered(tile->scene.title) == lowered(search_);
    });
    return named != found.end() ? *named : found[0];
  }

  /// Returns the chapter to scroll to.
  static std::optional<std::size_t> draw_chapter_list() {
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!named_control("Chapters",
                       ImGui::BeginCombo("##chapters", "Go to a chapter", ImGuiComboFlags_HeightLargest)))
      return picked;
    for (std::size_t i = 0; i < kChapters.size(); ++i) {
      if (selectable_text(kChapters[i])) picked = i;
    }
    ImGui::EndCombo();
    return picked;
  }

  /// Returns the tile that was clicked, or null.
  const Tile* draw_tiles(DialogHost& host, const std::vector<Tile*>& found, std::optional<std::size_t> jump) {
    const int columns =
        std::max(1, static_cast<int>((ImGui::GetContentRegionAvail().x + px(8)) / px(kThumbnailWidth + 7)));
    const Tile* chosen = nullptr;
    bool paints = false;
    std::size_t chapter = SIZE_MAX;
    for (int column = 0; Tile* tile : found) {
      if (std::exchange(chapter, chapter_of(tile->name)) != chapter_of(tile->name)) {
        if (jump == chapter) ImGui::SetScrollY(ImGui::GetCursorPosY());
        bold_text(fmt::format("{}. {}", chapter + 1, kChapters.at(chapter)));
        column = 0;
      }
      if (column++ % columns != 0) ImGui::SameLine();
      if (draw_tile(*tile)) chosen = tile;
      // One thumbnail a frame, so that the gallery opens at once.
      if (ImGui::IsItemVisible() && tile->thumbnail.empty() && !std::exchange(paints, true))
        host.defer([&editor = editor_, &exports = exports_, owner = tiles_, tile] {
          paint_thumbnail(editor, exports, *tile);
        });
    }
    return chosen;
  }

  bool draw_tile(const Tile& tile) {
    const Point at(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y),
        corner = at + Point(px(kThumbnailWidth), px(kThumbnailHeight));
    const bool clicked = named_control(
        tile.scene.title,
        ImGui::Button(("##" + tile.name).c_str(), {px(kThumbnailWidth), px(kThumbnailHeight + 40)}));
    if (ImGui::IsItemHovered()) pointed_ = &tile;
    tile.thumbnail.draw({at, corner});
    ImGui::GetWindowDrawList()->AddText(
        ImGui::GetFont(), ImGui::GetFontSize(), im_point({at.x + px(7), corner.y + px(4)}),
        ImGui::GetColorU32(ImGuiCol_Text), tile.scene.title.c_str(), nullptr, px(kThumbnailWidth - 10));
    return clicked;
  }

  Editor& editor_;
  Exports& exports_;
  std::function<void(const std::string&)> then_;
  // Shared with the deferred painting, which may outlive the dialog.
  std::shared_ptr<std::deque<Tile>> tiles_;
  const Tile* pointed_ = nullptr;
  std::string search_;
  bool wants_focus_ = true;
};

}  // namespace

std::unique_ptr<Dialog> make_gallery(Editor& editor, Exports& exports,
                                     std::function<void(const std::string&)> then) {
  return std::make_unique<Gallery>(editor, exports, std::move(then));
}

}  // namespace efield
