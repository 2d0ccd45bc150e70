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
        run_(std::make_shared<Run>(spec_.snapshot, engine)),
        encoder_(make_video_encoder(spec_.viewport.width, spec_.viewport.height, video.fps, path)),
        wants_energy_(std::ranges::count(spec_.instruments, InstrumentKind::energy_plot, &Instrument::kind) >
                      0) {
    spec_.recording = &recording_;
    spec_.show_clock = spec_.snapshot->has_movers || turn_ == 0;
  }

  ~VideoExport() override { stop_.request_stop(); }
  VideoExport(const VideoExport&) = delete;
  VideoExport& operator=(const VideoExport&) = delete;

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
    std::exchange(stop_, {}).request_stop();
    pending_ = {};
    spec_.snapshot = on_host(spec_.snapshot);
    run_ = std::make_shared<Run>(spec_.snapshot, engine);
    list_.reset();
    painter_.set_engine(engine);
  }

 private:
  /// Advances the simulation towards the next frame's time, and returns whether it has got there. One step of
  /// a large scene can take minutes, so the work runs on the worker thread.
  bool advance() {
    if (!pending_.valid()) {
      const Run::Request request{start_ + time_ * written_ / (frames_ - 1),
                                 slice_seconds(),
                                 {},
                                 {},
                                 wants_energy_,
                                 recording_.empty()};
      pending_ = worker_.submit_in_steps([run = run_, request, stop = stop_.get_token()] {
        Run::Outcome outcome = run->advance(request, stop);
        return outcome.on_time ? std::optional(std::move(outcome)) : std::nullopt;
      });
    }
    if (!worker_.wait_for(pending_, 0.02)) return false;
    Run::Outcome outcome = pending_.get();
    if (recording_.empty()) recording_.add(spec_.snapshot, outcome.start_energies);
    // The frame interval may be below the clock's precision.
    if (outcome.snapshot.time == spec_.snapshot->time) return true;
    spec_.snapshot = std::make_shared<const Snapshot>(std::move(outcome.snapshot));
    recording_.add(spec_.snapshot, outcome.energies);
    return true;
  }

  FigureSpec spec_;
  ExportPainter painter_;
  bool has_advanced_ = true;  ///< Whether `spec_` is that of the next frame.
  std::optional<DisplayList> list_;
  double start_, time_, turn_;
  int frames_;
  int written_ = 0;
  std::shared_ptr<Run> run_;
  Recording recording_;
  std::unique_ptr<VideoEncoder> encoder_;
  bool wants_energy_;
  std::stop_source stop_;
  std::future<Run::Outcome> pending_;
  Worker worker_;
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
