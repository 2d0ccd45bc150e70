#include "ui/dialogs/export_dialog.hpp"

#include <algorithm>
#include <array>

#include "platform/host.hpp"
#include "ui/widgets/form.hpp"

namespace efield {
namespace {

constexpr std::array<ExportFormat, 7> kFormats{{{".png", "PNG picture", false},
                                                {".pdf", "PDF, with vector lines and text", false},
                                                {".svg", "SVG, with vector lines and text", false},
                                                {".mp4", "MP4 video", true},
                                                {".gif", "GIF animation", true},
                                                {".obj", "OBJ surfaces, for other programs", false, true},
                                                {".stl", "STL surfaces, for 3D printers", false, true}}};

class ExportDialog final : public Dialog {
 public:
  ExportDialog(Form& form, const Camera& camera, ThemeKind theme, double playback_speed,
               std::function<void(const ExportChoices&)> then)
      : form_(form),
        mode_(camera.mode),
        circles_(camera.circling),
        playback_speed_(playback_speed),
        then_(std::move(then)) {
    constexpr double kSeconds = 8;
    choices_.format = kFormats.data();
    choices_.theme = theme;
    choices_.video = {kSeconds * playback_speed_, kSeconds};
  }

  [[nodiscard]] const char* title() const override { return "Export"; }

  bool draw(DialogHost& host) override {
    for (const ExportFormat& format : kFormats) {
      if (in_browser() && format.extension == std::string_view(".gif")) continue;  // it has no encoder for it
      if (format.is_mesh && mode_ != ViewMode::space) continue;
      if (radio_button(format.name, choices_.format == &format)) choices_.format = &format;
    }
    if (in_browser() && choices_.format->extension == std::string_view(".pdf"))
      muted_text("The browser's print dialog will open. Choose “Save as PDF” in it.");
    ImGui::Separator();
    choices_.format->is_mesh ? muted_text("The equipotential surfaces as they are shown, whole, in metres.")
                             : draw_picture();
    return confirm_or_cancel("Export…",
                             [&] { host.defer([then = then_, choices = choices_] { then(choices); }); });
  }

 private:
  void draw_picture() {
    integer_row("Width (px)", choices_.width, 1, kMaxPictureSide,
                "In pixels, up to 16,384. It need not match the window.");
    integer_row("Height (px)", choices_.height, 1, kMaxPictureSide,
                "In pixels, up to 16,384. The view keeps its height.");
    if (const auto theme = theme_row(choices_.theme)) choices_.theme = *theme;
    if (choices_.format->is_video) draw_video();
  }

  void draw_video() {
    Video& video = choices_.video;
    constexpr Measure kSpan{Dimension::time, Sign::positive};
    if (const auto time = form_.quantity("Time", video.time, kSpan,
                                         "How much simulated time the video covers, from now on.")) {
      video = {*time, video_duration(*time, playback_speed_), video.fps};
    }
    video.duration = form_.quantity("Video length", video.duration, kSpan, "How long the video lasts.")
                         .value_or(video.duration);
    const int most = most_frames_per_second(choices_.format->extension);
    video.fps = std::min(video.fps, most);
    integer_row("Frames/s", video.fps, 1, most, "Frames in each second of video: up to 120, or 50 in a GIF.");
    if (mode_ == ViewMode::flat) return;
    checkbox("Circle once round the scene", &circles_);
    video.turn = circles_ ? 360 : 0;
  }

  Form& form_;
  ViewMode mode_;
  bool circles_;
  double playback_speed_;
  std::function<void(const ExportChoices&)> then_;
  ExportChoices choices_;
};

}  // namespace

std::unique_ptr<Dialog> make_export_dialog(Form& form, const Camera& camera, ThemeKind theme,
                                           double playback_speed,
                                           std::function<void(const ExportChoices&)> then) {
  return std::make_unique<ExportDialog>(form, camera, theme, playback_speed, std::move(then));
}

}  // namespace efield
