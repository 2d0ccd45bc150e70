// Written directly, because Cairo's SVG turns text into outlines that cannot be searched or edited.
#include <fmt/format.h>

#include <algorithm>

#include "figure/draw/text_shaping.hpp"
#include "platform/text_encoding.hpp"
#include "render/export/png_writer.hpp"
#include "render/export/vector_writers.hpp"

namespace efield {
namespace {

std::string escaped(std::string_view text) {
  std::u32string safe;
  for (const char32_t c : decode_utf8(text)) {
    if (c == U'&') {
      safe += U"&amp;";
    } else if (c == U'<' || c == U'>') {
      safe += c == U'<' ? U"&lt;" : U"&gt;";
    } else {
      safe += c < U' ' || c == 0xFFFE || c == 0xFFFF ? U' ' : c;  // XML cannot hold these at all
    }
  }
  return encode_utf8(safe);
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::string_view group = bytes.substr(i, 3);
    unsigned bits = 0;
    for (std::size_t j = 0; j < 3; ++j)
      bits = bits << 8U | (j < group.size() ? static_cast<unsigned char>(group[j]) : 0U);
    for (std::size_t j = 0; j < 4; ++j) text += j <= group.size() ? kDigits[bits >> (18 - 6 * j) & 63U] : '=';
  }
  return text;
}

std::string paint(std::string_view attribute, Colour colour) {
  std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", attribute, colour.r, colour.g, colour.b);
  if (colour.a != 255)
    text += fmt::format(R"( {}-opacity="{:.2f}")", attribute == "stop-color" ? "stop" : attribute,
                        colour.a / 255.0);
  return text;
}

std::string path_data(const std::vector<Point>& points, bool closed) {
  std::string text;
  for (const Point point : points)
    text += fmt::format("{}{:.2f} {:.2f}", text.empty() ? "M" : "L", point.x, point.y);
  return closed ? text + "Z" : text;
}

std::string rectangle(const Rect& rect, std::string_view fill) {
  return fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" {}/>)", rect.low.x,
                     rect.low.y, rect.size().x, rect.size().y, fill);
}

/// libxml2, on which Inkscape and librsvg rest, refuses an attribute of over 10 MB, so a large field is
/// written in bands.
std::string field_images(const Viewport& view, const Image& field) {
  constexpr int kMostPixels = 1920 * 1200;  // 9.3 MB in base 64, if it does not compress at all
  constexpr int kOverlap = 8;  // abutting images would show a seam where their edges are smoothed
  const int rows = kMostPixels / field.width;
  const double scale = 1.0 * view.height / field.height;
  std::string text;
  for (int top = 0; top == 0 || top + kOverlap < field.height; top += rows - kOverlap) {
    // libxml2 has the same limit on its input buffer, which it empties only in a long enough run of text.
    if (top > 0) text += std::string(8192, ' ') + '\n';
    Image band(field.width, std::min(rows, field.height - top));
    std::copy_n(&field.bytes[field.offset(0, top)], band.bytes.size(), band.bytes.begin());
    text += fmt::format(R"(<image y="{:.3f}" width="{}" height="{:.3f}" preserveAspectRatio="none" )"
                        R"(xlink:href="data:image/png;base64,{}"/>)"
                        "\n",
                        scale * top, view.width, scale * band.height, base64(encode_png(band)));
  }
  return text;
}

std::string ball_shading() {
  const Point focus = 0.5 + 0.5 * BallShading::kFocus;
  std::string text = fmt::format(R"(<radialGradient id="ball" fx="{:.2f}" fy="{:.2f}">)", focus.x, focus.y);
  for (const auto& [offset, colour] : BallShading::kStops)
    text += fmt::format(R"(<stop offset="{}" {}/>)", offset, paint("stop-color", colour));
  return text + "</radialGradient>";
}

struct Elements {
  const Font& font;
  std::string field;  ///< Its images.
  int gradients = 0;
  bool has_ball_shading = false;

  std::string operator()(const Stroke& stroke) const {
    return fmt::format(R"(<path d="{}" fill="none" stroke-width="{:.2f}" {}/>)",
                       path_data(stroke.points, stroke.closed), stroke.width, paint("stroke", stroke.colour));
  }

