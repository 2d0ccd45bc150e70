#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "render/image.hpp"

namespace efield {

/// Makes a video file of frames: through ffmpeg on a desktop, and through the browser's encoder in the page.
/// Destroying it early leaves any file of that name as it was.
class VideoEncoder {
 public:
  virtual ~VideoEncoder() = default;

  /// False while it has frames enough waiting.
  [[nodiscard]] virtual bool wants_frame() const { return true; }
  virtual void add(const Image& frame) = 0;
  /// Call after the last frame, until it returns the path that was written.
  virtual std::optional<std::filesystem::path> finish() = 0;
};

/// The format is that of the path's extension.
std::unique_ptr<VideoEncoder> make_video_encoder(int width, int height, int fps,
                                                 const std::filesystem::path& path);

}  // namespace efield
