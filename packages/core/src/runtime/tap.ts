import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { QueryTap } from "../collision/probe.js";
import type { Target, TargetLens } from "../contracts/world.js";

/** Hears all that goes into a camera system. A recorder is one. */
export interface Tap extends QueryTap {
  /** A call that a program has made: its name, and then its arguments. */
  noteCommand(command: readonly unknown[]): void;
  /** Called before the frame has changed anything. */
  beginFrame(): void;
  /** In the scene's coordinates. */
  noteTarget(source: Target, position: Vector3, rotation: Quaternion, lens: TargetLens | undefined): void;
  noteZone(name: string, answer: boolean | number): void;
  endFrame(): void;
}
