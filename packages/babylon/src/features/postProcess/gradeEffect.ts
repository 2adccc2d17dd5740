import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import type { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Grade } from "../../../../core/src/contracts/effects.js";
import { FaultLatch } from "../../../../core/src/support/faultLatch.js";
import { GradeDepth } from "./gradeDepth.js";
import { GLSL, WGSL } from "./shaders.js";

const GAMMA = 2.2;
/** The radius of a blur of 1, over the view's height. */
const BLUR_RADIUS = 0.02;
const UNSEEN = 1e-4;

/** The shader that draws a grade, with its values. */
export class GradeEffect {
  readonly wrapper: EffectWrapper;
  readonly depth: GradeDepth;
  private readonly fault = new FaultLatch();

  constructor(
    private readonly camera: Camera,
    private readonly grade: Grade,
  ) {
    const engine = camera.getEngine();
    this.wrapper = new EffectWrapper({
      name: "gameplayCameraLook",
      engine,
      ...(engine.isWebGPU ? WGSL : GLSL),
      uniforms: ["view", "vignette", "fade", "texel", "lens", "tone"],
      samplers: ["depthSampler"],
      useAsPostProcess: true,
    });
    this.depth = new GradeDepth(camera, (error) => this.fail(error));
  }

  /** Whether it would change the picture. A shader that is still compiling would draw nothing at all. */
  isVisible(): boolean {
    const { exposure, contrast, vignette, fade, blur } = this.grade;
    const size = Math.abs(exposure) + Math.abs(contrast) + Math.abs(vignette) + Math.abs(fade) + Math.abs(blur);
    return size > UNSEEN && !this.fault.isFailing && this.wrapper.isReady();
  }

  isBlurred(): boolean {
    return this.grade.blur > UNSEEN;
  }

  /** Gives up for good: a throw inside `scene.render` would end the game's render loop. */
  fail(error: unknown): void {
    if (this.fault.fail())
      Logger.Error(`PostProcess failed, and is now off for camera "${this.camera.name}": ${error}`);
  }

  /** Sets the values for a picture that fills `view` of a texture. If it returns false, the depth sampler is still empty. */
  bind(view: Viewport, width: number, height: number): boolean {
    const { grade } = this;
    const { effect } = this.wrapper;
    const depthMap = this.depth.current();
    const blur = depthMap ? grade.blur : 0;
    // Viewports are cut to whole pixels.
    effect.setFloat4(
      "view",
      Math.floor(view.x * width),
      Math.floor(view.y * height),
      Math.floor(view.width * width),
      Math.floor(view.height * height),
    );
    effect.setFloat2("texel", 1 / width, 1 / height);
    effect.setFloat2("tone", 2 ** (grade.exposure / GAMMA), 1 + grade.contrast);
    effect.setFloat2("lens", blur * BLUR_RADIUS * view.height * height, blur && grade.focus / blur);
    effect.setFloat4("vignette", grade.tint.x, grade.tint.y, grade.tint.z, grade.vignette);
    effect.setFloat4("fade", grade.fadeTint.x, grade.fadeTint.y, grade.fadeTint.z, grade.fade);
    if (depthMap) effect.setTexture("depthSampler", depthMap);
    return !!depthMap;
  }

  dispose(): void {
    this.depth.dispose();
    this.wrapper.dispose();
  }
}
