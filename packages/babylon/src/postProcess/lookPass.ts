import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";
import type { Extras } from "../../../core/src/rig/extras.js";
import { Look } from "../../../core/src/rig/look.js";
import type { Cleanup } from "../cleanup.js";
import { GLSL, WGSL } from "./shaders.js";

const NAME = "gameplayCameraLook";
// Babylon's numbers for these: importing `Constants` would bring in all the others.
const NEAREST = 1;
const HALF_FLOAT = 2;

const GAMMA = 2.2;
const CANVAS_SAMPLES = 4;
/** The radius of a blur of 1, over the view's height. */
const BLUR_RADIUS = 0.02;
const UNSEEN = 1e-4;

/** A camera's last post-process. It is made once, and is attached only while it would change the picture. */
export class LookPass {
  private readonly pass: PostProcess;
  private depthMap: RenderTargetTexture | undefined;
  private isAttached = false;
  private isBlurring = false;

  constructor(
    private readonly camera: Camera,
    private readonly look: Extras,
    isRunning: () => boolean,
    cleanup: Cleanup,
  ) {
    const engine = camera.getEngine();
    const effectWrapper = new EffectWrapper({
      name: NAME,
      engine,
      ...(engine.isWebGPU ? WGSL : GLSL),
      uniforms: ["view", "vignette", "texel", "lens", "tone"],
      samplers: ["depthSampler"],
      useAsPostProcess: true,
    });
    const pass = (this.pass = new PostProcess(NAME, "", { engine, effectWrapper, samplingMode: NEAREST }));
    // The view is drawn on the same pixels as without the pass, so a split screen is not resampled.
    pass.forceFullscreenViewport = false;
    pass.doNotSerialize = true;
    pass.onApplyObservable.add((effect) => this.bind(effect));

    cleanup.observe(camera.getScene().onBeforeCameraRenderObservable, (drawn) => {
      // A pass whose shader is still compiling would draw nothing at all.
      if (drawn === camera) this.show(isRunning() && pass.isReady() && !this.isNeutral());
    });
    cleanup.add(() => {
      this.show(false);
      this.depthMap?.dispose();
      pass.dispose();
      effectWrapper.dispose();
    });
  }

  private isNeutral(): boolean {
    let size = 0;
    for (let slot = Look.exposure; slot <= Look.blur; slot++) size += Math.abs(this.look.get(slot));
    return !(size > UNSEEN);
  }

  private show(isShown: boolean): void {
    const { camera, pass } = this;
    const chain = camera._postProcesses;
    if (this.isAttached && !(isShown && chain[chain.length - 1] === pass)) {
      const wasLast = chain[chain.length - 1] === pass;
      camera.detachPostProcess(pass);
      // Babylon leaves a gap. One before the end must stay, because pipelines remember their places.
      if (wasLast) chain.pop();
      this.isAttached = false;
    }
    if (isShown && !this.isAttached) camera.attachPostProcess(pass);
    this.isAttached = isShown;
    this.drawDepth(isShown && this.look.get(Look.blur) > UNSEEN);
    if (!isShown) return;

    // The first pass takes the scene in place of the canvas, and so must smooth edges as the canvas would.
    const isSmoothing = camera._getFirstPostProcess() === pass && camera.getEngine().getCreationOptions().antialias;
    const samples = isSmoothing === false ? 1 : CANVAS_SAMPLES;
    if (pass.samples !== samples) pass.samples = samples;
  }

  private drawDepth(isBlurring: boolean): void {
    const { camera } = this;
    const targets = camera.customRenderTargets;
    this.isBlurring = isBlurring;
    if (!isBlurring) {
      const index = this.depthMap ? targets.indexOf(this.depthMap) : -1;
      if (index >= 0) targets.splice(index, 1);
      return;
    }
    // Not the scene's own depth renderer, whose format and lifetime belong to the user.
    this.depthMap ??= new DepthRenderer(
      camera.getScene(),
      HALF_FLOAT,
      camera,
      false,
      NEAREST,
      true,
      NAME,
    ).getDepthMap();
    const { depthMap } = this;
    if (!targets.includes(depthMap)) targets.push(depthMap);
    const width = camera.getEngine().getRenderWidth(true);
    const height = camera.getEngine().getRenderHeight(true);
    if (depthMap.getRenderWidth() !== width || depthMap.getRenderHeight() !== height)
      depthMap.resize({ width, height });
  }

  private bind(effect: Effect): void {
    const { look } = this;
    const { width, height } = this.pass;
    const view = this.camera.viewport;
    const blur = this.isBlurring ? look.get(Look.blur) : 0;
    effect.setFloat4("view", view.x * width, view.y * height, view.width * width, view.height * height);
    effect.setFloat2("texel", 1 / width, 1 / height);
    effect.setFloat2("tone", 2 ** (look.get(Look.exposure) / GAMMA), 1 + look.get(Look.contrast));
    effect.setFloat2("lens", blur * BLUR_RADIUS * view.height * height, blur && look.get(Look.focus) / blur);
    effect.setFloat4(
      "vignette",
      look.get(Look.tint),
      look.get(Look.tint + 1),
      look.get(Look.tint + 2),
      look.get(Look.vignette),
    );
    if (blur > 0) effect.setTexture("depthSampler", this.depthMap!);
    else effect.setTextureFromPostProcess("depthSampler", this.pass);
  }
}
