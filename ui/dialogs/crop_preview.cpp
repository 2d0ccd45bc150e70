#include "ui/dialogs/crop_preview.hpp"

namespace efield {

void CropPreview::repaint(DialogHost& host, const Painted& wanted) {
  painted_ = wanted;
  const auto& [crop, pixels, theme, size] = wanted;
  const Point half_frame = 0.5 * crop.height * Point(1.0 * pixels.x / pixels.y, 1),
              needed = 2.0 * (glm::abs(crop.centre) + half_frame);
  reach_ = std::max({1.2, 1.06 * needed.y, 1.06 * needed.x * size.y / size.x});
  FigureSpec inside = spec_;
  inside.display.theme = theme;
  FigureSpec around = inside;
  // Painted at twice the size and filtered down, which keeps thin lines smooth.
  const glm::ivec2 inner = glm::max(4.0 * half_frame * size.y / reach_, 2.0), outer = 2.0 * size;
  inside.viewport = {crop.view(), inner.x, inner.y};
  inside.style = {Style::for_picture(pixels.x, pixels.y).scale * inner.y / pixels.y};
  around.viewport = {Crop{crop.of_view, {0, 0}, reach_}.view(), outer.x, outer.y};
  around.style = inside.style;
  around.display.layers.set(Layer::legend, false);
  around.caption = around.question = "", around.instruments = {};
  host.defer([textures = textures_, paint = paint_, inside, around] {
    textures->surroundings.set(paint(around));
    textures->inside.set(paint(inside));
  });
}

Rect CropPreview::dragged(Rect frame, const Rect& area) {
  const Point pointer(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  if (ImGui::IsItemActivated()) {
    frame_at_press_ = frame;
    const Point corner = glm::step(frame.centre(), pointer);
    held_corner_ = glm::distance(glm::mix(frame.low, frame.high, corner), pointer) < px(22)
                       ? std::optional(corner)
                       : std::nullopt;
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return frame;
  Point shift(ImGui::GetMouseDragDelta().x, ImGui::GetMouseDragDelta().y);
  frame = frame_at_press_;
  if (!held_corner_) {
    shift = glm::min(glm::max(shift, area.low - frame.low), area.high - frame.high);
    return {frame.low + shift, frame.high + shift};
  }
  const Point corner = *held_corner_, least(px(24));
  return {glm::max(glm::min(frame.low + (1.0 - corner) * shift, frame.high - least), area.low),
          glm::min(glm::max(frame.high + corner * shift, frame.low + least), area.high)};
}

void CropPreview::draw(DialogHost& host, Point size, ThemeKind theme, bool is_fixed, Crop& crop, int width,
                       int& height) {
  const Point corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y), flip(1, -1);
  const Rect area{corner, corner + size};
  ImGui::InvisibleButton("preview", im_point(size));
  const Painted wanted{crop, {width, height}, theme, size};
  if (!ImGui::IsItemActive() && wanted != painted_) repaint(host, wanted);

  const double scale = size.y / reach_;
  const Rect before = Rect::around(area.centre() + scale * flip * crop.centre,
                                   scale * crop.height * Point(1.0 * width / height, 1));
  const Rect frame = is_fixed ? before : dragged(before, area);
  if (frame != before) {
    crop.centre = flip * (frame.centre() - area.centre()) / scale, crop.height = frame.size().y / scale;
    height = std::clamp(static_cast<int>(std::lround(width * frame.size().y / frame.size().x)), 1,
                        kMaxPictureSide);
  }
  textures_->surroundings.draw(area, IM_COL32(110, 110, 110, 255));
  if (wanted == painted_) textures_->inside.draw(frame);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 colour = ImGui::GetColorU32(ImGuiCol_CheckMark);
  list.AddRect(im_point(frame.low), im_point(frame.high), colour, 0, 0, px(1.5));
  for (const Point share : {Point(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
    if (!is_fixed) list.AddCircleFilled(im_point(glm::mix(frame.low, frame.high, share)), px(5), colour);
  }
  name_area("Crop frame", frame);
}

}  // namespace efield
