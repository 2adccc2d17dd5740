import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CameraWriter } from "../../babylon/src/camera/cameraWriter.js";
import { aspectRatioOf } from "../../babylon/src/camera/view.js";
import { Cleanup } from "../../babylon/src/support/cleanup.js";
import type { CameraPose } from "../../core/src/contracts/pose.js";
import type { Viewpoint } from "./viewpoint.js";

/** A camera that takes another's place only while a frame is drawn, so the game's own code never meets it. */
export class StandIn {
  private double: { camera: TargetCamera; writer: CameraWriter } | undefined;
  private hasEntered = false;

  constructor(
    private readonly original: Camera,
    cleanup: Cleanup,
  ) {
    cleanup.add(() => this.dismiss());
  }

  get camera(): Camera | undefined {
    return this.double?.camera;
  }

  enter(viewpoint: Viewpoint): void {
    if (this.hasEntered) return;
    const { original } = this;
    const { camera, writer } = (this.double ??= this.create());
    const { viewport, layerMask, outputRenderTarget } = original;
    Object.assign(camera, { viewport, layerMask, outputRenderTarget });
    // Materials then leave gamma to the camera's passes, and the picture would be dark without them.
    if (original.getScene().imageProcessingConfiguration.applyByPostProcess) {
      camera._postProcesses = original._postProcesses;
    }
    writer.write(viewpoint as CameraPose, aspectRatioOf(original));
    replace(original, camera);
    this.hasEntered = true;
  }

  leave(): void {
    if (!this.hasEntered || !this.double) return;
    this.hasEntered = false;
    const { camera } = this.double;
    replace(camera, this.original);
    camera._postProcesses = [];
    camera.outputRenderTarget = null;
    // Picking without a camera reads the scene's matrices.
    camera.getScene().updateTransformMatrix();
  }

  dismiss(): void {
    this.leave();
    this.double?.camera.dispose();
    this.double = undefined;
  }

  private create(): { camera: TargetCamera; writer: CameraWriter } {
    const camera = new TargetCamera("debuggerCamera", Vector3.Zero(), this.original.getScene(), false);
    return { camera, writer: new CameraWriter(camera, new Cleanup()) };
  }
}

/** Goes round the scene's setters, which would announce a change of camera twice a frame. */
function replace(old: Camera, next: Camera): void {
  const scene = old.getScene();
  const views = scene.activeCameras;
  if (views?.includes(old)) views[views.indexOf(old)] = next;
  if (scene._activeCamera === old) scene._activeCamera = next;
}
