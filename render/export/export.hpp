// Writing pictures and videos. The window and the commands share these jobs.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "physics/dynamics/integrator.hpp"
#include "platform/files.hpp"
#include "render/picture_renderer.hpp"

namespace efield {

/// Work done in short steps, so that its owner can show progress. Destroying it early cancels it and leaves
/// any file of that name as it was.
class ExportJob {
 public:
  virtual ~ExportJob() = default;

  /// Does the next step. Returns the path written once the job is finished, and nullopt until then.
  virtual std::optional<std::filesystem::path> step() = 0;
  /// From 0 to 1.
  [[nodiscard]] virtual double progress() const = 0;
  /// Does the rest on another back end, beginning with any step that threw a BackendError.
  virtual void continue_on(const Engine& engine) = 0;
};

/// How many rows to compute next, after the first `done`: enough to be efficient, and few enough for a step
/// to stay short.
int rows_per_step(const Sources& sources, const PixelGrid& grid, int done, const FieldEvaluator& evaluator);

int rows_per_step(const DisplayList& list, int done, const FieldEvaluator& evaluator);

/// PNG, SVG or PDF, by the path's extension. Throws InputError for any other.
std::unique_ptr<ExportJob> export_picture(FigureSpec spec, PictureRenderer& renderer,
                                          const std::filesystem::path& path,
                                          AtomicFile::IfExists if_exists = AtomicFile::IfExists::replace);

/// The raw field of the slice as a NumPy array of shape (height, width, 3). Needs no GL context.
std::unique_ptr<ExportJob> export_npy(const Snapshot& snapshot, const Viewport& viewport,
                                      const Engine& engine, const std::filesystem::path& path);

inline constexpr int kMostFramesPerSecond = 120;

/// A GIF's delays are whole hundredths of a second, and browsers play one of under two as ten.
constexpr int most_frames_per_second(std::string_view extension) {
  return extension == ".gif" ? 50 : kMostFramesPerSecond;
}

struct Video {
  double time = 1;      ///< Simulated seconds.
  double duration = 1;  ///< Seconds of video.
  int fps = 30;
  double turn = 0;  ///< How many degrees the camera circles through, in a view that is not flat.
};

/// How long a video of `time` lasts at a playback speed, kept between a second and a minute.
double video_duration(double time, double playback_speed);

/// MP4 or GIF, by the path's extension, through ffmpeg.
std::unique_ptr<ExportJob> export_video(FigureSpec spec, const Video& video, const Engine& engine,
                                        PictureRenderer& renderer, const std::filesystem::path& path);

}  // namespace efield
