import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Cleanup } from "../support/cleanup.js";

/**
 * Takes a perspective camera part of the way to an orthographic view. The two matrices agree on the near and far planes,
 * so any sum of them is a projection too, and the camera need not move.
 */
export class MixedProjection {
  private readonly _flat = new Matrix();
  private _weight = 0;
  private _height = 0;

  constructor(
    private readonly _camera: Camera,
    cleanup: Cleanup,
  ) {
    // Babylon works the matrix out afresh for render targets and on a resize. This goes ahead of the game's observers.
    cleanup.observe(_camera.onProjectionMatrixChangedObservable, () => this._flatten(), undefined, true);
    cleanup.add(() => this.set(0, 0));
  }

  /** A weight of 0 leaves the camera's own projection. */
  set(weight: number, height: number): void {
    const isChanged = weight > 0 || this._weight > 0;
    this._weight = weight;
    this._height = height;
    if (isChanged && !this._camera.isDisposed()) this._camera.getProjectionMatrix(true);
  }

  private _flatten(): void {
    const { _camera: camera, _weight: weight, _flat: flat } = this;
    if (weight === 0) return;
    const { minZ, maxZ, _projectionMatrix: projection } = camera;
    const { useReverseDepthBuffer: isReversed, isNDCHalfZRange } = camera.getEngine();
    const top = this._height / 2;
    const right = (top * projection.m[5]) / projection.m[0];
    const ortho = camera.getScene().useRightHandedSystem ? "OrthoOffCenterRHToRef" : "OrthoOffCenterLHToRef";
    Matrix[ortho](-right, right, -top, top, isReversed ? maxZ : minZ, isReversed ? minZ : maxZ, flat, isNDCHalfZRange);

    // Half the view's height is `start + slope * depth`. At the far plane `w` is the depth, as it is in perspective.
    const start = weight * top;
    const slope = (1 - weight) / projection.m[5];
    const scale = maxZ / (start + slope * maxZ);
    flat.scaleAndAddToRef(start * scale, projection.scaleToRef(slope * scale, projection));
  }
}
