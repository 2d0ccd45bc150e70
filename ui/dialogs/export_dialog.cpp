#include "ui/dialogs/export_dialog.hpp"

#include "platform/host.hpp"
#include "scene/defaults.hpp"
#include "ui/widgets/form.hpp"

namespace efield {
namespace {

/// The lines of a large scene would hold the dialog up for seconds.
FigureSpec for_preview(FigureSpec spec) {
  if (!is_large_scene(spec.snapshot->world)) return spec;
  for (const Layer layer : {Layer::lines, Layer::contours, Layer::forces})
    spec.display.layers.set(layer, false);
  spec.instruments = {};
  return spec;
}

class ExportDialog final : public Dialog {
 public:
  ExportDialog(Form& form, ExportSubject subject, const ExportRequest& start, CropPreview::Paint paint,
               std::function<void(const ExportRequest&)> then)
      : form_(form),
        subject_(std::move(subject)),
        request_(start),
        circles_(start.crop.of_view.camera.circling),
        preview_(for_preview(subject_.spec), std::move(paint)),
        then_(std::move(then)) {
    constexpr double kSeconds = 8;
    request_.video = {kSeconds * subject_.playback_speed, kSeconds};
    if (!offers(*request_.choices.format))
      request_.choices.format = export_format(request_.choices.format->is_vector() ? "pdf" : "png");
  }

  [[nodiscard]] const char* title() const override { return "Export"; }
  [[nodiscard]] double width() const override { return 920; }

  bool draw(DialogHost& host) override {
    const bool is_wide = ImGui::GetContentRegionAvail().x > px(640);
    if (!ImGui::BeginTable("columns", is_wide ? 2 : 1, ImGuiTableFlags_SizingStretchSame)) return true;
    if (is_wide) ImGui::TableSetupColumn("choices", ImGuiTableColumnFlags_WidthFixed, px(290));
    ImGui::TableNextColumn();
    draw_choices();
    ImGui::TableNextColumn();
    draw_preview(host);
    ImGui::EndTable();
    return confirm_or_cancel("Export…",
                             [&] { host.defer([then = then_, request = request_] { then(request); }); });
  }

 private:
  using Kind = ExportFormat::Kind;

  [[nodiscard]] bool offers(const ExportFormat& format) const {
    if (format.kind == Kind::steps) return subject_.has_steps;
    if (format.kind == Kind::lecture) return subject_.has_lecture;
    if (format.kind == Kind::mesh) return request_.crop.of_view.camera.mode == ViewMode::space;
    return !in_browser() || format.key != "gif";  // a browser has no encoder for it
  }

  void draw_choices() {
    ExportChoices& choices = request_.choices;
    for (const ExportFormat& format : kExportFormats) {
      if (offers(format) && radio_button(format.name, choices.format == &format)) choices.format = &format;
    }
    if (in_browser() && choices.format->extension == std::string_view(".pdf"))
      muted_text("The browser's print dialog will open. Choose “Save as PDF” in it.");
    ImGui::Separator();
    if (choices.format->kind == Kind::mesh)
      return muted_text("The equipotential surfaces as they are shown, whole, in metres.");
    integer_row("Width (px)", choices.width, 1, kMaxPictureSide,
                "In pixels, up to 16,384. It need not match the window.");
    integer_row("Height (px)", choices.height, 1, kMaxPictureSide,
                "In pixels, up to 16,384. The frame keeps its height in the scene.");
    if (const auto theme = theme_row(choices.theme(subject_.spec.display.theme)))
      choices.format->is_vector() ? choices.vector_theme = *theme : choices.raster_theme.emplace(*theme);
    if (choices.format->kind == Kind::video) draw_video();
  }

  void draw_video() {
    Video& video = request_.video;
    constexpr Measure kSpan{Dimension::time, Sign::positive};
    if (const auto time = form_.quantity("Time", video.time, kSpan,
                                         "How much simulated time the video covers, from now on."))
      video = {*time, video_duration(*time, subject_.playback_speed)};
    video.duration = form_.quantity("Video length", video.duration, kSpan, "How long the video lasts.")
                         .value_or(video.duration);
    integer_row("Frames/s", request_.choices.fps, 1,
                most_frames_per_second(request_.choices.format->extension),
                "Frames in each second of video: up to 120, or 50 in a GIF.");
    video.fps = request_.choices.fps;
    if (request_.crop.of_view.is_flat()) return;
    checkbox("Circle once round the scene", &circles_);
    video.turn = circles_ ? 360 : 0;
  }

  void draw_preview(DialogHost& host) {
    ExportChoices& choices = request_.choices;
    const bool is_fixed = choices.format->has_slides() || choices.format->kind == Kind::mesh;
    Crop whole{request_.crop.of_view};
    // A table knows its columns' widths only from its second frame on.
    const double width = std::floor(ImGui::GetContentRegionAvail().x);
    if (width < px(60)) return;
    preview_.draw(host, {width, std::floor(0.6 * width)}, choices.theme(subject_.spec.display.theme),
                  is_fixed, is_fixed ? whole : request_.crop, choices.width, choices.height);
    if (is_fixed) return muted_text(choices.format->has_slides() ? "Each page has its own step's view." : "");
    if (button("Whole picture")) request_.crop = whole, choices.height = std::max(1, choices.width * 9 / 16);
    ImGui::SameLine();
    if (button("Centre on the scene")) {
      const View& view = whole.of_view;
      request_.crop.centre =
          view.axes().to_local(bounds_of(subject_.spec.snapshot->world).centre() - view.centre) / view.height;
    }
    muted_text("Drag the frame, or its corners.");
  }

  Form& form_;
  ExportSubject subject_;
  ExportRequest request_;
  bool circles_;
  CropPreview preview_;
  std::function<void(const ExportRequest&)> then_;
};

}  // namespace

std::unique_ptr<Dialog> make_export_dialog(Form& form, ExportSubject subject, const ExportRequest& start,
                                           CropPreview::Paint paint,
                                           std::function<void(const ExportRequest&)> then) {
  return std::make_unique<ExportDialog>(form, std::move(subject), start, std::move(paint), std::move(then));
}

}  // namespace efield
