import { NormalizeRadians } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Stage } from "../levels/level.js";
import type { Point } from "../scenery/levelKit.js";
import { AIM_SPEED, RUN_SPEED, SPRINT_SPEED, TURN_TIME } from "./character.js";
import { easeShare } from "./ease.js";
import { Figure } from "./figure.js";
import type { Intent } from "./intent.js";
import { Motor } from "./motor.js";

/** Its collider is all but a ball at its feet, which is the same under any up. */
const BALL_HEIGHT = 0.72;
const RIGHTING_TIME = 0.06;

const way = new Vector3();
const before = new Vector3();
const turn = new Quaternion();

/** A character that can stand under any up, and be carried. */
export class Roamer {
  readonly figure: Figure;
  readonly motor: Motor;
  /** The way that it faces among its motor's axes, in radians. */
  private yaw = 0;

  constructor(private readonly stage: Stage) {
    this.motor = new Motor(stage.scene, BALL_HEIGHT);
    this.figure = new Figure(stage.kit);
    this.figure.root.rotationQuaternion = Quaternion.Identity();
    stage.cameras.obstacles.set(this.figure.root, { near: "fade" });
  }

  /** Where its feet are. */
  get position(): Vector3 {
    return this.figure.root.position;
  }

  teleport(feet: Point): void {
    this.motor.axes.set(0, 0, 0, 1);
    this.yaw = 0;
    this.motor.teleport(this.position.fromArray(feet));
    this.face();
  }

  /** Moves it as a floor does that turns by `rotation` about the origin, and then shifts. */
  carry(rotation: Quaternion, shift: Vector3): void {
    const { motor } = this;
    rotation.multiplyToRef(motor.axes, motor.axes).normalize();
    motor.carryTo(this.position.applyRotationQuaternionInPlace(rotation).addInPlace(shift));
    this.face();
  }

  update(dt: number, intent: Intent, up: Vector3): void {
    const { motor, position } = this;
    this.lean(up, dt);
    if (intent.aim) this.turnTo(this.steer(0, 1), dt);
    const push = Math.min(1, Math.hypot(intent.right, intent.forward));
    const speed = push * (intent.aim ? AIM_SPEED : intent.sprint ? SPRINT_SPEED : RUN_SPEED);
    const travelYaw = this.steer(intent.right, intent.forward);
    if (!intent.aim && speed > 0) this.turnTo(travelYaw, dt);

    before.copyFrom(position);
    if (intent.jump) motor.jump();
    motor.move(dt, way.set(speed * Math.sin(travelYaw), 0, speed * Math.cos(travelYaw)));
    motor.getFeetToRef(position);
    this.figure.animate(dt, Vector3.Distance(before, position) / dt, motor.grounded, intent.aim);
    this.face();
  }

  /** The yaw, among its own axes, that a push of the stick stands for. */
  private steer(right: number, forward: number): number {
    this.stage.cameras.moveDirection(right, forward, way);
    way.applyRotationQuaternionInPlace(this.motor.axes.conjugateToRef(turn));
    return Math.atan2(way.x, way.z);
  }

  /** Tilts its axes by the shortest way, which has no pole. */
  private lean(up: Vector3, dt: number): void {
    const { motor } = this;
    const { up: old } = motor.controller;
    Vector3.LerpToRef(old, up, easeShare(dt, RIGHTING_TIME), way).normalize();
    Quaternion.FromUnitVectorsToRef(old, way, turn).multiplyToRef(motor.axes, motor.axes).normalize();
    motor.carryTo(this.position);
  }

  private turnTo(yaw: number, dt: number): void {
    this.yaw += NormalizeRadians(yaw - this.yaw) * easeShare(dt, TURN_TIME);
  }

  private face(): void {
    Quaternion.RotationYawPitchRollToRef(this.yaw, 0, 0, turn);
    this.motor.axes.multiplyToRef(turn, this.figure.root.rotationQuaternion!);
  }
}
