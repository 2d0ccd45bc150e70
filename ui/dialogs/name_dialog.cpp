#include <algorithm>

#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

class NameDialog final : public Dialog {
 public:
  explicit NameDialog(FileRequest request)
      : request_(std::move(request)), name_(request_.start.filename().string()) {}

  [[nodiscard]] const char* title() const override { return request_.title; }

  bool draw(DialogHost& host) override {
    const auto confirm = [&] {
      host.defer([then = request_.then, path = chosen_path()] {
        std::filesystem::create_directories(path.parent_path());
        then(path);
      });
    };
    row_label("Name", "The browser puts the file among its downloads.");
    const bool entered = named_control(
        "Name", ImGui::InputText("##name", &name_,
                                 ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue));
    if (entered) confirm();
    return !entered && confirm_or_cancel("Download", confirm);
  }

 private:
  /// In a folder of its own, so that it replaces no open scene of the same name.
  [[nodiscard]] std::filesystem::path chosen_path() const {
    std::string name = name_.empty() ? request_.start.filename().string() : name_;
    std::ranges::replace(name, '/', '-');
    if (extension_of(name) != request_.extension) name += request_.extension;
    return home_folder() / timestamp() / name;
  }

  FileRequest request_;
  std::string name_;
};

}  // namespace

std::unique_ptr<Dialog> make_name_dialog(FileRequest request) {
  return std::make_unique<NameDialog>(std::move(request));
}

}  // namespace efield
