// Written directly, because Cairo's SVG turns text into outlines that cannot be searched or edited.
#include <fmt/format.h>

#include "figure/draw/font.hpp"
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

struct Elements {
  int gradients = 0;

  std::string operator()(const Stroke& stroke) const {
    return fmt::format(R"(<path d="{}" fill="none" stroke-width="{:.2f}" {}/>)",
                       path_data(stroke.points, stroke.closed), stroke.width, paint("stroke", stroke.colour));
  }

  std::string operator()(const Fill& fill) const {
    return fmt::format(R"(<path d="{}" {}/>)", path_data(fill.points, true), paint("fill", fill.colour));
  }

  std::string operator()(const Text& text) const {
    return fmt::format(R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}"{} {}>{}</text>)", text.origin.x,
                       text.origin.y, text.size, text.weight == Weight::bold ? R"( font-weight="bold")" : "",
                       paint("fill", text.colour), escaped(text.text));
  }

  std::string operator()(const Markers& markers) const {
    std::string text;
    for (const Marker& marker : markers.markers) {
      const MarkerParts parts(marker);
      text += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" {} stroke-width="{:.2f}" {}/>)",
                          marker.centre.x, marker.centre.y, marker.radius - 0.5 * parts.rim_width,
                          paint("fill", marker.fill), parts.rim_width, paint("stroke", marker.ink));
      for (const Rect& bar : parts.bars) text += rectangle(bar, paint("fill", marker.ink));
    }
    return text;
  }

  std::string operator()(const DeviceMarkers& markers) const { return (*this)(markers.on_host()); }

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

std::string encode_svg(const DisplayList& list, const Image& field, const std::string& title) {
  std::string svg = fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="{2}, Verdana, sans-serif" stroke-linejoin="round" xml:space="preserve">
<title>{3}</title>
{4}
)",
      list.width, list.height, kFontFamily, escaped(title),
      rectangle({{0, 0}, {list.width, list.height}}, paint("fill", list.background)));
  if (!field.bytes.empty()) {
    svg += fmt::format(
        R"(<image width="{}" height="{}" preserveAspectRatio="none" xlink:href="data:image/png;base64,{}"/>)"
        "\n",
        list.width, list.height, base64(encode_png(field)));
  }
  Elements elements;
  for (const Item& item : list.items) svg += std::visit(elements, item) + "\n";
  return svg + "</svg>\n";
}

}  // namespace efield
