#pragma once

#include "render/export/export_painter.hpp"

namespace efield {

/// Prepares one picture for a vector format, in short steps: its display list, and the image of its field.
class VectorPage {
 public:
  VectorPage(FigureSpec spec, PictureRenderer& renderer);

  /// Returns whether list() and field() are ready.
  bool step();
  [[nodiscard]] double progress() const { return 1.0 * field_.height / std::max(1, background_.height); }
  void set_engine(const Engine& engine) { painter_.set_engine(engine); }

  [[nodiscard]] const DisplayList& list() const { return *list_; }
  [[nodiscard]] const Image& field() const { return field_; }

 private:
  /// Returns whether the lists are ready.
  bool compose();

  FigureSpec spec_;
  ExportPainter painter_;
  std::optional<DisplayList> list_;
  DisplayList background_;
  Image field_;
};

}  // namespace efield
