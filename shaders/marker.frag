// Rim width, sign half-length and sign half-width as fractions of the radius; then the least radius that has
// a rim and a sign.
uniform vec4 shape;
uniform bool lit;  // whether markers are shaded as balls
in vec2 offset;
flat in vec2 radius_and_sign;
flat in vec4 fill;
flat in vec4 ink;
out vec4 colour;

float coverage(float inside) { return clamp(inside + 0.5, 0.0, 1.0); }

float bar(vec2 at, vec2 half_size) { return coverage(half_size.x - at.x) * coverage(half_size.y - at.y); }

// The light comes from the upper left, as it does for surfaces.
vec3 ball(vec2 at, vec3 paint) {
  vec3 normal = vec3(at.x, -at.y, sqrt(max(1.0 - dot(at, at), 0.0)));
  float diffuse = max(dot(normal, vec3(-0.40, 0.58, 0.71)), 0.0);
  float gleam = pow(max(dot(normal, vec3(-0.216, 0.314, 0.925)), 0.0), 40.0);
  return mix(paint * (0.5 + 0.58 * diffuse), vec3(1.0), 0.5 * gleam);
}

void main() {
  float radius = radius_and_sign.x;
  float depth = radius - length(offset);
  vec2 half_size = radius * shape.yz;
  float mark = radius_and_sign.y == 0.0 ? 0.0 : bar(abs(offset), half_size);
  if (radius_and_sign.y > 0.0) mark = max(mark, bar(abs(offset.yx), half_size));
  float inked = radius < shape.w ? 0.0 : max(mark, lit ? 0.0 : coverage(radius * shape.x - depth));
  colour = fill;
  if (lit && radius >= 1.5) colour.rgb = ball(offset / radius, fill.rgb) * (1.0 - 0.35 * coverage(1.0 - depth));
  colour = mix(colour, ink, inked);
  colour.a *= coverage(depth);
}
