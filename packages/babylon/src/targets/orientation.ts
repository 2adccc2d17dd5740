import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** A rotation built from a front and a rough up, so that no scale, shear or mirror gets into it. */
export class Orientation {
  readonly front = new Vector3();
  readonly up = new Vector3();
  private readonly _rotation = new Quaternion();

  /**
   * With no usable axes, as at a scale of 0, the last rotation stays. The sums are written out because Babylon's helpers
   * pass numbers to each other, and each becomes an object wherever a call is not inlined.
   */
  solve(): Quaternion {
    const { front, up, _rotation: rotation } = this;
    const frontLength = Math.sqrt(front.x * front.x + front.y * front.y + front.z * front.z);
    const fx = front.x / frontLength;
    const fy = front.y / frontLength;
    const fz = front.z / frontLength;
    let rx = up.y * fz - up.z * fy;
    let ry = up.z * fx - up.x * fz;
    let rz = up.x * fy - up.y * fx;
    const rightLength = Math.sqrt(rx * rx + ry * ry + rz * rz);
    if (!(rightLength > 1e-6 * Math.sqrt(up.x * up.x + up.y * up.y + up.z * up.z))) return rotation;
    rx /= rightLength;
    ry /= rightLength;
    rz /= rightLength;
    const ux = fy * rz - fz * ry;
    const uy = fz * rx - fx * rz;
    const uz = fx * ry - fy * rx;

    // Four multiples of the quaternion can be read from the axes. The one that is far from 0 is taken.
    const byW = rx + uy + fz > 0;
    const byX = rx > uy && rx > fz;
    const byY = uy > fz;
    const x = byW ? uz - fy : byX ? 1 + rx - uy - fz : byY ? ux + ry : fx + rz;
    const y = byW ? fx - rz : byX ? ux + ry : byY ? 1 - rx + uy - fz : fy + uz;
    const z = byW ? ry - ux : byX ? fx + rz : byY ? fy + uz : 1 - rx - uy + fz;
    const w = byW ? 1 + rx + uy + fz : byX ? uz - fy : byY ? fx - rz : ry - ux;
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    rotation.x = x / length;
    rotation.y = y / length;
    rotation.z = z / length;
    rotation.w = w / length;
    return rotation;
  }
}
