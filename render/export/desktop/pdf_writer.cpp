#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <map>
#include <memory>
#include <numbers>
#include <set>
#include <stdexcept>
#include <utility>

#include "figure/draw/text_shaping.hpp"
#include "figure/draw/typeface.hpp"
#include "platform/text_encoding.hpp"
#include "render/export/vector_writers.hpp"

namespace efield {
namespace {

// A picture 1920 pixels wide becomes 10 inches.
constexpr double kPointsPerPixel = 0.375;

template <auto kDestroy>
struct Destroy {
  template <class T>
  void operator()(T* object) const {
    kDestroy(object);
  }
};
using CairoSurface = std::unique_ptr<cairo_surface_t, Destroy<cairo_surface_destroy>>;
using FontFace = std::unique_ptr<cairo_font_face_t, Destroy<cairo_font_face_destroy>>;
using Pattern = std::unique_ptr<cairo_pattern_t, Destroy<cairo_pattern_destroy>>;

// Cairo resizes a face and may cache it after we release it, so it gets a copy of its own to free.
FontFace cairo_face(const Typeface& original) {
  std::unique_ptr<Typeface> copy = Typeface::open(original.source());
  if (!copy) throw std::runtime_error("cannot load the font for the PDF");
  FontFace font(cairo_ft_font_face_create_for_ft_face(copy->freetype(), FT_LOAD_NO_BITMAP));
  static constexpr cairo_user_data_key_t kKey{};
  cairo_font_face_set_user_data(font.get(), &kKey, copy.release(),
                                [](void* owned) { delete static_cast<Typeface*>(owned); });
  return font;
}

/// The characters that a run's glyphs stand for, which lets a PDF be searched and copied. They go from left
/// to right in any script, because viewers restore the reading order themselves.
struct RunText {
  std::string bytes;
  std::vector<cairo_text_cluster_t> clusters;

  RunText(const GlyphRun& run, std::u32string_view characters) {
    std::set<std::size_t> bounds{run.end};
    for (const Glyph& glyph : run.glyphs) bounds.insert(glyph.cluster);
    std::size_t begin = run.end;
    for (const Glyph& glyph : run.glyphs) {
      if (std::exchange(begin, glyph.cluster) != glyph.cluster) {
        const std::string part = encode_utf8(characters.substr(begin, *bounds.upper_bound(begin) - begin));
        bytes += part;
        clusters.push_back({static_cast<int>(part.size()), 0});
      }
      ++clusters.back().num_glyphs;
    }
  }
};

void add_stop(const Pattern& pattern, double offset, Colour colour) {
  cairo_pattern_add_color_stop_rgba(pattern.get(), offset, colour.r / 255.0, colour.g / 255.0,
                                    colour.b / 255.0, colour.a / 255.0);
}

void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("PDF: ") + cairo_status_to_string(status));
}

using FontFaces = std::map<const Typeface*, FontFace>;

class PdfPainter {
 public:
  PdfPainter(cairo_surface_t* surface, const DisplayList& list, const Image& field, const Font& font,
             FontFaces& faces)
      : field_(field),
        field_size_(list.field.view.size()),
        font_(font),
        faces_(faces),
        owner_(cairo_create(surface)),
        cairo_(owner_.get()) {
    cairo_scale(cairo_, kPointsPerPixel, kPointsPerPixel);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
    use(list.background);
    cairo_paint(cairo_);
    if (!list.field.is_placed) (*this)(PlacedField{{0, 0}, {1, 0}, {0, 1}});
  }

