#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ui/command_queue.hpp"

namespace efield {

class DialogHost;
class Editor;
class Exports;
class Form;

/// The contents of a modal box.
class Dialog {
 public:
  virtual ~Dialog() = default;
  [[nodiscard]] virtual const char* title() const = 0;
  /// In units of the UI scale.
  [[nodiscard]] virtual double width() const { return 420; }
  /// Returns false when it is done.
  virtual bool draw(DialogHost& host) = 0;
};

/// Shows one dialog at a time.
class DialogHost {
 public:
  explicit DialogHost(CommandQueue& commands) : commands_(commands) {}

  /// How a dialog acts on its answer.
  void defer(Command command) { commands_.defer(std::move(command)); }
  /// Not from within a dialog's draw(): defer it.
  void open(std::unique_ptr<Dialog> dialog);
  void close() { closed_.push_back(std::move(dialog_)); }
  [[nodiscard]] bool is_open() const { return dialog_ != nullptr; }
  /// ImGui takes a few frames to place a new dialog and focus its field, and would drop input until then.
  [[nodiscard]] bool is_appearing() const { return is_open() && frames_drawn_ < 3; }
  void draw();

 private:
  CommandQueue& commands_;
  std::unique_ptr<Dialog> dialog_;
  /// Kept until the next frame, because this frame may still paint their textures.
  std::vector<std::unique_ptr<Dialog>> closed_;
  int opened_ = 0;
  std::size_t frames_drawn_ = 0;
};

/// Draws a confirming button and Cancel. Returns false if either was pressed, having called `confirm` for the
/// first.
bool confirm_or_cancel(const char* label, const std::function<void()>& confirm);

struct Answer {
  std::string label;
  Command command;
};
/// Has a button for each answer, and Cancel.
std::unique_ptr<Dialog> make_question(const char* title, std::string text, std::vector<Answer> answers);

struct FileRequest {
  const char* title;
  std::filesystem::path start;  ///< A folder, and after it the name to suggest.
  std::string extension;
  bool saving = false;
  std::function<void(const std::filesystem::path&)> then;
};
/// When saving, it asks before it offers a file that exists.
std::unique_ptr<Dialog> make_file_dialog(FileRequest request);

std::unique_ptr<Dialog> make_generator_dialog(Editor& editor, Form& form);
/// Paints its thumbnails with the renderer of `exports`, and calls `then` with the name of the chosen scene.
std::unique_ptr<Dialog> make_gallery(Editor& editor, Exports& exports,
                                     std::function<void(const std::string&)> then);
std::unique_ptr<Dialog> make_help_sheet();

}  // namespace efield
