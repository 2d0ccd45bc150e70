#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stop_token>
#include <thread>

#include "physics/dynamics/run.hpp"
#include "platform/errors.hpp"
#include "platform/process.hpp"
#include "platform/worker.hpp"
#include "render/export/export.hpp"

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

std::unique_ptr<Process> start_ffmpeg(const Viewport& viewport, int fps, bool gif, const fs::path& output) {
  std::vector<std::string> arguments{
      "ffmpeg",     "-hide_banner",      "-loglevel",
      "error",      "-xerror",           "-y",
      "-f",         "rawvideo",          "-pixel_format",
      "rgb24",      "-video_size",       fmt::format("{}x{}", viewport.width, viewport.height),
      "-framerate", std::to_string(fps), "-i",
      "pipe:0"};
  if (gif) {
    // A palette for each frame; one for the whole video would make ffmpeg hold every frame in memory.
    arguments.insert(
        arguments.end(),
        {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer", "-f",
         "gif"});
  } else {
    // Players want 4:2:0, which needs even sides, and assume BT.709 colours.
    arguments.insert(arguments.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                                       "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-c:v", "libx264",
                                       "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
  }
  // The "file:" prefix stops ffmpeg from reading the path as an option or a protocol.
  arguments.push_back("file:" + output.string());
  try {
    return std::make_unique<Process>(std::move(arguments));
  } catch (const ProgramNotFound&) {
    throw std::runtime_error(fmt::format("videos need the program ffmpeg; {}", how_to_install_ffmpeg()));
  }
}

std::string explain_failure(const std::string& ffmpeg_output) {
  // Without libx264, ffmpeg may stop at its option before it looks for the encoder.
  for (const char* symptom : {"Unknown encoder 'libx264'", "Unrecognized option 'crf'"}) {
    if (ffmpeg_output.find(symptom) != std::string::npos)
      return "this ffmpeg lacks libx264, the H.264 encoder for MP4; install one that has it, or write a GIF";
  }
  return "ffmpeg failed: " + ffmpeg_output.substr(0, ffmpeg_output.find('\n'));
}

class VideoExport final : public ExportJob {
 public:
  VideoExport(FigureSpec spec, const Video& video, const Engine& engine, PictureRenderer& renderer,
              const fs::path& path)
      : spec_(std::move(spec)),
        renderer_(renderer),
        start_(spec_.snapshot->time),
        time_(video.time),
        frames_(std::max(2, static_cast<int>(std::lround(video.duration * video.fps)))),
        run_(std::make_shared<Run>(spec_.snapshot, engine)),
        path_(path),
        file_(path),
        ffmpeg_(
            start_ffmpeg(spec_.viewport, video.fps, extension_of(path) == ".gif", file_.temporary_path())),
        wants_energy_(std::ranges::count(spec_.instruments, InstrumentKind::energy_plot, &Instrument::kind) >
                      0) {
    spec_.recording = &recording_;
    spec_.show_clock = true;
  }

  ~VideoExport() override { stop_.request_stop(); }
  VideoExport(const VideoExport&) = delete;
  VideoExport& operator=(const VideoExport&) = delete;

  std::optional<fs::path> step() override {
    if (written_ == frames_) return finish();
    if (written_ > 0 && !advance()) return std::nullopt;
    const Image frame = renderer_.paint(spec_);
    if (!ffmpeg_->write({reinterpret_cast<const char*>(frame.bytes.data()), frame.bytes.size()}))
      fail(ffmpeg_->finish());
    ++written_;
    return std::nullopt;
  }

  [[nodiscard]] double progress() const override { return 1.0 * written_ / frames_; }

  void continue_on(const Engine& engine) override {
    std::exchange(stop_, {}).request_stop();
    pending_ = {};
    spec_.snapshot = on_host(spec_.snapshot);
    run_ = std::make_shared<Run>(spec_.snapshot, engine);
    renderer_.set_engine(engine);
  }

 private:
  /// Advances the simulation towards the next frame's time, and returns whether it has got there. One step of
  /// a large scene can take minutes, so the work runs on the worker thread.
  bool advance() {
    if (!pending_.valid()) {
      const Run::Request request{
          start_ + time_ * written_ / (frames_ - 1), HUGE_VAL, {}, {}, wants_energy_, recording_.empty()};
      pending_ = worker_.submit(
          [run = run_, request, stop = stop_.get_token()] { return run->advance(request, stop); });
    }
    if (pending_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) return false;
    Run::Outcome outcome = pending_.get();
    if (recording_.empty()) recording_.add(spec_.snapshot, outcome.start_energies);
    if (outcome.snapshot.time == spec_.snapshot->time)
      // Time has not advanced: the frame is being retried, or the frame interval is below the clock's
      // precision.
      return true;
    spec_.snapshot = std::make_shared<const Snapshot>(std::move(outcome.snapshot));
    recording_.add(spec_.snapshot, outcome.energies);
    return true;
  }

  std::optional<fs::path> finish() {
    if (!ffmpeg_->try_finish()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      return std::nullopt;
    }
    // On a full disk, some versions report the error and still exit with zero.
    const Process::Result result = ffmpeg_->finish();
    if (result.status != 0 || result.output.find("Error ") != std::string::npos) fail(result);
    return file_.commit();
  }

  [[noreturn]] void fail(const Process::Result& result) const {
    throw std::runtime_error(fmt::format("{}: {}", path_.string(), explain_failure(result.output)));
  }

  FigureSpec spec_;
  PictureRenderer& renderer_;
  double start_, time_;
  int frames_;
  int written_ = 0;
  std::shared_ptr<Run> run_;
  Recording recording_;
  fs::path path_;
  AtomicFile file_;
  std::unique_ptr<Process> ffmpeg_;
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
