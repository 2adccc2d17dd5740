import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { FrameGraph } from "@babylonjs/core/FrameGraph/frameGraph.js";
import type { FrameGraphTask } from "@babylonjs/core/FrameGraph/frameGraphTask.js";
import type { FrameGraphCopyToBackbufferColorTask } from "@babylonjs/core/FrameGraph/Tasks/Texture/copyToBackbufferColorTask.js";
import { EffectRenderer } from "@babylonjs/core/Materials/effectRenderer.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { FaultLatch } from "../../../../core/src/support/faultLatch.js";
import { hasInternals } from "../../support/internals.js";
import type { GradeEffect } from "./gradeEffect.js";

const COPY_TASK = "FrameGraphCopyToBackbufferColorTask";

/**
 * A frame graph ignores a camera's post-processes. So when it has copied its picture to the screen, the camera's part is
 * drawn again from the same texture, with the grade. The graph itself is neither changed nor rebuilt.
 */
export class GraphGrade {
  private copy: FrameGraphCopyToBackbufferColorTask | undefined;
  private renderer: EffectRenderer | undefined;
  private isSupported: boolean | undefined;
  private readonly noCopy = new FaultLatch();

  constructor(
    private readonly camera: Camera,
    private readonly grade: GradeEffect,
  ) {}

  /** Returns whether the grade will be drawn. */
  show(isShown: boolean): boolean {
    const copy = isShown ? this.findCopy(this.camera.getScene().frameGraph!) : undefined;
    if (copy !== this.copy) {
      this.copy?.onAfterTaskExecute.removeCallback(this.draw);
      copy?.onAfterTaskExecute.add(this.draw);
      this.copy = copy;
    }
    return !!copy;
  }

  dispose(): void {
    this.show(false);
    this.renderer?.dispose();
  }

  private findCopy({ tasks, textureManager, pausedExecution }: FrameGraph): typeof this.copy {
    this.isSupported ??= hasInternals("PostProcess in a frame graph", {
      "Effect._bindTexture": this.grade.wrapper.effect._bindTexture,
    });
    if (pausedExecution || !this.isSupported) return undefined;
    let isDrawn = false;
    let copy: typeof this.copy;
    for (let index = 0; index < tasks.length; index++) {
      const task: FrameGraphTask & { camera?: Camera } = tasks[index];
      if (task.disabled) continue;
      isDrawn ||= task.camera === this.camera;
      if (isDrawn && task.getClassName() === COPY_TASK) copy = task as typeof copy;
    }
    if (copy && !textureManager.isBackbuffer(copy.sourceTexture)) return copy;
    if (isDrawn && this.noCopy.fail()) {
      Logger.Warn(
        `PostProcess is not shown for camera "${this.camera.name}", as the frame graph draws straight to the screen. ` +
          `Draw to a texture, and add a ${COPY_TASK} with that as its sourceTexture.`,
      );
    }
    return undefined;
  }

  private readonly draw = (): void => {
    const { camera, grade } = this;
    const engine = camera.getEngine();
    const renderer = (this.renderer ??= new EffectRenderer(engine));
    const viewport = engine.currentViewport;
    const writesDepth = engine.getDepthWrite();
    renderer.saveStates();
    try {
      const picture = camera
        .getScene()
        .frameGraph!.textureManager.getTextureFromHandle(this.copy!.sourceTexture, true)!;
      const eyes = camera.rigCameras;
      if (eyes.length === 0) this.drawView(camera, picture);
      for (let index = 0; index < eyes.length; index++) this.drawView(eyes[index], picture);
    } catch (error) {
      grade.fail(error);
    }
    renderer.restoreStates();
    engine.setDepthWrite(writesDepth);
    if (viewport) engine.setViewport(viewport);
  };

  private drawView({ viewport }: Camera, picture: InternalTexture): void {
    const { grade } = this;
    const { effect } = grade.wrapper;
    const renderer = this.renderer!;
    renderer.setViewport(viewport);
    renderer.applyEffectWrapper(grade.wrapper);
    renderer.engine.setDepthWrite(false);
    grade.wrapper.bind();
    effect._bindTexture("textureSampler", picture);
    if (!grade.bind(viewport, picture.width, picture.height)) effect._bindTexture("depthSampler", picture);
    renderer.draw();
  }
}
