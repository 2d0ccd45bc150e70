#pragma once

#include "figure/figure_spec.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/files/export_choices.hpp"
#include "ui/widgets/picture_texture.hpp"

namespace efield {

/// The picture as it will be exported, in a frame over its dimmed surroundings. The frame can be dragged and
/// resized.
class CropPreview {
 public:
  using Paint = std::function<Image(const FigureSpec&)>;

  CropPreview(FigureSpec spec, Paint paint) : spec_(std::move(spec)), paint_(std::move(paint)) {}

  /// Unless `is_fixed`, the pointer changes the crop, and with its shape the height in pixels. Painting is
  /// deferred through `host`.
  void draw(DialogHost& host, Point size, ThemeKind theme, bool is_fixed, Crop& crop, int width, int& height);

 private:
  /// What the textures show.
  struct Painted {
    Crop crop;
    glm::ivec2 pixels{0};
    ThemeKind theme{};
    Point size{0};
    bool operator==(const Painted&) const = default;
  };
  struct Textures {
    PictureTexture surroundings, inside;
  };

  void repaint(DialogHost& host, const Painted& wanted);
  /// The frame, after this frame's dragging.
  Rect dragged(Rect frame, const Rect& area);

  FigureSpec spec_;
  Paint paint_;
  Painted painted_;
  double reach_ = 1;  ///< The height of the surroundings, in heights of the view.
  Rect frame_at_press_;
  std::optional<Point> held_corner_;  ///< As shares of the frame. None if it is moved as a whole.
  // Shared with the deferred painting, which may outlive the dialog.
  std::shared_ptr<Textures> textures_ = std::make_shared<Textures>();
};

}  // namespace efield
