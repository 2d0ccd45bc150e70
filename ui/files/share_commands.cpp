#include "ui/files/share_commands.hpp"

#include <fmt/core.h>

#include "platform/errors.hpp"
#include "scene/examples.hpp"
#include "ui/application.hpp"
#include "ui/files/file_commands.hpp"

namespace efield {
namespace {

std::string text_to_share(const Scene& scene) {
  constexpr std::size_t kMostCharges = 100'000;
  if (scene.world.charges.size() > kMostCharges)
    throw InputError(
        fmt::format("A link or a page takes scenes of up to {} charges. Save this one as a file.",
                    format_count(kMostCharges)));
  return scene_text(scene);
}

}  // namespace

std::string scene_text(const Scene& scene) {
  std::string text;
  write_scene(scene, [&](std::string_view part) { text += part; });
  return text;
}

void copy_link(Application& app) { app.window.copy_link(text_to_share(app.editor.document().scene())); }

void save_as_page(Application& app) {
  std::vector<NamedText> scenes;
  const auto add = [&](const Document& document) {
    scenes.push_back(
        {suggested_path(document, ".json").filename().string(), text_to_share(document.scene())});
  };
  for (std::size_t i = 0; i < app.playlist.slides.size(); ++i) {
    const auto& [source, document, is_aside] = app.playlist.slides[i];
    if (is_aside) continue;
    const bool built_in = example_text(source) && !app.playlist.is_lecture;
    if (i == app.playlist.shown) {
      add(app.editor.document());
    } else if (document && (document->edited() || !built_in)) {
      add(*document);
    } else if (!document && !built_in) {
      add(Document::from(open_scene(source)));
    }
  }
  choose_file(app, {"Save as page", suggested_path(app.editor.document(), ".html"), ".html", true,
                    [&app, scenes](const std::filesystem::path& path) {
                      app.window.save_page(path, scenes), app.playlist.rearranged = false;
                    }});
}

}  // namespace efield
