export const VERTEX_SHADER = `attribute vec2 position;
void main() { gl_Position = vec4(position, 0., 1.); }`;

/**
 * Works on the finished picture, in gamma space. The textures are as large as the canvas, and places are in its pixels:
 * the colour fills only `view` (corner and size), and the depth is stretched over the whole of its texture.
 *
 * `lens` is the horizon's blur radius and the focus distance; `tone` is gain and contrast.
 * The blur gathers along a golden-angle spiral. A tap counts if its own blur reaches this pixel, and one from behind
 * reaches no farther than this pixel's blur allows, so that sharp things keep their edges. Taps are whole pixels, or
 * one would take its depth from one side of an edge and some of its colour from the other.
 */
export const FRAGMENT_SHADER = `uniform sampler2D textureSampler;
uniform sampler2D depthSampler;
uniform vec4 view;
uniform vec4 vignette;
uniform vec2 texel;
uniform vec2 lens;
uniform vec2 tone;
float defocus(vec2 at) {
  float z = abs(texture2D(depthSampler, (at - view.xy) / view.zw).r);
  return lens.x * (z > 0. ? max(1. - lens.y / z, -1.) : 1.);
}
void main() {
  vec2 at = gl_FragCoord.xy;
  vec4 color = texture2D(textureSampler, at * texel);
  if (lens.x > 0.) {
    float own = defocus(at);
    for (float i = 1.; i < 48.; i++) {
      float radius = lens.x * sqrt(i / 48.);
      vec2 tap = floor(at + radius * vec2(cos(i * 2.4), sin(i * 2.4))) + .5;
      tap = clamp(tap, view.xy + .5, view.xy + view.zw - .5);
      float other = defocus(tap);
      float reach = other > own ? min(abs(other), 2. * abs(own)) : abs(other);
      color = mix(color, texture2D(textureSampler, tap * texel), smoothstep(.8, 1., reach / radius) / (i + 1.));
    }
  }
  vec3 toned = clamp((color.rgb * tone.x - .5) * tone.y + .5, 0., 1.);
  float edge = smoothstep(.4, 1.2, length(2. * (at - view.xy) / view.zw - 1.));
  gl_FragColor = vec4(toned * (1. - edge * vignette.a) + edge * vignette.rgb, color.a);
}`;
