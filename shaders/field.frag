// Colours the field. Compiled once for each mix of POTENTIAL, STRENGTH, SEEDS and SMOOTH, because
// software renderers pay for both sides of a branch.

uniform sampler2DArray planes;  // V, Ex, Ey
uniform sampler2D colour_map;
uniform vec2 bottom_left;    // the viewport's corner, in the field image's pixels
uniform mat2 to_image;       // from a step in the viewport to one in those pixels
uniform float opacity;
uniform vec4 pixel_to_texel; // scale, then offset
uniform vec2 range;          // 1 / low, and 1 / log(high / low); asinh replaces log for POTENTIAL
uniform float centre;        // the potential in the middle of the colour map
uniform vec3 background;
uniform vec3 seed_colour;
uniform float seed_size;
uniform float seed_floor;
out vec4 colour;

float nearest(vec2 pixel, float index) {
  return textureLod(planes, vec3(pixel * pixel_to_texel.xy + pixel_to_texel.zw, index), 0.0).r;
}

#ifdef SMOOTH
// Bilinear filtering, which many tablets do not offer for floats.
float plane(vec2 pixel, float index) {
  vec2 size = vec2(textureSize(planes, 0).xy);
  vec2 texel = (pixel * pixel_to_texel.xy + pixel_to_texel.zw) * size - 0.5;
  vec2 low = (floor(texel) + 0.5) / size, high = low + 1.0 / size, share = fract(texel);
  vec2 left = vec2(textureLod(planes, vec3(low, index), 0.0).r, textureLod(planes, vec3(low.x, high.y, index), 0.0).r);
  vec2 right = vec2(textureLod(planes, vec3(high.x, low.y, index), 0.0).r, textureLod(planes, vec3(high, index), 0.0).r);
  vec2 between = mix(left, right, share.x);
  return mix(between.x, between.y, share.y);
}
#else
float plane(vec2 pixel, float index) { return nearest(pixel, index); }
#endif

float noise(ivec2 cell) {
  uint h = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
  h = (h ^ (h >> 15u)) * 0x2C1B3C6Du;
  h = (h ^ (h >> 13u)) * 0x297A2D39u;
  return float(h >> 16u) / 65535.0;
}

#ifdef SEEDS
vec2 heading(vec2 pixel) {
  vec2 e = vec2(nearest(pixel, 1.0), -nearest(pixel, 2.0));
  float size = max(abs(e.x), abs(e.y));  // squaring E itself could overflow
  return size > seed_floor ? normalize(e / size) : vec2(0.0);
}

// Line integral convolution: noise, averaged along the field line through this pixel.
float grass(vec2 pixel) {
  const int kSteps = 11;  // kSeedReach in render/gl/field_texture.hpp must cover this distance
  vec2 start = heading(pixel);
  float sum = noise(ivec2(floor(pixel / seed_size))) - 0.5;
  for (int side = -1; side <= 1; side += 2) {
    vec2 at = pixel;
    vec2 along = start;
    for (int i = 1; i <= kSteps; ++i) {
      at += along * (float(side) * seed_size);
      sum += (noise(ivec2(floor(at / seed_size))) - 0.5) * (1.0 - float(i * i) / float((kSteps + 1) * (kSteps + 1)));
      if (i % 3 == 2) along = heading(at + along * (float(side) * 1.5 * seed_size));
    }
  }
  return start == vec2(0.0) ? 0.0 : smoothstep(-0.5, 2.2, sum);
}
#endif

void main() {
  vec2 pixel = bottom_left + to_image * gl_FragCoord.xy;
  vec3 shade = background;
#if defined(POTENTIAL) || defined(STRENGTH)
#ifdef POTENTIAL
  float v = clamp((plane(pixel, 0.0) - centre) * range.x, -1e9, 1e9);
  float share = 0.5 + 0.5 * sign(v) * log(abs(v) + sqrt(v * v + 1.0)) * range.y;
#else
  vec2 e = clamp(vec2(plane(pixel, 1.0), plane(pixel, 2.0)) * range.x, -1e15, 1e15);
  float share = 0.5 * log(max(dot(e, e), 1.0)) * range.y;
#endif
  shade = textureLod(colour_map, vec2((clamp(share, 0.0, 1.0) * 255.0 + 0.5) / 256.0, 0.5), 0.0).rgb;
#endif
#ifdef SEEDS
  shade = mix(shade, seed_colour, 0.62 * grass(pixel));
#endif
  colour = vec4(shade, opacity);
}
