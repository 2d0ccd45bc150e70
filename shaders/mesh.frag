// Strokes, fills and text.
uniform sampler2D glyphs;
in vec4 detail;  // the texel in the atlas, the distance from a stroke's middle, and its half width
in vec4 tint;
out vec4 colour;

void main() {
  float edge = clamp(detail.w + 0.5 - abs(detail.z), 0.0, 1.0);
  colour = vec4(tint.rgb, tint.a * edge * texelFetch(glyphs, ivec2(detail.xy), 0).r);
}
