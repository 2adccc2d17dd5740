import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { NEAREST } from "./gradeDepth.js";
import type { GradeEffect } from "./gradeEffect.js";

const CANVAS_SAMPLES = 4;
const WHOLE = new Viewport(0, 0, 1, 1);

/** A camera's last post-process. It is made once, and is attached only while it would change the picture. */
export class GradePass extends PostProcess {
  private view = WHOLE;

  constructor(
    private readonly owner: Camera,
    private readonly grade: GradeEffect,
  ) {
    super(grade.wrapper.name, "", { engine: owner.getEngine(), effectWrapper: grade.wrapper, samplingMode: NEAREST });
    this.doNotSerialize = true;
  }

  /**
   * The list is edited in place. `attachPostProcess` and `detachPostProcess` would have the scene's prepass make all its
   * textures and check every material again, which is a hitch each time, and a throw once the camera has begun to draw.
   */
  show(isShown: boolean): void {
    const { owner } = this;
    const chain = owner._postProcesses;
    const index = chain.indexOf(this);
    const isLast = index >= 0 && index === chain.length - 1;
    if (isShown ? !isLast : index >= 0) {
      if (isLast) chain.pop();
      // A gap before the end must stay, because pipelines remember their places.
      else if (index >= 0) chain[index] = null;
      if (isShown) chain.push(this);
      owner["_cascadePostProcessesToRigCams"]();
    }
    if (!isShown) return;

    // The first pass takes the scene in place of the canvas or the output, and so must smooth edges as that would.
    const canvasSamples = owner.getEngine().getCreationOptions().antialias === false ? 1 : CANVAS_SAMPLES;
    const samples = owner._getFirstPostProcess() === this ? (owner.outputRenderTarget?.samples ?? canvasSamples) : 1;
    if (this.samples !== samples) this.samples = samples;
  }

  override activate(
    cameraOrScene: Camera | Scene | null,
    source?: InternalTexture | null,
    forceDepthStencil?: boolean,
  ): RenderTargetWrapper {
    try {
      const eye = this.owner.getScene().activeCamera ?? this.owner;
      // The view stays on the pixels that it has without the pass, so a split screen is not resampled. But where a
      // rig mode's own pass follows, that one takes a whole texture and places it.
      this.forceFullscreenViewport = eye._postProcesses.at(-1) !== this;
      this.view = this.forceFullscreenViewport ? WHOLE : eye.viewport;
      // Babylon would make a first pass as large as the canvas, even for an output of another size.
      return super.activate(cameraOrScene, source ?? eye.outputRenderTarget?.getInternalTexture(), forceDepthStencil);
    } catch (error) {
      this.grade.fail(error);
      return this.inputTexture;
    }
  }

  override apply(): Effect | null {
    try {
      const effect = super.apply();
      if (effect && !this.grade.bind(this.view, this.width, this.height))
        effect.setTextureFromPostProcess("depthSampler", this);
      return effect;
    } catch (error) {
      this.grade.fail(error);
      return null;
    }
  }

  /** A change of rig mode disposes the old eyes, and they would take their parent's passes with them. */
  override dispose(camera?: Camera): void {
    if (!camera?.isRigCamera) super.dispose(camera);
  }
}
