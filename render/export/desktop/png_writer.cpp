#include "render/export/png_writer.hpp"

#include <png.h>

#include <stdexcept>

namespace efield {

struct PngWriter::State {
  std::function<void(std::string_view)> write;
  png_structp png = nullptr;
  png_infop info = nullptr;

  ~State() { png_destroy_write_struct(&png, &info); }
};

PngWriter::PngWriter(int width, int height, std::function<void(std::string_view)> write)
    : state_(std::make_unique<State>()) {
  state_->write = std::move(write);
  // Throwing is safe: libpng only requires that the handler does not return, and its struct owns all its
  // memory.
  const auto fail = [](png_structp /*png*/, png_const_charp message) {
    throw std::runtime_error(std::string("PNG: ") + message);
  };
  state_->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  state_->info = png_create_info_struct(state_->png);
  if (state_->info == nullptr) throw std::bad_alloc();
  png_set_write_fn(
      state_->png, state_.get(),
      [](png_structp png, png_bytep bytes, std::size_t count) {
        static_cast<State*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(bytes), count});
      },
      [](png_structp /*png*/) {});
  png_set_IHDR(state_->png, state_->info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(state_->png, state_->info, PNG_sRGB_INTENT_PERCEPTUAL);
  // On smooth gradients these are several times faster than the defaults, for a slightly larger file.
  png_set_filter(state_->png, 0, PNG_FILTER_UP);
  png_set_compression_level(state_->png, 4);
  png_write_info(state_->png, state_->info);
}

PngWriter::~PngWriter() = default;

void PngWriter::add_rows(const Image& strip) {
  for (int row = 0; row < strip.height; ++row) png_write_row(state_->png, &strip.bytes[strip.offset(0, row)]);
}

void PngWriter::finish() { png_write_end(state_->png, nullptr); }

}  // namespace efield