  void operator()(const PlacedField& place) {
    if (field_.bytes.empty()) return;
    const CairoSurface image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, field_.width, field_.height));
    auto* pixels = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image.get()));
    if (pixels == nullptr) throw std::bad_alloc();
    for (std::size_t i = 0; i < field_.bytes.size(); i += Image::kChannels)
      *pixels++ = field_.bytes[i] << 16 | field_.bytes[i + 1] << 8 | field_.bytes[i + 2];
    cairo_surface_mark_dirty(image.get());
    cairo_save(cairo_);
    const cairo_matrix_t matrix{place.across.x, place.across.y, place.down.x,
                                place.down.y,   place.origin.x, place.origin.y};
    cairo_transform(cairo_, &matrix);
    cairo_scale(cairo_, field_size_.x / field_.width, field_size_.y / field_.height);
    cairo_set_source_surface(cairo_, image.get(), 0, 0);
    cairo_paint_with_alpha(cairo_, place.opacity);
    cairo_restore(cairo_);
  }

  void operator()(const Stroke& stroke) {
    trace(stroke.points);
    if (stroke.closed) cairo_close_path(cairo_);
    use(stroke.colour);
    cairo_set_line_width(cairo_, stroke.width);
    cairo_stroke(cairo_);
  }

  void operator()(const Fill& fill) {
    trace(fill.points);
    use(fill.colour);
    cairo_fill(cairo_);
  }

  void operator()(const Area& area) {
    for (const Quad& part : area.parts) {
      cairo_new_sub_path(cairo_);
      for (const Point corner : part) cairo_line_to(cairo_, corner.x, corner.y);
    }
    use(area.colour);
    cairo_fill(cairo_);
  }

  void operator()(const Facets& facets) {
    cairo_set_line_width(cairo_, FlatFacet::kHairline);
    for (const auto& corners : facets.triangles) {
      const FlatFacet facet(corners);
      trace(facet.points);
      cairo_close_path(cairo_);
      use(facet.colour);
      if (facet.needs_hairline()) cairo_stroke_preserve(cairo_);
      cairo_fill(cairo_);
    }
  }

  void operator()(const Text& text) {
    cairo_set_font_size(cairo_, text.size);
    use(text.colour);
    const ShapedLine& line = font_.glyphs_of(text);
    for (const GlyphRun& run : line.runs) {
      if (run.glyphs.empty()) continue;
      FontFace& face = faces_[run.face];
      if (!face) face = cairo_face(*run.face);
      cairo_set_font_face(cairo_, face.get());
      std::vector<cairo_glyph_t> glyphs;
      for (const Glyph& glyph : run.glyphs) {
        const Point at = text.origin + text.size * glyph.position;
        glyphs.push_back({glyph.id, at.x, at.y});
      }
      const auto [bytes, clusters] = RunText(run, line.characters);
      cairo_show_text_glyphs(cairo_, bytes.data(), static_cast<int>(bytes.size()), glyphs.data(),
                             static_cast<int>(glyphs.size()), clusters.data(),
                             static_cast<int>(clusters.size()), static_cast<cairo_text_cluster_flags_t>(0));
    }
  }

  void operator()(const Markers& markers) {
    for (const Marker& marker : markers.markers) {
      const MarkerParts parts(marker, markers.lit);
      cairo_arc(cairo_, marker.centre.x, marker.centre.y, marker.radius - 0.5 * parts.rim_width, 0,
                2 * std::numbers::pi);
      use(marker.fill);
      cairo_fill_preserve(cairo_);
      if (markers.lit) shade_ball(marker);
      use(marker.ink);
      cairo_set_line_width(cairo_, parts.rim_width);
      cairo_stroke(cairo_);
      for (const Rect& bar : parts.bars) fill_rectangle(bar);
    }
  }

  void operator()(const DeviceMarkers& markers) { (*this)(markers.on_host()); }

  void operator()(const Gradient& gradient) {
    const Pattern pattern(cairo_pattern_create_linear(0, gradient.rect.high.y, 0, gradient.rect.low.y));
    for (int i = 0; i < 256; i += 15) add_stop(pattern, i / 255.0, (*gradient.map)[i]);
    cairo_set_source(cairo_, pattern.get());
    fill_rectangle(gradient.rect);
  }

  [[nodiscard]] cairo_status_t status() const { return cairo_status(cairo_); }

 private:
  void use(Colour colour) {
    cairo_set_source_rgba(cairo_, colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, colour.a / 255.0);
  }

  /// Keeps the path, which is the ball's outline.
  void shade_ball(const Marker& marker) {
    const Point focus = Point(marker.centre) + static_cast<double>(marker.radius) * BallShading::kFocus;
    const Pattern pattern(
        cairo_pattern_create_radial(focus.x, focus.y, 0, marker.centre.x, marker.centre.y, marker.radius));
    for (const auto& [offset, colour] : BallShading::kStops) add_stop(pattern, offset, colour);
    cairo_set_source(cairo_, pattern.get());
    cairo_fill_preserve(cairo_);
  }

  void trace(const std::vector<Point>& points) {
    for (const Point point : points) cairo_line_to(cairo_, point.x, point.y);
  }

  void fill_rectangle(const Rect& rect) {
    cairo_rectangle(cairo_, rect.low.x, rect.low.y, rect.size().x, rect.size().y);
    cairo_fill(cairo_);
  }

  const Image& field_;
  Point field_size_;  ///< In the pixels of a PlacedField.
  const Font& font_;
  FontFaces& faces_;
  std::unique_ptr<cairo_t, Destroy<cairo_destroy>> owner_;
  cairo_t* cairo_;
};

}  // namespace

struct PdfWriter::State {
  const Font& font;
  std::string bytes;
  FontFaces faces;  ///< Shared by the pages, so that each font is embedded once.
  CairoSurface surface;
};

PdfWriter::PdfWriter(const std::string& title, const Font& font)
    : state_(std::make_unique<State>(State{font})) {
  const auto append = [](void* into, const unsigned char* bytes, unsigned count) {
    static_cast<std::string*>(into)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
  };
  state_->surface.reset(cairo_pdf_surface_create_for_stream(append, &state_->bytes, 1, 1));
  cairo_pdf_surface_set_metadata(state_->surface.get(), CAIRO_PDF_METADATA_TITLE,
                                 encode_utf8(decode_utf8(title)).c_str());
}

PdfWriter::~PdfWriter() = default;

void PdfWriter::add_page(const DisplayList& list, const Image& field) {
  cairo_surface_t* surface = state_->surface.get();
  cairo_pdf_surface_set_size(surface, list.width * kPointsPerPixel, list.height * kPointsPerPixel);
  PdfPainter painter(surface, list, field, state_->font, state_->faces);
  for (const Item& item : list.items) std::visit(painter, item);
  check_cairo(painter.status());
  cairo_surface_show_page(surface);
}

std::string PdfWriter::finish() {
  cairo_surface_finish(state_->surface.get());
  check_cairo(cairo_surface_status(state_->surface.get()));
  return std::move(state_->bytes);
}

}  // namespace efield
