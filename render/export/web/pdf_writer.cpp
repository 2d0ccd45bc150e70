#include "render/export/vector_writers.hpp"

namespace efield {

// The browser makes the PDF: the page is given the drawing as SVG, and prints it instead of downloading it.
std::string encode_pdf(const DisplayList& list, const Image& field, const std::string& title,
                       const Font& font) {
  return encode_svg(list, field, title, font);
}

}  // namespace efield
