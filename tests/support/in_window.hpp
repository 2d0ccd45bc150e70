#pragma once

#include "tests/support/backends.hpp"
#include "tests/support/test_window.hpp"

namespace efield::test {

/// A test that uses the application as a person does, in this process, on each back end.
class InWindow : public OnEachBackend {
 protected:
  /// Writes the text to scene.json and opens that.
  void open(const std::string& scene_text) {
    sandbox.write("scene.json", scene_text);
    window.launch(engine, "scene.json");
  }

  /// Presses Ctrl+S and reads the file. Throws if that wrote nothing.
  Scene saved(const std::string& file = "scene.json") {
    window.app().notices.clear();
    window.keys({"Ctrl+S"});
    if (window.notices() != std::vector{"Saved " + (sandbox / file).string()})
      throw std::runtime_error("Ctrl+S saved nothing");
    return open_scene((sandbox / file).string()).scene;
  }

  /// Clicks a control in one of the panel's tabs.
  void pick(std::string_view tab, std::string_view control) {
    window.click(tab);
    window.click(control);
  }

  /// Types over the value in a field.
  void enter(std::string_view field, const std::string& text) {
    window.click(field);
    window.keys({"Ctrl+A"});
    window.type(text);
    window.keys({"Enter"});
  }

  void answer_file_dialog(const std::string& name) {
    window.type(name);
    window.keys({"Enter"});
  }

  /// Exports the picture through the dialog, and returns the words in it.
  std::vector<std::string> exported_texts() {
    std::filesystem::remove(sandbox / "out.svg");
    window.keys({"Ctrl+E"});
    window.click("SVG, with vector lines and text");
    window.click("Export…");
    answer_file_dialog("out");
    const std::string svg = sandbox.read("out.svg");
    std::vector<std::string> texts;
    for (std::size_t end = svg.find("</text>"); end != std::string::npos;
         end = svg.find("</text>", end + 1)) {
      const std::size_t start = svg.rfind('>', end) + 1;
      texts.push_back(svg.substr(start, end - start));
    }
    return texts;
  }

  Sandbox sandbox;
  TestWindow window{sandbox};
};

}  // namespace efield::test
