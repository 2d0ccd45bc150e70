#include <array>

#include "ui/application.hpp"
#include "ui/file_commands.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

struct Format {
  const char* extension;
  const char* name;
  bool video;
};
constexpr std::array<Format, 5> kFormats{{{".png", "PNG picture", false},
                                          {".pdf", "PDF, with vector lines and text", false},
                                          {".svg", "SVG, with vector lines and text", false},
                                          {".mp4", "MP4 video", true},
                                          {".gif", "GIF animation", true}}};

struct Choices {
  std::size_t format = 0;
  int width = 1920, height = 1080;
  ThemeKind theme = ThemeKind::dark;
  Video video;
};

void start_export(Application& app, const Choices& choices, const std::filesystem::path& path) {
  FigureSpec spec = picture_spec(app, choices.width, choices.height);
  spec.display.theme = choices.theme;
  app.exports.start(app.editor.simulation().engine(), [=](const Engine& engine, PictureRenderer& renderer) {
    return kFormats[choices.format].video ? export_video(spec, choices.video, engine, renderer, path)
                                          : export_picture(spec, renderer, path);
  });
}

class ExportDialog final : public Dialog {
 public:
  explicit ExportDialog(Application& app) {
    constexpr double kSeconds = 8;
    choices_.theme = app.editor.display().theme;
    choices_.video = {kSeconds * app.editor.playback_speed(), kSeconds};
  }

  [[nodiscard]] const char* title() const override { return "Export"; }

  bool draw(Application& app) override {
    for (std::size_t i = 0; i < kFormats.size(); ++i) {
      if (ImGui::RadioButton(kFormats[i].name, choices_.format == i)) choices_.format = i;
    }
    ImGui::Separator();
    integer_row("Width (px)", choices_.width, 1, kMaxPictureSide,
                "In pixels, up to 16,384. It need not match the window.");
    integer_row("Height (px)", choices_.height, 1, kMaxPictureSide,
                "In pixels, up to 16,384. The view keeps its height.");
    if (const auto theme = theme_row(choices_.theme)) choices_.theme = *theme;
    if (kFormats[choices_.format].video) draw_video(app);
    return confirm_or_cancel("Export…", [&] {
      app.defer([choices = choices_](Application& later) {
        const char* extension = kFormats[choices.format].extension;
        later.dialogs.open(make_file_dialog({"Export", suggested_path(later, extension), extension, true,
                                             [choices](Application& last, const std::filesystem::path& path) {
                                               start_export(last, choices, path);
                                             }}));
      });
    });
  }

 private:
  void draw_video(Application& app) {
    Video& video = choices_.video;
    constexpr Measure kSpan{Dimension::time, Sign::positive};
    if (const auto time = app.form.quantity("Time", video.time, kSpan,
                                            "How much simulated time the video covers, from now on.")) {
      video = {*time, video_duration(*time, app.editor.playback_speed()), video.fps};
    }
    video.duration = app.form.quantity("Video length", video.duration, kSpan, "How long the video lasts.")
                         .value_or(video.duration);
    integer_row("Frames/s", video.fps, 1, kMostFramesPerSecond, "Frames in each second of video.");
  }

  Choices choices_;
};

}  // namespace

std::unique_ptr<Dialog> make_export_dialog(Application& app) { return std::make_unique<ExportDialog>(app); }

}  // namespace efield
