layout(location = 0) in vec2 position;
uniform vec4 pixel_to_clip;  // scale, then offset

void main() { gl_Position = vec4(position * pixel_to_clip.xy + pixel_to_clip.zw, 0.0, 1.0); }
