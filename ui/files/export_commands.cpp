#include "ui/files/export_commands.hpp"

#include <fmt/core.h>

#include <fmt/ranges.h>
#include "figure/instruments/plot_data.hpp"
#include "platform/desktop.hpp"
#include "render/export/mesh_writers.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/files/file_commands.hpp"

namespace efield {

namespace fs = std::filesystem;

namespace {

/// The picture as it is now, without the window's controls, at another size.
FigureSpec picture_spec(Application& app, int width, int height) {
  FigureSpec spec = app.scene_view.spec();
  spec.viewport = {app.editor.view(), width, height};
  spec.style = Style::for_picture(width, height);
  spec.show_clock = true;
  return spec;
}

void export_surfaces(Application& app, const fs::path& path) {
  const GeometryPtr geometry = app.scene_view.geometry();
  if (!geometry || !geometry->space.surfaces || geometry->space.surfaces->empty())
    throw InputError("There are no surfaces to export. Turn on Equipotentials, in the 3D view.");
  save_surfaces(*geometry->space.surfaces, path);
  app.notices.inform(app.window.hand_over(path));
  if (const auto remarks = remarks_on(*geometry->space.surfaces); !remarks.empty())
    app.notices.inform(fmt::format("Note that {}.", fmt::join(remarks, "; ")));
}

void start_export(Application& app, const ExportChoices& choices, const fs::path& path) {
  if (choices.format->is_mesh) return export_surfaces(app, path);
  FigureSpec spec = picture_spec(app, choices.width, choices.height);
  spec.display.theme = choices.theme;
  app.exports.start(app.editor.simulation().engine(), [=](const Engine& engine, PictureRenderer& renderer) {
    return choices.format->is_video ? export_video(spec, choices.video, engine, renderer, path)
                                    : export_picture(spec, renderer, path);
  });
}

}  // namespace

void choose_and_export(Application& app) {
  const auto ask_for_file = [&app](const ExportChoices& choices) {
    const char* extension = choices.format->extension;
    choose_file(app, {"Export", suggested_path(app.editor.document(), extension), extension, true,
                      [&app, choices](const fs::path& path) { start_export(app, choices, path); }});
  };
  app.dialogs.open(make_export_dialog(app.form, app.editor.view().camera, app.editor.display().theme,
                                      app.editor.playback().speed(), ask_for_file));
}

void take_screenshot(Application& app) {
  const Viewport viewport = app.scene_view.spec().viewport;
  FigureSpec spec = picture_spec(app, viewport.width, viewport.height);
  spec.style = {app.scene_view.spec().style.scale};
  const fs::path folder =
      fs::absolute(app.screenshot_folder.empty() ? pictures_folder() : app.screenshot_folder);
  std::error_code reported_on_writing;
  fs::create_directories(folder, reported_on_writing);
  app.exports.start(
      app.editor.simulation().engine(), [=](const Engine& /*engine*/, PictureRenderer& renderer) {
        return export_picture(spec, renderer, folder / fmt::format("efield-{}.png", timestamp()),
                              AtomicFile::IfExists::number);
      });
}

void export_plot(Application& app, std::size_t instrument) {
  const Instrument& plot = app.editor.instruments()[instrument];
  const SnapshotPtr snapshot = app.editor.snapshot();
  const bool energy = plot.kind == InstrumentKind::energy_plot;
  const std::vector<EnergySample>& recorded = app.editor.simulation().recording().energies();
  const auto [from, to] = plot.ends(app.editor.view().slice_centre().z);
  PlotData data = energy ? energy_data(recorded.empty() ? present_energy(*snapshot) : recorded,
                                       snapshot->particle_units(), plot.electronvolts)
                         : profile_data(profile_along(*snapshot, from, to));
  choose_file(app,
              {"Export the plot", suggested_path(app.editor.document(), energy ? "-energy.csv" : "-line.csv"),
               ".csv", true, [&app, data = std::move(data)](const fs::path& path) {
                 save_csv(data, path);
                 app.notices.inform(app.window.hand_over(path));
               }});
}

}  // namespace efield
