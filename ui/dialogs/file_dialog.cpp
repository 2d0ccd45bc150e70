#include <fmt/core.h>

#include <algorithm>

#include "platform/desktop.hpp"
#include "scene/io/formats.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/editor/playlist.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

class FileDialog final : public Dialog {
 public:
  explicit FileDialog(FileRequest request)
      : request_(std::move(request)), name_(request_.start.filename().string()) {
    enter(request_.start.parent_path());
  }

  [[nodiscard]] const char* title() const override { return request_.title; }
  [[nodiscard]] double width() const override { return 580; }

  bool draw(DialogHost& host) override {
    if (button("Up")) enter(folder_.parent_path());
    tooltip("Go to the folder above.");
    ImGui::SameLine();
    if (button("Home")) enter(home_folder());
    tooltip("Go to your home folder.");
    ImGui::SameLine();
    muted_text(folder_.string());
    bool chosen = draw_entries();

    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    chosen |=
        ImGui::InputTextWithHint("##name", "A file's name, or a whole path", &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const bool open = confirm_or_cancel(request_.saving ? "Save" : "Open", [&] { chosen = true; });
    return chosen ? !accept(host) : open;
  }

 private:
  struct Entry {
    bool is_file;
    std::string name;
  };

  [[nodiscard]] bool offers(const std::string& name) const {
    if (request_.is_for_folder()) return false;
    return request_.saving ? extension_of(name) == request_.extension : has_scene_extension(name);
  }

  void enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    entries_.clear();
    for (auto entry = fs::directory_iterator(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      std::error_code ignored;
      const bool is_file = !entry->is_directory(ignored);
      const std::string name = entry->path().filename().string();
      if (!name.starts_with('.') && (!is_file || offers(name))) entries_.push_back({is_file, name});
    }
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
      return a.is_file != b.is_file ? b.is_file : natural_less(a.name, b.name);
    });
    remark_ =
        error ? error.message()
              : fmt::format("No {} here.", request_.is_for_folder()
                                               ? "folders"
                                               : (request_.saving ? request_.extension : "scene") + " files");
  }

  /// Returns whether a file was double-clicked.
  bool draw_entries() {
    std::optional<Entry> clicked;
    ImGui::BeginChild("entries", {0, std::min(px(280), 0.45F * ImGui::GetIO().DisplaySize.y)}, true);
    if (entries_.empty()) muted_text(remark_);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const Entry& entry = entries_[i];
        const ImGuiSelectableFlags flags = ImGuiSelectableFlags_DontClosePopups |
                                           (entry.is_file ? ImGuiSelectableFlags_AllowDoubleClick : 0);
        if (selectable_text(entry.is_file ? entry.name : entry.name + "/", entry.name == name_, flags))
          clicked = entry;
      }
    }
    ImGui::EndChild();
    if (!clicked) return false;
    if (clicked->is_file) {
      name_ = clicked->name;
    } else {
      enter(folder_ / clicked->name);
    }
    return clicked->is_file && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }

  /// Returns whether the dialog is done.
  bool accept(DialogHost& host) {
    fs::path path = name_.starts_with("~/") ? home_folder() / name_.substr(2) : folder_ / name_;
    std::error_code ignored;
    if (request_.is_for_folder()) return host.defer([then = request_.then, path] { then(path); }), true;
    if (fs::is_directory(path, ignored)) {
      enter(path);
      name_ = request_.start.filename().string();
      wants_focus_ = true;
      return false;
    }
    if (!offers(path.string()) && (request_.saving || !fs::exists(path, ignored))) path += request_.extension;
    Command command = [then = request_.then, path] { then(path); };
    if (request_.saving && fs::exists(path, ignored)) {
      command = [&host, command, path] {
        host.open(make_question("Replace the file?", fmt::format("“{}” already exists.", path.string()),
                                {{"Replace", command}}));
      };
    }
    host.defer(std::move(command));
    return true;
  }

  FileRequest request_;
  fs::path folder_;
  std::string name_;
  std::vector<Entry> entries_;
  std::string remark_;
  bool wants_focus_ = true;
};

}  // namespace

std::unique_ptr<Dialog> make_file_dialog(FileRequest request) {
  return std::make_unique<FileDialog>(std::move(request));
}

}  // namespace efield
