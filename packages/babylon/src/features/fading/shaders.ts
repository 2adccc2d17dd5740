/** How many instances of one mesh a single draw can fade. */
export const SLOTS = 64;
/** An instance is known by where its matrix takes this point, which tells apart even two that share an origin. */
export const PROBE = [0.31, 0.57, 0.83] as const;

/** Tells a shader that can fade from one that cannot, in Babylon's cache too. */
export const DEFINE = "GAMEPLAY_CAMERA_FADE";
/**
 * How far the mesh has faded; how many slots are used; whether to use the second pattern; and which parts to draw: 0 for
 * all, 1 for the whole ones, -1 for the faded ones. All zeros, as a shader starts, draws everything whole.
 */
export const STATE = "cameraFade";
/** For each faded instance, its probe and how far it has faded. */
export const LIST = "cameraFadeList";

/** Unless both are 0, only the instances between these two depths are drawn. Depth is measured along `PROBE`. */
export const RANGE = "cameraFadeRange";
export const UNIFORMS: string[] = [STATE, LIST, RANGE];

interface ShaderCode {
  /** What goes before `main`, and what goes in it. */
  readonly vertex: readonly [string, string];
  readonly fragment: readonly [string, string];
}

const instanced = (code: string, otherwise = ""): string =>
  `\n#ifdef INSTANCES\n${code}\n#else\n${otherwise}\n#endif\n`;

// The pattern is Bayer's. The second one shuffles it so as to be independent of Babylon's own dithering, and the two multiply.
const GLSL: ShaderCode = {
  vertex: [
    instanced(
      `uniform vec4 ${STATE};\nuniform vec4 ${LIST}[${SLOTS}];\nuniform vec2 ${RANGE};\nvarying float vCameraFade;`,
    ),
    instanced(`vCameraFade=0.;
vec3 fadeProbe=(mat4(world0,world1,world2,world3)*vec4(${PROBE.join()},1.)).xyz;
for(int i=0;i<${SLOTS};i++){
if(float(i)>=${STATE}.y)break;
if(distance(${LIST}[i].xyz,fadeProbe)<1e-4+1e-6*length(fadeProbe))vCameraFade=${LIST}[i].w;
}
float fadeDepth=dot(fadeProbe,vec3(${PROBE.join()}));
if(${RANGE}.x<${RANGE}.y&&(fadeDepth<${RANGE}.x||fadeDepth>=${RANGE}.y))vCameraFade=2.;`),
  ],
  fragment: [
    `\nuniform vec4 ${STATE};${instanced("varying float vCameraFade;")}
float fadeDigit(vec2 p){return mod(2.*mod(p.x,2.)+3.*mod(p.y,2.),4.);}
bool isFadedAt(vec2 p){${instanced("float fade=vCameraFade;", `float fade=${STATE}.x;`)}
vec2 far=floor(p/4.);
float rank=16.*fadeDigit(p+far*${STATE}.z)+4.*fadeDigit(floor(p/2.))+fadeDigit(far);
return 63.5-rank<fade*64.||${STATE}.w==(fade>0.?1.:-1.);
}\n`,
    "\nif(isFadedAt(floor(gl_FragCoord.xy)))discard;\n",
  ],
};

const WGSL: ShaderCode = {
  vertex: [
    instanced(
      `uniform ${STATE}: vec4f;\nuniform ${LIST}: array<vec4f,${SLOTS}>;\nuniform ${RANGE}: vec2f;\nvarying vCameraFade: f32;`,
    ),
    instanced(`vertexOutputs.vCameraFade=0.;
let fadeProbe=(mat4x4f(vertexInputs.world0,vertexInputs.world1,vertexInputs.world2,vertexInputs.world3)*vec4f(${PROBE.join()},1.)).xyz;
for(var i=0;i<i32(uniforms.${STATE}.y);i++){
if(distance(uniforms.${LIST}[i].xyz,fadeProbe)<1e-4+1e-6*length(fadeProbe)){vertexOutputs.vCameraFade=uniforms.${LIST}[i].w;}
}
let fadeDepth=dot(fadeProbe,vec3f(${PROBE.join()}));
let fadeRange=uniforms.${RANGE};
if((fadeRange.x<fadeRange.y)&&((fadeDepth<fadeRange.x)||(fadeDepth>=fadeRange.y))){vertexOutputs.vCameraFade=2.;}`),
  ],
  fragment: [
    `\nuniform ${STATE}: vec4f;${instanced("varying vCameraFade: f32;")}
fn fadeDigit(p: vec2f)->f32{return (2.*(p.x%2.)+3.*(p.y%2.))%4.;}
fn isFadedAt(p: vec2f)->bool{${instanced("let fade=fragmentInputs.vCameraFade;", `let fade=uniforms.${STATE}.x;`)}
let far=floor(p/4.);
let rank=16.*fadeDigit(p+far*uniforms.${STATE}.z)+4.*fadeDigit(floor(p/2.))+fadeDigit(far);
return (63.5-rank<fade*64.)||(uniforms.${STATE}.w==select(-1.,1.,fade>0.));
}\n`,
    "\nif(isFadedAt(floor(fragmentInputs.position.xy))){discard;}\n",
  ],
};

/** For the end of a vertex shader: an instance that has faded away, or is not in this draw, costs no pixels. */
export function cullingFor(language = 0): string {
  return instanced(
    language
      ? "if(vertexOutputs.vCameraFade>=1.){vertexOutputs.position=vec4f(2.,2.,2.,1.);}"
      : "if(vCameraFade>=1.)gl_Position=vec4(2.,2.,2.,1.);",
  );
}

/** The code that dithers one stage of a shader, in one of Babylon's shader languages. */
export function codeFor(stage: string, language = 0): readonly [string, string] {
  return (language ? WGSL : GLSL)[stage === "vertex" ? "vertex" : "fragment"];
}
