import type { EffectWrapperCreationOptions } from "@babylonjs/core/Materials/effectRenderer.js";

const GLSL_VERTEX = `attribute vec2 position;
varying vec2 place;
void main() {
  place = position * .5 + .5;
  gl_Position = vec4(position, 0., 1.);
}`;

/**
 * Works on the finished picture, in gamma space. Lengths are in the picture's pixels, whatever the size of the output:
 * the colour fills only `view` (corner and size), and the depth is stretched over the whole of its texture.
 *
 * `lens` is the horizon's blur radius and the focus distance; `tone` is gain and contrast.
 * The blur gathers along a golden-angle spiral. A tap counts if its own blur reaches this pixel, and one from behind
 * reaches no farther than this pixel's blur allows, so that sharp things keep their edges. Taps are whole pixels, or
 * one would take its depth from one side of an edge and some of its colour from the other.
 */
const GLSL_FRAGMENT = `varying vec2 place;
uniform sampler2D textureSampler;
uniform sampler2D depthSampler;
uniform vec4 view;
uniform vec4 vignette;
uniform vec4 fade;
uniform vec2 texel;
uniform vec2 lens;
uniform vec2 tone;
float defocus(vec2 at) {
  float z = abs(texture2D(depthSampler, (at - view.xy) / view.zw).r);
  return lens.x * (z > 0. ? max(1. - lens.y / z, -1.) : 1.);
}
void main() {
  vec2 at = view.xy + place * view.zw;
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
  float edge = smoothstep(.4, 1.2, length(2. * place - 1.));
  gl_FragColor = vec4(toned * (1. - edge * vignette.a) + edge * vignette.rgb, color.a) * (1. - fade.a) + fade;
}`;

// The same for WebGPU, where Babylon would fetch two compilers from the internet to run the GLSL.
const WGSL_VERTEX = `attribute position: vec2f;
varying place: vec2f;
@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  vertexOutputs.place = vertexInputs.position * .5 + .5;
  vertexOutputs.position = vec4f(vertexInputs.position, 0., 1.);
}`;

const WGSL_FRAGMENT = `varying place: vec2f;
var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
var depthSampler: texture_2d<f32>;
var depthSamplerSampler: sampler;
uniform view: vec4f;
uniform vignette: vec4f;
uniform fade: vec4f;
uniform texel: vec2f;
uniform lens: vec2f;
uniform tone: vec2f;
fn defocus(at: vec2f) -> f32 {
  let z = abs(textureSampleLevel(depthSampler, depthSamplerSampler, (at - uniforms.view.xy) / uniforms.view.zw, 0.).r);
  return uniforms.lens.x * select(1., max(1. - uniforms.lens.y / z, -1.), z > 0.);
}
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let view = uniforms.view;
  let at = view.xy + fragmentInputs.place * view.zw;
  var color = textureSampleLevel(textureSampler, textureSamplerSampler, at * uniforms.texel, 0.);
  if (uniforms.lens.x > 0.) {
    let own = defocus(at);
    for (var i = 1.; i < 48.; i += 1.) {
      let radius = uniforms.lens.x * sqrt(i / 48.);
      var tap = floor(at + radius * vec2f(cos(i * 2.4), sin(i * 2.4))) + .5;
      tap = clamp(tap, view.xy + .5, view.xy + view.zw - .5);
      let other = defocus(tap);
      let reach = select(abs(other), min(abs(other), 2. * abs(own)), other > own);
      color = mix(color, textureLoad(textureSampler, vec2i(tap), 0), smoothstep(.8, 1., reach / radius) / (i + 1.));
    }
  }
  let toned = saturate((color.rgb * uniforms.tone.x - .5) * uniforms.tone.y + .5);
  let edge = smoothstep(.4, 1.2, length(2. * fragmentInputs.place - 1.));
  fragmentOutputs.color = vec4f(toned * (1. - edge * uniforms.vignette.a) + edge * uniforms.vignette.rgb, color.a) * (1. - uniforms.fade.a) + uniforms.fade;
}`;

type Shaders = Pick<EffectWrapperCreationOptions, "vertexShader" | "fragmentShader" | "shaderLanguage">;

export const GLSL: Shaders = { vertexShader: GLSL_VERTEX, fragmentShader: GLSL_FRAGMENT, shaderLanguage: 0 };
export const WGSL: Shaders = { vertexShader: WGSL_VERTEX, fragmentShader: WGSL_FRAGMENT, shaderLanguage: 1 };
