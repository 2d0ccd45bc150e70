// The encoding itself is in app/web/page/video.ts.
#include <emscripten/val.h>

#include <stdexcept>
#include <string>

#include "platform/files.hpp"
#include "render/export/video_encoder.hpp"

namespace efield {
namespace {

class BrowserEncoder final : public VideoEncoder {
 public:
  BrowserEncoder(int width, int height, int fps, const std::filesystem::path& path)
      : file_(path), encoder_(emscripten::val::module_property("Mp4Encoder").new_(width, height, fps)) {}
  ~BrowserEncoder() override { encoder_.call<void>("close"); }
  BrowserEncoder(const BrowserEncoder&) = delete;
  BrowserEncoder& operator=(const BrowserEncoder&) = delete;

  [[nodiscard]] bool wants_frame() const override {
    throw_any_fault();
    return encoder_.call<bool>("wantsFrame");
  }

  void add(const Image& frame) override {
    encoder_.call<void>("add", emscripten::typed_memory_view(frame.bytes.size(), frame.bytes.data()));
  }

  std::optional<std::filesystem::path> finish() override {
    throw_any_fault();
    const auto bytes = encoder_.call<emscripten::val>("finish");
    if (bytes.isNull()) return std::nullopt;
    file_.write(bytes.as<std::string>());
    return file_.commit();
  }

 private:
  void throw_any_fault() const {
    if (const auto fault = encoder_["fault"].as<std::string>(); !fault.empty())
      throw std::runtime_error(fault);
  }

  AtomicFile file_;
  emscripten::val encoder_;
};

}  // namespace

std::unique_ptr<VideoEncoder> make_video_encoder(int width, int height, int fps,
                                                 const std::filesystem::path& path) {
  return std::make_unique<BrowserEncoder>(width, height, fps, path);
}

}  // namespace efield
