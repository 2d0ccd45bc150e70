#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stop_token>

#include "physics/playback/run.hpp"
#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "platform/worker.hpp"
#include "render/export/export.hpp"
#include "render/export/export_painter.hpp"
#include "render/export/recorded_run.hpp"
#include "render/export/video_encoder.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr double kMostFrames = 100'000;
constexpr double kMostSteps = 1e11;

/// The fixed time step, or the mean adaptive step in the second half of a short trial run. Infinite if the
/// trial reaches `time`.
double typical_step(const SolvedWorld& start, double time) {
  const World& world = start.world;
  if (const double fixed = plan_steps(world).fixed_step; fixed > 0) return fixed;
  constexpr double kTrialPairs = 2e7, kMostTrialSteps = 1e5;
  const double steps =
      std::min(kMostTrialSteps, kTrialPairs / std::pow(static_cast<double>(world.charges.size()), 2));
  Integrator trial(world, {make_backend(BackendKind::cpu)}, start.problem);
  if (trial.advance_batch(time, steps)) return HUGE_VAL;
  const double halfway = trial.time();
  if (trial.advance_batch(time, steps)) return HUGE_VAL;
  return (trial.time() - halfway) / std::max(steps, 1.0);
}

void refuse_endless_video(const Snapshot& start, double time) {
  if (!start.has_movers) return;
  if (const double steps = time / typical_step(start, time); steps > kMostSteps) {
    throw InputError(fmt::format(
        "a video of this time would take about {:.0e} steps, and the limit is {:.0e}", steps, kMostSteps));
  }
}

/// A video runs through gates, but not through a barrier or a target.
std::vector<Gate> game_gates(const Instruments& instruments) {
  std::vector<Gate> gates = gates_of(instruments);
  std::erase_if(gates, [](const Gate& gate) { return gate.role == Gate::Role::timing; });
  return gates;
}

class VideoExport final : public ExportJob {
 public:
  VideoExport(FigureSpec spec, const Video& video, const Engine& engine, PictureRenderer& renderer,
              const fs::path& path)
      : spec_(std::move(spec)),
        painter_(renderer),
        start_(spec_.snapshot->time),
        time_(video.time),
        turn_(video.turn),
        frames_(std::max(2, static_cast<int>(std::lround(video.duration * video.fps)))),
        run_(spec_.snapshot, engine, game_gates(spec_.instruments),
             has_kind(spec_.instruments, InstrumentKind::energy_plot)),
        encoder_(make_video_encoder(spec_.viewport.width, spec_.viewport.height, video.fps, path)) {
    spec_.recording = &run_.recording();
    spec_.show_clock = spec_.snapshot->has_movers || turn_ == 0;
  }

  std::optional<fs::path> step() override {
    if (written_ == frames_) return encoder_->finish();
    if (!encoder_->wants_frame()) return std::nullopt;
    has_advanced_ = has_advanced_ || advance();
    if (!has_advanced_) return std::nullopt;
    if (!list_) list_ = painter_.compose(spec_);
    if (!list_) return std::nullopt;
    const std::optional<Image> frame =
        painter_.paint_rows(*list_, spec_.snapshot->world, 0, spec_.viewport.height);
    if (!frame) return std::nullopt;
    encoder_->add(*frame);
    has_advanced_ = false, list_.reset();
    ++written_;
    spec_.viewport.view.camera.turn(turn_ / frames_, 0);  // so that a whole turn plays in a loop
    return std::nullopt;
  }

  [[nodiscard]] double progress() const override { return 1.0 * written_ / frames_; }

  void continue_on(const Engine& engine) override {
    run_.continue_on(engine);
    spec_.show(run_.snapshot());
    list_.reset();
    painter_.set_engine(engine);
  }

 private:
  /// Returns whether the run has reached the next frame's time.
  bool advance() {
    if (!run_.advance_to(start_ + time_ * written_ / (frames_ - 1))) return false;
    spec_.show(run_.snapshot());
    return true;
  }

  FigureSpec spec_;
  ExportPainter painter_;
  bool has_advanced_ = true;  ///< Whether `spec_` is that of the next frame.
  std::optional<DisplayList> list_;
  double start_, time_, turn_;
  int frames_;
  int written_ = 0;
  RecordedRun run_;
  std::unique_ptr<VideoEncoder> encoder_;
};

}  // namespace

double video_duration(double time, double playback_speed) {
  return std::clamp(time / playback_speed, 1.0, 60.0);
}

std::unique_ptr<ExportJob> export_video(FigureSpec spec, const Video& video, const Engine& engine,
                                        PictureRenderer& renderer, const fs::path& path) {
  if (extension_of(path) != ".mp4" && extension_of(path) != ".gif")
    throw InputError(fmt::format("{}: a video's name must end in .mp4 or .gif", path.string()));
  if (video.duration * video.fps > kMostFrames)
    throw InputError(fmt::format("a video has at most {} frames", kMostFrames));
  refuse_endless_video(*spec.snapshot, video.time);
  spec.snapshot = on_host(spec.snapshot);
  return std::make_unique<VideoExport>(std::move(spec), video, engine, renderer, path);
}

}  // namespace efield
