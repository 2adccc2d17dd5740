import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import { WorldPoint } from "./space.js";

export const storedMove: StoredNames = { position: "Position", rotation: "Rotation", yaw: null };

/** A change of coordinates: a turn, and then a shift. Its methods change what they are given. */
export class Move {
  readonly position: Vector3 = new Vector3();
  readonly rotation: Quaternion = new Quaternion();
  /** What it adds to a yaw, in degrees. Only a move of state has that. */
  yaw = 0;

  point(point: Vector3): Vector3 {
    return this.vector(point).addInPlace(this.position);
  }

  vector(vector: Vector3): Vector3 {
    return vector.applyRotationQuaternionInPlace(this.rotation);
  }

  turn(rotation: Quaternion): Quaternion {
    return this.rotation.multiplyToRef(rotation, rotation);
  }

  setShift(delta: Vector3): this {
    this.position.copyFrom(delta);
    this.rotation.set(0, 0, 0, 1);
    this.yaw = 0;
    return this;
  }

  /** Becomes one move followed by another. */
  setBoth(first: Pick<Move, "position" | "rotation">, second: Move): this {
    second.point(this.position.copyFrom(first.position));
    second.turn(this.rotation.copyFrom(first.rotation));
    return this;
  }

  setInverse({ position, rotation }: Pick<Move, "position" | "rotation">): this {
    rotation.conjugateToRef(this.rotation);
    this.vector(position.negateToRef(this.position));
    return this;
  }
}

/** State that holds directions, which must go on pointing the same way when the axes turn under it. @sealed */
export interface Directed {
  turnWith(move: Move): void;
}

/** Takes every `WorldPoint` and `Directed` in a tree of plain data into new coordinates. */
export function moveState(state: unknown, move: Move, seen = new Set<unknown>()): void {
  if (typeof state !== "object" || state === null || seen.has(state) || ArrayBuffer.isView(state)) return;
  seen.add(state);
  if (state instanceof WorldPoint) return void move.point(state);
  if (move.yaw !== 0) (state as Partial<Directed>).turnWith?.(move);
  for (const part of Object.values(state)) moveState(part, move, seen);
}
