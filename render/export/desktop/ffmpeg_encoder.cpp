#include <fmt/core.h>

#include <thread>

#include "platform/files.hpp"
#include "platform/process.hpp"
#include "render/export/video_encoder.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

std::unique_ptr<Process> start_ffmpeg(int width, int height, int fps, bool gif, const fs::path& output) {
  std::vector<std::string> arguments{"ffmpeg",     "-hide_banner",      "-loglevel",
                                     "error",      "-xerror",           "-y",
                                     "-f",         "rawvideo",          "-pixel_format",
                                     "rgb24",      "-video_size",       fmt::format("{}x{}", width, height),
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

class FfmpegEncoder final : public VideoEncoder {
 public:
  FfmpegEncoder(int width, int height, int fps, const fs::path& path)
      : path_(path),
        file_(path),
        ffmpeg_(start_ffmpeg(width, height, fps, extension_of(path) == ".gif", file_.temporary_path())) {}

  void add(const Image& frame) override {
    if (!ffmpeg_->write({reinterpret_cast<const char*>(frame.bytes.data()), frame.bytes.size()}))
      fail(ffmpeg_->finish());
  }

  std::optional<fs::path> finish() override {
    if (!ffmpeg_->try_finish()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      return std::nullopt;
    }
    // On a full disk, some versions report the error and still exit with zero.
    const Process::Result result = ffmpeg_->finish();
    if (result.status != 0 || result.output.find("Error ") != std::string::npos) fail(result);
    return file_.commit();
  }

 private:
  [[noreturn]] void fail(const Process::Result& result) const {
    throw std::runtime_error(fmt::format("{}: {}", path_.string(), explain_failure(result.output)));
  }

  fs::path path_;
  AtomicFile file_;
  std::unique_ptr<Process> ffmpeg_;
};

}  // namespace

std::unique_ptr<VideoEncoder> make_video_encoder(int width, int height, int fps, const fs::path& path) {
  return std::make_unique<FfmpegEncoder>(width, height, fps, path);
}

}  // namespace efield
