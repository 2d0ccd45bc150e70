// stb's encoder stands in for libpng, which would need zlib too. It takes the picture whole.
#include "render/export/png_writer.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <new>

namespace efield {

struct PngWriter::State {
  int width, height;
  std::function<void(std::string_view)> write;
  std::vector<std::uint8_t> bytes;
};

PngWriter::PngWriter(int width, int height, std::function<void(std::string_view)> write)
    : state_(std::make_unique<State>(State{width, height, std::move(write)})) {}

PngWriter::~PngWriter() = default;

void PngWriter::add_rows(const Image& strip) {
  state_->bytes.insert(state_->bytes.end(), strip.bytes.begin(), strip.bytes.end());
}

void PngWriter::finish() {
  stbi_write_force_png_filter = 2;  // "up", which suits smooth gradients and spares a trial of each filter
  const auto write = [](void* state, void* bytes, int count) {
    static_cast<State*>(state)->write({static_cast<const char*>(bytes), static_cast<std::size_t>(count)});
  };
  if (stbi_write_png_to_func(write, state_.get(), state_->width, state_->height, 3, state_->bytes.data(),
                             0) == 0)
    throw std::bad_alloc();
}

}  // namespace efield
