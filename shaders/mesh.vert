layout(location = 0) in vec2 position;
layout(location = 1) in vec4 detail_in;
layout(location = 2) in vec4 colour_in;
uniform vec4 pixel_to_clip;  // scale, then offset
out vec4 detail;
out vec4 tint;

void main() {
  detail = detail_in;
  tint = colour_in;
  gl_Position = vec4(position * pixel_to_clip.xy + pixel_to_clip.zw, 0.0, 1.0);
}
