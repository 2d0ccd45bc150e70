#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ui/command_queue.hpp"
#include "ui/file_request.hpp"

namespace efield {

class ActionWidgets;
class DialogHost;
class Editor;
class Exports;
class Form;
struct Playlist;

/// The contents of a modal box.
class Dialog {
 public:
  virtual ~Dialog() = default;
  [[nodiscard]] virtual const char* title() const = 0;
  /// The dialog's width before UI scaling.
  [[nodiscard]] virtual double width() const { return 420; }
  /// Returns false when the dialog should close.
  virtual bool draw(DialogHost& host) = 0;
};

/// Shows one dialog at a time.
class DialogHost {
 public:
  explicit DialogHost(CommandQueue& commands) : commands_(commands) {}

  /// Queues a command to run after the controls are drawn. Dialogs act on their answers through this.
  void defer(Command command) { commands_.defer(std::move(command)); }
  /// Must not be called from a dialog's draw(). Use defer() there.
  void open(std::unique_ptr<Dialog> dialog);
  void close() { closed_.push_back(std::move(dialog_)); }
  [[nodiscard]] bool is_open() const { return dialog_ != nullptr; }
  /// Empty if none is open.
  [[nodiscard]] std::string title() const { return dialog_ ? dialog_->title() : ""; }
  /// ImGui takes a few frames to place a new dialog and focus its field, and would drop input until then.
  [[nodiscard]] bool is_appearing() const { return is_open() && frames_drawn_ < 3; }
  void draw();

 private:
  CommandQueue& commands_;
  std::unique_ptr<Dialog> dialog_;
  /// Closed dialogs are kept until the next frame, because this frame may still paint their textures.
  std::vector<std::unique_ptr<Dialog>> closed_;
  int opened_ = 0;
  std::size_t frames_drawn_ = 0;
};

/// Draws a confirm button, which calls `confirm`, and Cancel. Returns false if either was pressed.
bool confirm_or_cancel(const char* label, const std::function<void()>& confirm);

struct Answer {
  std::string label;
  Command command;
};
/// A dialog with a button for each answer, and Cancel.
std::unique_ptr<Dialog> make_question(const char* title, std::string text, std::vector<Answer> answers);

/// When saving, the dialog asks before it replaces an existing file.
std::unique_ptr<Dialog> make_file_dialog(FileRequest request);

/// Asks only for a name, where the user has no folders to choose from.
std::unique_ptr<Dialog> make_name_dialog(FileRequest request);

std::unique_ptr<Dialog> make_generator_dialog(Editor& editor, Form& form);
/// Paints its thumbnails with the renderer of `exports`, and calls `then` with the name of the chosen scene.
std::unique_ptr<Dialog> make_gallery(Editor& editor, Exports& exports,
                                     std::function<void(const std::string&)> then);
/// Calls `show` with the index of a slide that is clicked.
std::unique_ptr<Dialog> make_lecture_dialog(Playlist& playlist, const Editor& editor,
                                            const ActionWidgets& actions,
                                            std::function<void(std::size_t)> show);
std::unique_ptr<Dialog> make_help_sheet(bool by_touch);

}  // namespace efield
