import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraPose } from "../../core/src/contracts/pose.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";

export type Viewpoint = Omit<CameraPose, "focus">;

export const vector = (numbers: readonly number[]): Vector3 => Vector3.FromArray(numbers);

/** The gameplay camera, as a snapshot has it. */
export function viewpointOf({ pose }: CameraSnapshot): Viewpoint {
  const { position, pivot, rotation } = pose;
  return { ...pose, position: vector(position), pivot: vector(pivot), rotation: Quaternion.FromArray(rotation) };
}
