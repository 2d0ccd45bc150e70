// Rim width, sign half-length and sign half-width as fractions of the radius; then the least radius that has
// a rim and a sign.
uniform vec4 shape;
in vec2 offset;
flat in vec2 radius_and_sign;
flat in vec4 fill;
flat in vec4 ink;
out vec4 colour;

float coverage(float inside) { return clamp(inside + 0.5, 0.0, 1.0); }

float bar(vec2 at, vec2 half_size) { return coverage(half_size.x - at.x) * coverage(half_size.y - at.y); }

void main() {
  float radius = radius_and_sign.x;
  float depth = radius - length(offset);
  vec2 half_size = radius * shape.yz;
  float mark = radius_and_sign.y == 0.0 ? 0.0 : bar(abs(offset), half_size);
  if (radius_and_sign.y > 0.0) mark = max(mark, bar(abs(offset.yx), half_size));
  float inked = radius < shape.w ? 0.0 : max(mark, coverage(radius * shape.x - depth));
  colour = mix(fill, ink, inked);
  colour.a *= coverage(depth);
}
