// The soak's judge. It uses plain geometry, and never asks Havok.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

export class Block {
  constructor(center, half, rotation) {
    Object.assign(this, { center, half, rotation, inverse: Quaternion.Inverse(rotation) });
    this.reach = Math.hypot(...half);
  }

  toLocal(point) {
    return point.subtract(this.center).applyRotationQuaternionInPlace(this.inverse).asArray();
  }

  isBeyond(point, distance) {
    return Vector3.Distance(point, this.center) > this.reach + distance;
  }

  /** 0 for a point inside. */
  distanceTo(point) {
    return Math.hypot(...this.toLocal(point).map((part, axis) => Math.max(Math.abs(part) - this.half[axis], 0)));
  }

  /** Clips a flat convex polygon, or a line of two points, by the six faces. Whatever is left is inside. */
  touches(points) {
    let polygon = points.map((point) => this.toLocal(point));
    for (let face = 0; face < 6 && polygon.length > 0; face++) {
      const depth = (point) => this.half[face >> 1] - (face & 1 ? -1 : 1) * point[face >> 1];
      polygon = polygon.flatMap((a, index) => {
        const b = polygon[(index + 1) % polygon.length];
        const share = depth(a) / (depth(a) - depth(b));
        const crossing =
          depth(a) >= 0 !== depth(b) >= 0 ? [a.map((part, axis) => part + (b[axis] - part) * share)] : [];
        return depth(a) >= 0 ? [a, ...crossing] : crossing;
      });
    }
    return polygon.length > 0;
  }
}

export function isClear(blocks, points) {
  const size = Math.max(...points.map((point) => Vector3.Distance(point, points[0])));
  return blocks.every((block) => block.isBeyond(points[0], size) || !block.touches(points));
}

/** The corners of the near plane, from the lens and rotation that the Babylon camera was given. */
export function nearPlaneOf(camera, aspectRatio) {
  const up = camera.minZ * Math.tan(camera.fov / 2);
  const ahead = camera.getScene().useRightHandedSystem ? -camera.minZ : camera.minZ;
  return [-1, 1, 1, -1].map((side, corner) =>
    new Vector3(side * up * aspectRatio, corner < 2 ? up : -up, ahead)
      .applyRotationQuaternionInPlace(camera.rotationQuaternion)
      .addInPlace(camera.position),
  );
}

/** Whether there is a way from the focus by the pivot to the camera: straight, or round by the shoulder. */
export function hasWayToSubject(blocks, { focus, pivot, position, rotation }) {
  const forward = Vector3.Forward().applyRotationQuaternion(rotation);
  const shoulder = position.add(forward.scale(Vector3.Dot(pivot.subtract(position), forward)));
  const isOpen = (from, to) => isClear(blocks, [from, to]);
  return isOpen(focus, pivot) && (isOpen(pivot, position) || (isOpen(pivot, shoulder) && isOpen(shoulder, position)));
}