  std::string operator()(const Fill& fill) const {
    return fmt::format(R"(<path d="{}" {}/>)", path_data(fill.points, true), paint("fill", fill.colour));
  }

  std::string operator()(const Area& area) const {
    std::string data;
    for (const Quad& part : area.parts) data += path_data({part.begin(), part.end()}, true);
    return fmt::format(R"(<path d="{}" {}/>)", data, paint("fill", area.colour));
  }

  std::string operator()(const Facets& facets) const {
    std::string text = fmt::format(R"(<g stroke-width="{}">)", FlatFacet::kHairline);
    for (const auto& corners : facets.triangles) {
      const FlatFacet facet(corners);
      text +=
          fmt::format(R"(<path d="{}" {} {}/>)", path_data(facet.points, true), paint("fill", facet.colour),
                      facet.needs_hairline() ? paint("stroke", facet.colour) : "");
    }
    return text + "</g>";
  }

  std::string operator()(const PlacedField& place) const {
    return fmt::format(
        R"svg(<g transform="matrix({:.6f} {:.6f} {:.6f} {:.6f} {:.2f} {:.2f})" opacity="{}">{}</g>)svg",
        place.across.x, place.across.y, place.down.x, place.down.y, place.origin.x, place.origin.y,
        place.opacity, field);
  }

  std::string operator()(const Text& text) const {
    // The viewer shapes the text. The origin is its left end, which is where right-to-left text ends.
    const char* direction = font.glyphs_of(text).right_to_left ? R"( direction="rtl" text-anchor="end")" : "";
    return fmt::format(R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}"{}{} {}>{}</text>)", text.origin.x,
                       text.origin.y, text.size, text.weight == Weight::bold ? R"( font-weight="bold")" : "",
                       direction, paint("fill", text.colour), escaped(text.text));
  }

  std::string operator()(const Markers& markers) {
    std::string text = markers.lit && !std::exchange(has_ball_shading, true) ? ball_shading() : "";
    for (const Marker& marker : markers.markers) {
      const MarkerParts parts(marker, markers.lit);
      text += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" {} stroke-width="{:.2f}" {}/>)",
                          marker.centre.x, marker.centre.y, marker.radius - 0.5 * parts.rim_width,
                          paint("fill", marker.fill), parts.rim_width, paint("stroke", marker.ink));
      if (markers.lit)
        text += fmt::format(R"svg(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" fill="url(#ball)"/>)svg",
                            marker.centre.x, marker.centre.y, marker.radius);
      for (const Rect& bar : parts.bars) text += rectangle(bar, paint("fill", marker.ink));
    }
    return text;
  }

  std::string operator()(const DeviceMarkers& markers) { return (*this)(markers.on_host()); }

  std::string operator()(const Gradient& gradient) {
    std::string text = fmt::format(R"(<linearGradient id="map{}" x1="0" y1="1" x2="0" y2="0">)", ++gradients);
    for (int i = 0; i < 256; i += 15)
      text +=
          fmt::format(R"(<stop offset="{:.3f}" {}/>)", i / 255.0, paint("stop-color", (*gradient.map)[i]));
    return text + "</linearGradient>" +
           rectangle(gradient.rect, fmt::format("fill=\"url(#map{})\"", gradients));
  }
};

}  // namespace

std::string encode_svg(const DisplayList& list, const Image& field, const std::string& title,
                       const Font& font) {
  std::string svg = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="{2}, Verdana, sans-serif" stroke-linejoin="round" xml:space="preserve">
<title>{3}</title>
{4}
)",
      list.width, list.height, kFontFamily, escaped(title),
      rectangle({{0, 0}, {list.width, list.height}}, paint("fill", list.background)));
  Elements elements{font, field.bytes.empty() ? "" : field_images(list.field.view, field)};
  if (!list.field.is_placed) svg += elements.field;
  for (const Item& item : list.items) svg += std::visit(elements, item) + "\n";
  return svg + "</svg>\n";
}

}  // namespace efield
