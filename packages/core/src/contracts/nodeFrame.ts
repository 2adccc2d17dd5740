import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Handedness, Space } from "../maths/space.js";
import type { Arm } from "./arm.js";
import type { PlayerInput } from "./playerInput.js";
import type { Pose } from "./pose.js";
import type { CollisionHit, TargetLens } from "./world.js";

/** A target as it was sampled for this frame. */
export interface TargetState {
  /** False once it is gone. It then keeps its last place. */
  readonly isAlive: boolean;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly velocity: Vector3;
  /** How far it moved in this frame, apart from any warp. */
  readonly step: Vector3;
  /** Its facing kept level, as a yaw in degrees. */
  readonly heading: number;
  /** The same, as a rotation. */
  readonly headingRotation: Quaternion;
  /** For a target that is a camera. */
  readonly lens: Readonly<TargetLens> | undefined;
  /** Level speed. */
  readonly speed: number;
  readonly forwardSpeed: number;
  /** Degrees a second, positive to the right. */
  readonly yawRate: number;
}

/** What nodes and directors can both ask. */
export interface BaseFrame {
  readonly dt: number;
  /** Seconds since this rig started. For a director, since the newest Main rig did. */
  readonly time: number;
  /** Seconds since the player last looked around. */
  readonly idleTime: number;
  /** The x that points right when looking along +Z: 1 in a left-handed scene, -1 in a right-handed one. */
  readonly handedness: Handedness;
  /** The picture's width over its height, inside any bars that earlier nodes have set. */
  readonly aspectRatio: number;
  /** Whether there is no last frame to go on from: at the start, after a cut, or after a spell of not running. */
  readonly isCut: boolean;
  /**
   * Places and directions here are the context's own, which ride on its carrier and have its up for +Y. This is where
   * the scene's origin and axes are among them: turn a place of the scene by `rotation`, and add `position`.
   */
  readonly scene: { readonly position: Vector3; readonly rotation: Quaternion };
  /** The main target. */
  readonly target: TargetState;

  /** A target by name, if it was ever set and alive. The main one is "target". Of a list, it is the first that is alive. */
  findTarget(name: string): TargetState | undefined;

  /**
   * All that a name stands for: the members of a list, one target, or none. Skip those that are not alive. A member
   * keeps its index while it stays. One that has left is no longer alive, and a newcomer may take its index.
   */
  findTargets(name: string): readonly TargetState[];

  /** A parameter's value in this frame. */
  get(name: string): unknown;

  /** The share of the way from one point to another that a sphere can go before a body stops it: 1 if it is clear. */
  cast(from: Vector3, to: Vector3, radius: number): number;

  /** Where and how a body first stops a sphere on its way, if one does. The answer is good until the next query. */
  castSphere(from: Vector3, to: Vector3, radius: number): Readonly<CollisionHit> | undefined;

  /** The body that a sphere is deepest in, if it is in any. The answer is good until the next query. */
  overlapSphere(center: Vector3, radius: number): Readonly<CollisionHit> | undefined;

  /** What a `Set` node or `setVariable` wrote, or 0. Directors see the last frame's. */
  variable(name: string): number;
}

export interface DirectorFrame extends BaseFrame {
  /** The name of the asset's first rig. */
  readonly firstRig: string;

  /** Makes what is picked in this frame start over, even if it is what was picked in the last. */
  restart(): void;
}

export interface NodeFrame extends BaseFrame {
  /** How much needless motion, such as shake, the player wants: from 0 to 1. */
  readonly motionScale: number;
  readonly arm: Arm;
  readonly input: PlayerInput;
  /** The last pose that the Main layer blended, whichever rigs made it, for a node to start from. Do not change it. */
  readonly picture: Pose | undefined;
  /** Places that the context keeps by name, through cuts and changes of rig. They move along with a warp. */
  readonly marks: Map<string, Vector3>;
  /** @internal Only in the replay of a recording in which nodes did not look for moments within a frame. */
  readonly hasWholeFrames: boolean;

  /** The rotation of a space. Do not change it. */
  axes(space: Space): Quaternion;

  /** Turns `[right, up, forward]` in a space into a vector along the pose's own coordinates. */
  toWorld(local: Vector3, space: Space, result: Vector3): Vector3;

  /** Writes `var.name` for later nodes and higher layers. Take the name from a `field.variable`. */
  setVariable(name: string, value: number): void;

  /** Holds the picture to a shape, with bars. 0 fills the view. */
  setAspectRatio(aspectRatio: number): void;

  /** Moves a pose part of the way to another, as a blend does: round the subject by default, or in a line. */
  mix(pose: Pose, other: Pose, amount: number, path?: "orbit" | "straight"): void;
}
