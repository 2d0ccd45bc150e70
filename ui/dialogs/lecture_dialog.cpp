#include <fmt/core.h>

#include <map>

#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "scene/examples.hpp"
#include "scene/io/json/scene_file.hpp"
#include "scene/io/plain_text.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/editor.hpp"
#include "ui/editor/playlist.hpp"
#include "ui/widgets/action_widgets.hpp"
#include "ui/widgets/controls.hpp"

namespace efield {
namespace {

class LectureDialog final : public Dialog {
 public:
  LectureDialog(Playlist& playlist, const Editor& editor, const ActionWidgets& actions,
                std::function<void(std::size_t)> show)
      : playlist_(playlist), editor_(editor), actions_(actions), show_(std::move(show)) {}

  [[nodiscard]] const char* title() const override { return "Lecture"; }
  [[nodiscard]] double width() const override { return 600; }

  bool draw(DialogHost& host) override {
    const std::vector<std::size_t> sequence =
        playlist_.is_lecture ? playlist_.sequence() : std::vector<std::size_t>();
    ImGui::BeginChild("slides", {0, std::min(px(280), 0.4F * ImGui::GetIO().DisplaySize.y)}, true);
    if (sequence.empty())
      muted_text(
          "A lecture is a list of scenes. Page Down leads through each one's steps, and on to the next. Add "
          "the first scene below.");
    for (std::size_t place = 0; place < sequence.size(); ++place) draw_row(host, sequence, place);
    ImGui::EndChild();
    draw_buttons({"lecture_add", "lecture_new", "lecture_example"});
    in_browser() ? muted_text("To add your own files, drop them on the page.")
                 : draw_buttons({"lecture_file", "lecture_open"});
    ImGui::Separator();
    in_browser() ? draw_buttons({"save_page", "lecture_pdf"})
                 : draw_buttons({"lecture_save", "lecture_save_as", "lecture_pdf"});
    return !button("Close", {px(110), 0});
  }

 private:
  static std::string described(const std::string& title, const std::string& name, const Lesson& lesson) {
    const std::size_t steps = lesson.steps.size();
    return excerpt(title.empty() ? name : title, 40) +
           (steps > 0 ? fmt::format("  ({} step{})", steps, steps == 1 ? "" : "s") : "");
  }

  /// A file that has not been shown yet is read for its title, once, unless it is large.
  const std::string& name_of_source(const std::string& source) {
    constexpr std::uintmax_t kQuickToRead = 100'000;
    const auto [entry, is_new] = names_.try_emplace(source, std::filesystem::path(source).stem().string());
    std::error_code ignored;
    if (!is_new || (!example_text(source) && std::filesystem::file_size(source, ignored) > kQuickToRead))
      return entry->second;
    try {
      const Scene scene = example_text(source) ? example_preview(source) : open_scene(source).scene;
      entry->second = described(scene.title, entry->second, scene.lesson);
    } catch (const InputError&) {
      entry->second += ", which cannot be read";
    }
    return entry->second;
  }

  std::string name_of_slide(std::size_t index) {
    const Playlist::Slide& slide = playlist_.slides[index];
    const Document* document =
        index == playlist_.shown ? &editor_.document() : (slide.document ? &*slide.document : nullptr);
    if (document == nullptr) return name_of_source(slide.source);
    return described(document->markup.title, document->name(), document->markup.lesson) +
           (document->edited() ? ", edited" : "");
  }

  void draw_row(DialogHost& host, const std::vector<std::size_t>& sequence, std::size_t place) {
    const std::size_t index = sequence[place];
    const auto row_button = [&](const char* label, const char* name, bool enabled,
                                const std::function<void(Playlist&)>& change) {
      ImGui::BeginDisabled(!enabled);
      if (named_control(fmt::format("{} {}", name, place + 1), ImGui::Button(label)))
        host.defer([&playlist = playlist_, change] { change(playlist), playlist.rearranged = true; });
      ImGui::EndDisabled();
      ImGui::SameLine();
    };
    ImGui::PushID(static_cast<int>(place));
    row_button("↑", "Raise", place > 0,
               [=](Playlist& playlist) { playlist.move(index, sequence[place - 1]); });
    row_button("↓", "Lower", place + 1 < sequence.size(),
               [=](Playlist& playlist) { playlist.move(index, sequence[place + 1]); });
    row_button("Remove", "Remove", true, [=](Playlist& playlist) { playlist.slides[index].is_aside = true; });

    if (selectable_text(fmt::format("{}. {}", place + 1, name_of_slide(index)), index == playlist_.shown,
                        ImGuiSelectableFlags_DontClosePopups))
      host.defer([show = show_, index] { show(index); });
    ImGui::PopID();
  }

  void draw_buttons(std::initializer_list<const char*> ids) {
    const float gap = ImGui::GetStyle().ItemSpacing.x,
                third = (ImGui::GetContentRegionAvail().x - 2 * gap) / 3;
    const bool is_narrow = third < px(160);
    for (const char* const& id : ids) {
      if (&id != ids.begin() && !is_narrow) ImGui::SameLine();
      actions_.button(id, nullptr, {is_narrow ? -FLT_MIN : third, 0});
    }
  }

  Playlist& playlist_;
  const Editor& editor_;
  ActionWidgets actions_;
  std::function<void(std::size_t)> show_;
  std::map<std::string, std::string> names_;
};

}  // namespace

std::unique_ptr<Dialog> make_lecture_dialog(Playlist& playlist, const Editor& editor,
                                            const ActionWidgets& actions,
                                            std::function<void(std::size_t)> show) {
  return std::make_unique<LectureDialog>(playlist, editor, actions, std::move(show));
}

}  // namespace efield
