#include "render/export/vector_writers.hpp"

namespace efield {

// The browser makes the PDF: the page is given the drawings as SVG, with a form feed after each, and prints
// them instead of downloading them.
struct PdfWriter::State {
  std::string title;
  const Font& font;
  std::string pages;
};

PdfWriter::PdfWriter(const std::string& title, const Font& font)
    : state_(std::make_unique<State>(State{title, font})) {}
PdfWriter::~PdfWriter() = default;

void PdfWriter::add_page(const DisplayList& list, const Image& field) {
  state_->pages += encode_svg(list, field, state_->title, state_->font) + '\f';
}

std::string PdfWriter::finish() { return std::move(state_->pages); }

}  // namespace efield
