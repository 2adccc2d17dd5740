import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { LevelKit } from "./levelKit.js";

export const FERRY_LENGTH = 9;
/** How far it goes along +Z, from the origin. */
export const CROSSING = 30;
const WAIT_TIME = 5;
const CROSSING_TIME = 8;
const SWERVE = 9;
/** In radians. */
const TURN = 0.7;
const HEEL = 0.14;

const before = new Vector3();

/** A flying deck with walls. It waits at each end, and on the way it swerves, turns and heels. */
export class Ferry {
  readonly root: TransformNode;
  /** Its last move: a turn about the scene's origin, and then a shift. */
  readonly turn: Quaternion = Quaternion.Identity();
  readonly shift: Vector3 = Vector3.Zero();
  private time = 0;

  constructor(kit: LevelKit) {
    this.root = new TransformNode("ferry", kit.scene);
    this.root.rotationQuaternion = Quaternion.Identity();
    const parts = [
      kit.box("deck", { at: [0, -0.5, 0], size: [8, 0.5, FERRY_LENGTH], colour: "gold" }),
      kit.box("cabin", { at: [-3.1, 0, 0], size: [1.8, 3, 5], colour: "teal" }),
      kit.box("screen", { at: [2.9, 0, 2], size: [2.2, 2.6, 0.3], colour: "clay" }),
      kit.box("rail", { at: [3.85, 0, -1.3], size: [0.3, 0.9, 6.3], colour: "chalk" }),
    ];
    for (const part of parts) {
      part.parent = this.root;
      const body = part.physicsBody!;
      body.setMotionType(PhysicsMotionType.ANIMATED);
      body.disablePreStep = false;
      body.disableSync = true;
    }
  }

  poseAt(time: number, position: Vector3, rotation: Quaternion): void {
    const trip = Math.floor(time / (WAIT_TIME + CROSSING_TIME));
    const share = Clamp(((time % (WAIT_TIME + CROSSING_TIME)) - WAIT_TIME) / CROSSING_TIME);
    const angle = Math.PI * (trip + share * share * (3 - 2 * share));
    const along = (1 - Math.cos(Math.PI * (trip + share))) / 2;
    // It pulls straight away from a pier before it turns, so that its corners clear it.
    const aside = Math.sin(angle) ** 3;
    position.set(SWERVE * aside, 0, CROSSING * along);
    Quaternion.RotationYawPitchRollToRef(TURN * Math.sin(2 * angle) * Math.sin(angle) ** 2, 0, HEEL * aside, rotation);
  }

  update(dt: number): void {
    const { turn, root } = this;
    const rotation = root.rotationQuaternion!;
    before.copyFrom(root.position);
    rotation.conjugateToRef(turn);
    this.poseAt((this.time += dt), root.position, rotation);
    rotation.multiplyToRef(turn, turn);
    root.position.subtractToRef(before.applyRotationQuaternionInPlace(turn), this.shift);
  }
}
