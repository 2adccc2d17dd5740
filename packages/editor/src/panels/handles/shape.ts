import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { JsonPath } from "../../model/jsonEdits.js";

/** A number to write, and where. */
export type Change = readonly [path: JsonPath, value: number];

export const AXES = [0, 1, 2] as const;

export const alongAxis = (axis: number, length = 1): Vector3 =>
  Vector3.FromArray(AXES.map((each) => (each === axis ? length : 0)));

/** The coordinates that a shape is written in: the scene's, or `[right, up, forward]` from an anchor. */
export class Space {
  constructor(
    readonly origin: Vector3 = Vector3.Zero(),
    readonly rotation: Quaternion = Quaternion.Identity(),
    /** -1 where right is -X. */
    private readonly side: number = 1,
  ) {}

  toScene(point: Vector3): Vector3 {
    return point.multiplyByFloats(this.side, 1, 1).applyRotationQuaternion(this.rotation).add(this.origin);
  }

  fromScene(point: Vector3): Vector3 {
    const turned = point.subtract(this.origin).applyRotationQuaternion(this.rotation.conjugate());
    return turned.multiplyByFloats(this.side, 1, 1);
  }

  direction(axis: number): Vector3 {
    return this.toScene(alongAxis(axis)).subtract(this.origin);
  }
}

/** Something to drag. Its places are in its shape's space. */
export interface Handle {
  /** A point has arrows while it is the chosen one, a face slides along its axis, and a ring turns about the up. */
  readonly kind: "point" | "face" | "ring";
  readonly position: Vector3;
  /** Those that it may move along. */
  readonly axes: readonly number[];
  /** What a drag by `step` writes. It began at `grip`. */
  drag(step: Vector3, grip: Vector3): Change[];
}

export interface Shape {
  readonly space: Space;
  readonly lines: Vector3[][];
  readonly handles: Handle[];
}

export const rounded = (value: number, digits = 2): number => Number(value.toFixed(digits)) + 0;

/** To the centimetre. A number that has not moved stays as it was written. */
export function moved(path: JsonPath, value: number, step: number): Change[] {
  return rounded(step) === 0 ? [] : [[path, rounded(value + step)]];
}

export function movedVector(path: JsonPath, value: Vector3, step: Vector3, axes: readonly number[]): Change[] {
  return axes.flatMap((axis) => moved([...path, axis], value.asArray()[axis], step.asArray()[axis]));
}

export function boxLines(min: Vector3, max: Vector3): Vector3[][] {
  const corner = (bits: number): Vector3 =>
    Vector3.FromArray(AXES.map((axis) => (bits & (1 << axis) ? max : min).asArray()[axis]));
  return [0, 3, 5, 6].flatMap((bits) => AXES.map((axis) => [corner(bits), corner(bits ^ (1 << axis))]));
}

/** A length stops shrinking at 10 cm, or its handles would meet. */
export const growth = (length: number, wanted: number): number => Math.max(wanted, Math.min(0.1 - length, 0));

/** A handle in the middle of each of a box's faces. `drag` is given how far the face went along its axis. */
export function faceHandles(
  centre: Vector3,
  size: Vector3,
  drag: (axis: number, side: number, step: number) => Change[],
): Handle[] {
  return AXES.flatMap((axis) =>
    [-1, 1].map((side): Handle => {
      const length = size.asArray()[axis];
      return {
        kind: "face",
        position: centre.add(alongAxis(axis, (side * length) / 2)),
        axes: [axis],
        drag: (step) => drag(axis, side, side * growth(length, side * step.asArray()[axis])),
      };
    }),
  );
}
