import { Clamp, Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import { ProximityCastResult } from "@babylonjs/core/Physics/proximityCastResult.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { easeShare } from "../character/ease.js";
import { CHARACTER_GROUP } from "../character/motor.js";

/** The collision group of the car's own body, which its probes skip. */
export const CAR_GROUP = 1 << 2;
export const STEP = 1 / 120;
/** Each wheel's place, right and forward of the car's middle. The front pair comes first. */
// prettier-ignore
export const WHEELS = [[-0.85, 1.15], [0.85, 1.15], [-0.85, -1.15], [0.85, -1.15]] as const;

const TRACK = 2 * WHEELS[1][0];
const WHEELBASE = 2 * WHEELS[1][1];
const TOP_SPEED = 28;
const REVERSE_SPEED = 9;
const ACCELERATION = 17;
const BRAKING = 30;
const COASTING = 4;
const GRAVITY = 22;
const TURN_RADIUS = 4.5;
const TOP_YAW_RATE = 1.7;
const STEER_TIME = 0.12;
const TILT_TIME = 0.05;
const AIR_TILT_TIME = 0.6;
/** How long a sideways slide lasts, on the tyres' grip and with the handbrake on. */
const GRIP_TIME = 0.1;
const DRIFT_TIME = 0.6;
/** How far above and below itself a wheel feels for the ground. */
const WHEEL_REACH = 1.2;
/** The tyres still grip this far above the ground. */
const SUSPENSION = 0.2;
/** A surface whose normal rises less than this is a wall. */
const WALL_NORMAL = 0.6;
const BOUNCE = 0.2;
/** The cosine of the widest angle at which a hit is head-on. */
const HEAD_ON = 0.97;
const DEFLECTION_RATE = 10;
const SCENERY = { collideWith: ~(CHARACTER_GROUP | CAR_GROUP) };

/** What the driver asks for. */
export interface Pedals {
  /** From -1 to 1. Against the way that the car rolls, it brakes. */
  throttle: number;
  steer: number;
  handbrake: boolean;
}

/** Arcade handling in fixed steps. Rays find the ground and a box finds walls, so the car can never roll over. */
export class Chassis {
  /** On the ground, between the wheels. */
  readonly position = Vector3.Zero();
  readonly rotation = Quaternion.Identity();
  readonly velocity = Vector3.Zero();
  yaw = 0;
  /** Along its heading, and negative in reverse. */
  speed = 0;
  steer = 0;

  private pitch = 0;
  private roll = 0;
  private grounded = true;
  private readonly plugin: HavokPlugin;
  private readonly bumper;
  private readonly heights = WHEELS.map(() => 0);
  private readonly from = Vector3.Zero();
  private readonly to = Vector3.Zero();
  private readonly ray = new PhysicsRaycastResult();
  private readonly onBumper = new ProximityCastResult();
  private readonly onWall = new ProximityCastResult();

  constructor(scene: Scene) {
    this.plugin = scene.getPhysicsEngine()!.getPhysicsPlugin() as HavokPlugin;
    const shape = new PhysicsShapeBox(new Vector3(0, 0.95, 0), Quaternion.Identity(), new Vector3(2.1, 1, 3.6), scene);
    shape.filterCollideMask = SCENERY.collideWith;
    const { position, rotation } = this;
    this.bumper = { shape, position, rotation, maxDistance: 0, shouldHitTriggers: false };
  }

  step(pedals: Pedals): void {
    this.steer = Lerp(this.steer, pedals.steer, easeShare(STEP, STEER_TIME));
    if (this.grounded) this.drive(pedals);
    this.velocity.y -= GRAVITY * STEP;
    this.velocity.scaleAndAddToRef(STEP, this.position);
    this.hitWalls();
    this.rideGround();
    Quaternion.RotationYawPitchRollToRef(this.yaw, this.pitch, this.roll, this.rotation);
  }

  /** Whether no scenery lies between two points. */
  isClear(from: Vector3, to: Vector3): boolean {
    this.plugin.raycast(from, to, this.ray, SCENERY);
    return !this.ray.hasHit;
  }

  private drive({ throttle, handbrake }: Pedals): void {
    const { velocity } = this;
    const yawRate = Clamp(this.speed / TURN_RADIUS, -TOP_YAW_RATE, TOP_YAW_RATE) * (handbrake ? 1.4 : 1);
    this.yaw += this.steer * yawRate * STEP;

    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    const slide = (velocity.x * cos - velocity.z * sin) * Math.exp(-STEP / (handbrake ? DRIFT_TIME : GRIP_TIME));
    let speed = velocity.x * sin + velocity.z * cos;
    const isBraking = throttle * speed < 0;
    if (isBraking || handbrake || throttle === 0) {
      const loss = (isBraking ? BRAKING : handbrake ? BRAKING / 2 : COASTING) * STEP;
      speed -= Clamp(speed, -loss, loss);
    } else {
      speed += ACCELERATION * (throttle - speed / (throttle > 0 ? TOP_SPEED : REVERSE_SPEED)) * STEP;
    }
    velocity.x = speed * sin + slide * cos;
    velocity.z = speed * cos - slide * sin;
    // Rounding would leave a stopped car a trace of speed to brake against, and it would never pull away.
    if (speed === 0 && Math.abs(slide) < 0.5) velocity.x = velocity.z = 0;
    this.speed = speed;
  }

  private hitWalls(): void {
    const { onWall, velocity, to: outward } = this;
    this.plugin.shapeProximity(this.bumper, this.onBumper, onWall);
    if (!onWall.hasHit || Math.abs(onWall.hitNormal.y) > WALL_NORMAL) return;
    outward.set(onWall.hitNormal.x, 0, onWall.hitNormal.z).normalize();
    outward.scaleAndAddToRef(-onWall.hitDistance, this.position);
    outward.scaleAndAddToRef(-(1 + BOUNCE) * Math.min(Vector3.Dot(velocity, outward), 0), velocity);

    // A glancing hit turns the car along the wall, where it would otherwise grind to a halt.
    const ahead = outward.x * Math.sin(this.yaw) + outward.z * Math.cos(this.yaw);
    const aside = outward.x * Math.cos(this.yaw) - outward.z * Math.sin(this.yaw);
    if (Math.abs(ahead) < HEAD_ON) this.yaw -= DEFLECTION_RATE * ahead * aside * STEP;
  }

  private rideGround(): void {
    const { position, velocity, heights } = this;
    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    for (let index = 0; index < WHEELS.length; index++) {
      const x = position.x + WHEELS[index][0] * cos + WHEELS[index][1] * sin;
      const z = position.z - WHEELS[index][0] * sin + WHEELS[index][1] * cos;
      this.from.set(x, position.y + WHEEL_REACH, z);
      this.to.set(x, position.y - WHEEL_REACH, z);
      heights[index] = this.isClear(this.from, this.to) ? this.to.y : this.ray.hitPointWorld.y;
    }
    const ground = (heights[0] + heights[1] + heights[2] + heights[3]) / 4;
    const forwardSlope = (heights[0] + heights[1] - heights[2] - heights[3]) / (2 * WHEELBASE);
    const rightSlope = (heights[1] + heights[3] - heights[0] - heights[2]) / (2 * TRACK);

    if (position.y < ground) {
      // A kerb lifts the car, but only a slope may launch it.
      const climb = velocity.y + (ground - position.y) / STEP;
      velocity.y = Math.min(climb, Math.max(this.speed * forwardSlope, 0));
      position.y = ground;
    }
    this.grounded = position.y < ground + SUSPENSION;
    const share = easeShare(STEP, this.grounded ? TILT_TIME : AIR_TILT_TIME);
    this.pitch = Lerp(this.pitch, this.grounded ? -Math.atan(forwardSlope) : 0, share);
    this.roll = Lerp(this.roll, this.grounded ? Math.atan(rightSlope) : 0, share);
  }
}
