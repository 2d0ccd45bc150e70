#include "ui/widgets/picture_texture.hpp"

#include "ui/widgets/imgui_compat.hpp"

namespace efield {

void PictureTexture::set(const Image& image) {
  bind_texture(GL_TEXTURE_2D, texture_, GL_LINEAR);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, image.width, image.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
               image.bytes.data());
  empty_ = false;
}

void PictureTexture::draw(const Rect& rect, ImU32 tint) const {
  if (!empty_)
    ImGui::GetWindowDrawList()->AddImage(imgui::texture_id(texture_.name()), im_point(rect.low),
                                         im_point(rect.high), {0, 0}, {1, 1}, tint);
}

}  // namespace efield
