#include "ui/files/export_commands.hpp"

#include <fmt/core.h>

#include <fmt/ranges.h>
#include "figure/instruments/plot_data.hpp"
#include "platform/desktop.hpp"
#include "render/export/mesh_writers.hpp"
#include "render/export/slides.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/lecture/lecture_folder.hpp"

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

/// The scenes are taken as they are now, since the user may edit on while the pages are painted.
Slides slides_for(Application& app, const ExportChoices& choices) {
  const Playlist& playlist = app.playlist;
  const bool is_lecture = choices.format->kind == ExportFormat::Kind::lecture;
  std::vector<Scene> scenes;
  for (const std::size_t index : is_lecture ? playlist.sequence() : std::vector{playlist.shown})
    scenes.push_back(scene_of_slide(playlist, index, app.editor.document()));
  return {.scene_count = scenes.size(),
          .scene = [scenes](std::size_t index) { return scenes[index]; },
          .adjust = [theme = choices.vector_theme](Scene& scene) { scene.display.theme = theme; },
          .size = {choices.width, choices.height},
          .title = is_lecture ? playlist.name() : scenes[0].title};
}

void start_export(Application& app, const ExportRequest& request, const fs::path& path) {
  const ExportChoices& choices = request.choices;
  if (choices.format->kind == ExportFormat::Kind::mesh) return export_surfaces(app, path);
  FigureSpec spec = picture_spec(app, choices.width, choices.height);
  spec.viewport.view = request.crop.view();
  spec.display.theme = choices.theme(spec.display.theme);
  const Slides slides = choices.format->has_slides() ? slides_for(app, choices) : Slides{};
  app.exports.start(app.editor.simulation().engine(), [=](const Engine& engine, PictureRenderer& renderer) {
    if (choices.format->has_slides()) return export_slides(slides, renderer, path);
    return choices.format->kind == ExportFormat::Kind::video
               ? export_video(spec, request.video, engine, renderer, path)
               : export_picture(spec, renderer, path);
  });
}

void open_export_dialog(Application& app, const ExportChoices& choices) {
  const auto ask_for_file = [&app](const ExportRequest& request) {
    app.preferences.export_choices = request.choices, app.export_crop = request.crop;
    app.preferences.save();
    const ExportFormat& format = *request.choices.format;
    fs::path suggested = suggested_path(app.editor.document(), format.extension);
    if (format.kind == ExportFormat::Kind::lecture)
      suggested.replace_filename(app.playlist.name() + format.extension);
    choose_file(app, {"Export", suggested, format.extension, true,
                      [&app, request](const fs::path& path) { start_export(app, request, path); }});
  };
  const auto paint = [&app](const FigureSpec& spec) {
    return app.exports.renderer(app.editor.simulation().engine()).paint(spec);
  };
  app.editor.simulation().set_playing(false);
  const View& view = app.editor.view();
  const ExportSubject subject{picture_spec(app, choices.width, choices.height), app.editor.playback().speed(),
                              !app.editor.lesson().steps.empty(),
                              app.playlist.is_lecture && !app.playlist.sequence().empty()};
  const Crop crop = app.export_crop && app.export_crop->of_view == view ? *app.export_crop : Crop{view};
  app.dialogs.open(make_export_dialog(app.form, subject, {choices, crop}, paint, ask_for_file));
}

}  // namespace

void choose_and_export(Application& app) { open_export_dialog(app, app.preferences.export_choices); }

void choose_and_export_lecture(Application& app) {
  ExportChoices choices = app.preferences.export_choices;
  choices.format = export_format("lecture");
  open_export_dialog(app, choices);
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
                         : profile_data(profile_along(*app.scene_view.spec().field_snapshot(), from, to,
                                                      plot.plot.log_distance));
  choose_file(app,
              {"Export the plot", suggested_path(app.editor.document(), energy ? "-energy.csv" : "-line.csv"),
               ".csv", true, [&app, data = std::move(data)](const fs::path& path) {
                 save_csv(data, path);
                 app.notices.inform(app.window.hand_over(path));
               }});
}

}  // namespace efield
