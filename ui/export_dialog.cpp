#include <array>

#include "ui/file_commands.hpp"
#include "ui/panels.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

struct Format {
  const char* extension;
  const char* name;
  bool film;
};
constexpr std::array<Format, 5> kFormats{{{".png", "PNG picture", false},
                                          {".pdf", "PDF, with vector lines and text", false},
                                          {".svg", "SVG, with vector lines and text", false},
                                          {".mp4", "MP4 film", true},
                                          {".gif", "GIF animation", true}}};

struct Choices {
  std::size_t format = 0;
  int width = 1920, height = 1080;
  ThemeKind theme = ThemeKind::dark;
  Film film;
};

void start_export(Workbench& bench, const Choices& choices, const std::filesystem::path& path) {
  FigureSpec spec = picture_spec(bench, choices.width, choices.height);
  spec.display.theme = choices.theme;
  bench.exports.start(bench.lab.simulation().engine(), [=](const Engine& engine, PictureRenderer& renderer) {
    return kFormats[choices.format].film ? export_video(spec, choices.film, engine, renderer, path)
                                         : export_picture(spec, renderer, path);
  });
}

class ExportDialog final : public Dialog {
 public:
  explicit ExportDialog(Workbench& bench) {
    constexpr double kSeconds = 8;
    choices_.theme = bench.lab.display().theme;
    choices_.film = {kSeconds * bench.lab.playback_speed(), kSeconds};
  }

  [[nodiscard]] const char* title() const override { return "Export"; }

  bool draw(Workbench& bench) override {
    for (std::size_t i = 0; i < kFormats.size(); ++i) {
      if (ImGui::RadioButton(kFormats[i].name, choices_.format == i)) choices_.format = i;
    }
    ImGui::Separator();
    integer_row("Width (px)", choices_.width, 1, kMaxPictureSide,
                "In pixels, up to 16,384. It need not match the window.");
    integer_row("Height (px)", choices_.height, 1, kMaxPictureSide,
                "In pixels, up to 16,384. The view keeps its height.");
    if (const auto theme = theme_row(choices_.theme)) choices_.theme = *theme;
    if (kFormats[choices_.format].film) draw_film(bench);
    return confirm_or_cancel("Export…", [&] {
      bench.defer([choices = choices_](Workbench& later) {
        const char* extension = kFormats[choices.format].extension;
        later.dialogs.open(make_file_dialog({"Export", suggested_path(later, extension), extension, true,
                                             [choices](Workbench& last, const std::filesystem::path& path) {
                                               start_export(last, choices, path);
                                             }}));
      });
    });
  }

 private:
  void draw_film(Workbench& bench) {
    Film& film = choices_.film;
    constexpr Measure kSpan{Dimension::time, Sign::positive};
    if (const auto time = bench.form.quantity("Time", film.time, kSpan,
                                              "How much simulated time the film covers, from now on.")) {
      film = {*time, film_duration(*time, bench.lab.playback_speed()), film.fps};
    }
    film.duration = bench.form.quantity("Film length", film.duration, kSpan, "How long the film lasts.")
                        .value_or(film.duration);
    integer_row("Frames/s", film.fps, 1, kMostFramesPerSecond, "Frames in each second of film.");
  }

  Choices choices_;
};

}  // namespace

std::unique_ptr<Dialog> make_export_dialog(Workbench& bench) { return std::make_unique<ExportDialog>(bench); }

}  // namespace efield
