import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { LevelKit, Point } from "./levelKit.js";

const WIDTH = 4;
const THICKNESS = 0.4;
const WAIT_TIME = 2;
const TRAVEL_TIME = 6;

/** A platform that goes up and down, and waits at each end. */
export class Lift {
  readonly root: Mesh;
  private time = 0;

  /** `bottom` is the middle of its floor, at its lowest. */
  constructor(
    kit: LevelKit,
    private readonly bottom: Point,
    private readonly travel: number,
  ) {
    const [x, y, z] = bottom;
    this.root = kit.box("lift", { at: [x, y - THICKNESS, z], size: [WIDTH, THICKNESS, WIDTH], colour: "coral" });
    const body = this.root.physicsBody!;
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.disablePreStep = false;
    body.disableSync = true;
  }

  poseAt(time: number, position: Vector3, rotation: Quaternion): void {
    const trip = Math.floor(time / (WAIT_TIME + TRAVEL_TIME));
    const share = Clamp(((time % (WAIT_TIME + TRAVEL_TIME)) - WAIT_TIME) / TRAVEL_TIME);
    position.fromArray(this.bottom).y += (this.travel * (1 - Math.cos(Math.PI * (trip + share))) - THICKNESS) / 2;
    rotation.set(0, 0, 0, 1);
  }

  /** Moves on, and takes along feet that stand on it. True if it did. */
  update(dt: number, feet: Vector3): boolean {
    const { position, rotationQuaternion } = this.root;
    const { x, y, z } = position;
    this.poseAt((this.time += dt), position, rotationQuaternion!);
    const isOver = Math.max(Math.abs(feet.x - x), Math.abs(feet.z - z)) < WIDTH / 2;
    if (!isOver || Math.abs(feet.y - y - THICKNESS / 2) > 0.1) return false;
    feet.y += position.y - y;
    return true;
  }
}
