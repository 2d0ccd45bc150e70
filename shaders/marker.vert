layout(location = 0) in vec4 marker;  // centre, radius, sign
layout(location = 1) in vec4 fill_in;
layout(location = 2) in vec4 ink_in;
uniform vec4 pixel_to_clip;
out vec2 offset;
flat out vec2 radius_and_sign;
flat out vec4 fill;
flat out vec4 ink;

void main() {
  // The four corners of a strip, or the six of two triangles: 0, 1, 2, 3, 2, 1.
  int corner = 3 - abs(gl_VertexID % 6 - 3);
  offset = (vec2(corner & 1, corner >> 1) * 2.0 - 1.0) * (marker.z + 1.0);
  radius_and_sign = marker.zw;
  fill = fill_in;
  ink = ink_in;
  gl_Position = vec4((marker.xy + offset) * pixel_to_clip.xy + pixel_to_clip.zw, 0.0, 1.0);
}
