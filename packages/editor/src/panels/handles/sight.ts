import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** How one frame was seen. A drag keeps the one that it began in, since an edit may move the camera. */
export class Sight {
  private readonly view: Matrix;
  readonly projection: Matrix;
  private readonly viewport: Camera["viewport"];
  private readonly forward: number;

  constructor(
    camera: Camera,
    private readonly canvas: HTMLElement,
  ) {
    this.view = camera.getViewMatrix().clone();
    this.projection = camera.getProjectionMatrix().clone();
    this.viewport = camera.viewport.clone();
    this.forward = camera.getScene().useRightHandedSystem ? -1 : 1;
  }

  depthOf(point: Vector3): number {
    return this.forward * Vector3.TransformCoordinates(point, this.view).z;
  }

  metresPerPixel(point: Vector3): number {
    const { m } = this.projection;
    const divisor = m[11] * this.forward * this.depthOf(point) + m[15];
    return (2 * divisor) / (m[5] * this.viewport.height * this.canvas.clientHeight);
  }

  rayAt({ clientX, clientY }: MouseEvent): Ray {
    const { left, bottom, width, height } = this.canvas.getBoundingClientRect();
    const { viewport } = this;
    const x = (2 * ((clientX - left) / width - viewport.x)) / viewport.width - 1;
    const y = (2 * ((bottom - clientY) / height - viewport.y)) / viewport.height - 1;
    // From the projection's own terms, which hold for any lens and any range of depth.
    const { m } = this.projection;
    const toScene = Matrix.Invert(this.view);
    const [near, far] = [0, this.forward].map((z) => {
      const divisor = m[11] * z + m[15];
      const seen = new Vector3((x * divisor - m[8] * z - m[12]) / m[0], (y * divisor - m[9] * z - m[13]) / m[5], z);
      return Vector3.TransformCoordinates(seen, toScene);
    });
    return new Ray(near, far.subtract(near).normalize());
  }
}
