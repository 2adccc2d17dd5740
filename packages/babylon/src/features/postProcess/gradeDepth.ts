import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";

// Babylon's numbers for these: importing `Constants` would bring in all the others.
export const NEAREST = 1;
const HALF_FLOAT = 2;

/** The depth map for a grade's blur. It is not the scene's own, whose format and lifetime belong to the game. */
export class GradeDepth {
  private map: RenderTargetTexture | undefined;
  private targets: RenderTargetTexture[] | null = null;
  private drawnFrame = -1;

  constructor(
    private readonly camera: Camera,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** The map, if it was drawn in this frame. */
  current(): RenderTargetTexture | undefined {
    return this.drawnFrame === this.camera.getScene().getFrameId() ? this.map : undefined;
  }

  /** Has the map drawn with some render targets, or with null not at all. */
  drawAmong(targets: RenderTargetTexture[] | null): void {
    if (this.targets && this.targets !== targets) {
      const index = this.targets.indexOf(this.map!);
      if (index >= 0) this.targets.splice(index, 1);
    }
    this.targets = null;
    if (!targets) return;

    const { camera } = this;
    const map = (this.map ??= this.createMap());
    this.targets = targets;
    if (!targets.includes(map)) targets.push(map);
    // Among a camera's targets it is drawn for each eye in turn. Among the scene's it is drawn once.
    map.activeCamera = targets === camera.customRenderTargets ? null : (camera.rigCameras[0] ?? camera);
    // One texel for each pixel of the view, so that a faded mesh has its holes in the same places in both.
    const { viewport } = camera.rigCameras[0] ?? camera;
    const { outputRenderTarget: output } = camera;
    const engine = camera.getEngine();
    const width = output?.getRenderWidth() ?? (Math.floor(engine.getRenderWidth(true) * viewport.width) || 1);
    const height = output?.getRenderHeight() ?? (Math.floor(engine.getRenderHeight(true) * viewport.height) || 1);
    if (map.getRenderWidth() !== width || map.getRenderHeight() !== height) map.resize({ width, height });
  }

  dispose(): void {
    this.drawAmong(null);
    this.map?.dispose();
  }

  private createMap(): RenderTargetTexture {
    const scene = this.camera.getScene();
    const map = new DepthRenderer(scene, HALF_FLOAT, null, false, NEAREST, true, "gameplayCameraLook").getDepthMap();
    // Babylon takes the aspect from whatever is bound beforehand, which after a shadow map is the canvas.
    map.onBeforeRenderObservable.add(() => this.camera.outputRenderTarget && scene.updateTransformMatrix(true));
    const render = map.render.bind(map);
    map.render = (): void => {
      try {
        render();
        this.drawnFrame = scene.getFrameId();
      } catch (error) {
        this.fail(error);
      }
    };
    return map;
  }
}
