import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { NormalizeRadians } from "@babylonjs/core/Maths/math.scalar.functions.js";
import type { CameraTarget } from "babylon-gameplay-cameras";
import type { Stage, Walker } from "../levels/level.js";
import type { Point } from "../scenery/levelKit.js";
import { easeShare } from "./ease.js";
import { Figure, STANDARD_BUILD, type Build } from "./figure.js";
import type { Intent } from "./intent.js";
import { Motor } from "./motor.js";

export const RUN_SPEED = 4;
export const SPRINT_SPEED = 7.5;
export const AIM_SPEED = 2;
export const TURN_TIME = 0.07;

/** The player's character: it steers relative to the camera, and faces its travel or its aim. */
export class Character implements Walker {
  readonly motor: Motor;
  readonly figure: Figure;
  /** What a camera context follows. */
  readonly target: CameraTarget;
  /** Below this it goes back to where it started. */
  outOfWorldHeight = -20;
  private readonly wantedVelocity = Vector3.Zero();

  constructor(
    private readonly stage: Stage,
    readonly start: Point,
    build: Build = STANDARD_BUILD,
  ) {
    this.motor = new Motor(stage.scene, build.height);
    this.figure = new Figure(stage.kit, build);
    this.target = { controller: this.motor.controller, facing: this.figure.root };
    stage.cameras.obstacles.set(this.figure.root, { near: "fade" });
    this.teleport(start);
  }

  /** Where its feet are. */
  get position(): Vector3 {
    return this.figure.root.position;
  }

  get gait(): Walker["gait"] {
    return { ...this.motor.gait, speed: RUN_SPEED };
  }

  teleport(feet: Point): void {
    this.motor.teleport(this.position.fromArray(feet));
  }

  turnToward({ x, z }: Vector3): void {
    this.figure.root.rotation.y = Math.atan2(x - this.position.x, z - this.position.z);
  }

  /** `controlYaw` is the camera system's, in degrees. */
  update(dt: number, intent: Intent, controlYaw: number): void {
    const viewYaw = (controlYaw * Math.PI) / 180;
    const travelYaw = viewYaw + Math.atan2(intent.right, intent.forward);
    const topSpeed = intent.aim ? AIM_SPEED : intent.sprint ? SPRINT_SPEED : RUN_SPEED;
    const speed = topSpeed * Math.min(1, Math.hypot(intent.right, intent.forward));
    this.wantedVelocity.set(speed * Math.sin(travelYaw), 0, speed * Math.cos(travelYaw));

    const { x, z } = this.position;
    if (intent.jump) this.motor.jump();
    this.motor.move(dt, this.wantedVelocity);
    this.motor.getFeetToRef(this.position);

    if (intent.aim) this.turnTo(viewYaw, dt);
    else if (speed > 0) this.turnTo(travelYaw, dt);

    const actualSpeed = Math.hypot(this.position.x - x, this.position.z - z) / dt;
    this.figure.animate(dt, actualSpeed, this.motor.grounded, intent.aim);

    if (this.position.y < this.outOfWorldHeight) {
      this.teleport(this.start);
      this.stage.cameras.cut();
    }
  }

  private turnTo(yaw: number, dt: number): void {
    const { rotation } = this.figure.root;
    rotation.y += NormalizeRadians(yaw - rotation.y) * easeShare(dt, TURN_TIME);
  }
}
