import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
  CharacterSupportedState,
  PhysicsCharacterController,
  type CharacterSurfaceInfo,
} from "@babylonjs/core/Physics/v2/characterController.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Walker } from "../levels/level.js";
import { easeShare } from "./ease.js";
import { HIGHEST_STAIR, ROLLS_OVER, StairProbe } from "./stairs.js";

/** The collision group of characters, which the camera does not collide with. */
export const CHARACTER_GROUP = 1 << 1;

const RADIUS = 0.35;
const GRAVITY = 22;
const GROUND_RESPONSE_TIME = 0.09;
const AIR_RESPONSE_TIME = 0.35;
/** A jump still counts this long after leaving a ledge, or before landing. */
const JUMP_GRACE_TIME = 0.12;
const LONGEST_STEP = 1 / 60;
const SLOWEST_CLIMB = 0.05;
/** After rising at a stair it counts as grounded this long, while it comes over the edge. */
const STAIR_TIME = 0.2;

const scratch = new Vector3();

/** Moves a Havok character controller: running, slopes, jumping and falling, alike at any frame rate. */
export class Motor {
  readonly controller: PhysicsCharacterController;
  grounded = true;
  /** Off where the scenery was built for ramps and jumps. */
  climbsStairs = false;
  jumpHeight = 1.25;
  /** Its velocities are along these, and their +Y is its up. The capsule does not tilt, so one that leaves +Y must be a ball. */
  readonly axes: Quaternion = Quaternion.Identity();

  /** The velocity asked of the controller, before walls have their say. */
  private readonly velocity = Vector3.Zero();
  private readonly stepVelocity = Vector3.Zero();
  private readonly lostVelocity = Vector3.Zero();
  private readonly stairs: StairProbe;
  private readonly gravity = new Vector3(0, -GRAVITY, 0);
  private readonly fromScene = Quaternion.Identity();
  private readonly up = Vector3.Up();
  private readonly down = Vector3.Down();
  private readonly surface: CharacterSurfaceInfo;
  private timeSinceGround = 0;
  private timeSinceStair = Infinity;
  private timeSinceJumpPress = Infinity;

  constructor(
    scene: Scene,
    private readonly height: number,
  ) {
    this.controller = new PhysicsCharacterController(
      Vector3.Zero(),
      { capsuleHeight: height, capsuleRadius: RADIUS },
      scene,
    );
    this.controller.shape.filterMembershipMask = CHARACTER_GROUP;
    this.controller.keepDistance = 0.02;
    // The controller stops at anything within this, so at the default of 0.1 a jump ends in mid-air.
    this.controller.keepContactTolerance = 0.02;
    this.stairs = new StairProbe(scene, RADIUS, { collideWith: ~CHARACTER_GROUP });
    this.surface = this.controller.checkSupport(LONGEST_STEP, Vector3.DownReadOnly);
  }

  get gait(): Omit<Walker["gait"], "speed"> {
    const step = this.climbsStairs ? HIGHEST_STAIR : ROLLS_OVER;
    const slope = Math.round((Math.acos(this.controller.maxSlopeCosine) * 180) / Math.PI);
    return { height: this.height, radius: RADIUS, step, slope, jump: this.jumpHeight };
  }

  getFeetToRef(result: Vector3): void {
    this.down.scaleToRef(this.feetToCentre, result).addInPlace(this.controller.getPosition());
  }

  teleport(feet: Vector3): void {
    this.carryTo(feet);
    this.velocity.setAll(0);
  }

  /** Puts it somewhere, upright among its axes, and keeps its speed. */
  carryTo(feet: Vector3): void {
    const { axes, down, controller } = this;
    axes.conjugateToRef(this.fromScene);
    controller.up = Vector3.UpReadOnly.applyRotationQuaternionToRef(axes, this.up);
    this.up.negateToRef(down).scaleToRef(GRAVITY, this.gravity);
    controller.setPosition(down.scaleToRef(-this.feetToCentre, scratch).addInPlace(feet));
  }

  jump(): void {
    this.timeSinceJumpPress = 0;
  }

  /** Equal steps that add up to `dt`, so that every frame moves by its own time and nothing needs interpolating. */
  move(dt: number, wantedVelocity: Vector3): void {
    const steps = Math.ceil(dt / LONGEST_STEP);
    for (let step = 0; step < steps; step++) this.step(dt / steps, wantedVelocity);
  }

  private get feetToCentre(): number {
    return this.height / 2 + this.controller.keepDistance;
  }

  private step(dt: number, wanted: Vector3): void {
    const { controller, surface, velocity, stepVelocity } = this;
    controller.checkSupportToRef(dt, this.down, surface);
    const isOnStair = (this.timeSinceStair += dt) < STAIR_TIME;
    this.grounded = (isOnStair || surface.supportedState === CharacterSupportedState.SUPPORTED) && velocity.y <= 0;
    this.jumpIfAllowed(dt);

    // The controller gets each step's exact mean velocity, which makes the path the same however time is cut up.
    const responseTime = this.grounded ? GROUND_RESPONSE_TIME : AIR_RESPONSE_TIME;
    const share = easeShare(dt, responseTime);
    const meanShare = 1 - (share * responseTime) / dt;
    stepVelocity.x = velocity.x + (wanted.x - velocity.x) * meanShare;
    stepVelocity.z = velocity.z + (wanted.z - velocity.z) * meanShare;
    velocity.x += (wanted.x - velocity.x) * share;
    velocity.z += (wanted.z - velocity.z) * share;

    if (this.grounded) this.followGround();
    else this.fall(dt);

    this.slide(dt, stepVelocity.applyRotationQuaternionInPlace(this.axes));
    // A ceiling ends the rise.
    if (velocity.y > 0 && Vector3.Dot(controller.getVelocity(), this.up) <= 0) velocity.y = 0;
    if (this.climbsStairs && this.timeSinceGround < JUMP_GRACE_TIME) this.climbStair(dt);
  }

  /** Moves with a velocity in the scene, and notes how much of it is lost to what is in the way. */
  private slide(dt: number, velocity: Vector3): void {
    const { controller, surface, lostVelocity } = this;
    controller.getPosition().scaleAndAddToRef(1 / dt, lostVelocity.copyFrom(velocity));
    controller.setVelocity(velocity);
    // Told that it is supported, the controller would drop the part of the velocity that presses into the ground.
    surface.supportedState = CharacterSupportedState.UNSUPPORTED;
    controller.integrate(dt, surface, this.gravity);
    controller.getPosition().scaleAndAddToRef(-1 / dt, lostVelocity);
  }

  /** The controller's own `maxStepHeight` needs one step's travel to clear the edge, which a walk does not. */
  private climbStair(dt: number): void {
    const { up } = this;
    const onward = this.stepVelocity.copyFrom(this.lostVelocity);
    up.scaleAndAddToRef(-onward.dot(up), onward);
    if (onward.length() < SLOWEST_CLIMB) return;
    this.getFeetToRef(scratch);
    const rise = this.stairs.riseNeeded(scratch, onward, up);
    if (rise === 0) return;
    this.slide(dt, up.scaleToRef(rise / dt, scratch));
    this.slide(dt, onward);
    this.velocity.y = this.timeSinceStair = 0;
  }

  private jumpIfAllowed(dt: number): void {
    this.timeSinceGround = this.grounded ? 0 : this.timeSinceGround + dt;
    if (this.timeSinceGround < JUMP_GRACE_TIME && this.timeSinceJumpPress < JUMP_GRACE_TIME) {
      this.velocity.y = Math.sqrt(2 * GRAVITY * this.jumpHeight);
      this.grounded = false;
      this.timeSinceGround = this.timeSinceJumpPress = Infinity;
    }
    this.timeSinceJumpPress += dt;
  }

  private followGround(): void {
    const { stepVelocity } = this;
    const normal = this.surface.averageSurfaceNormal.applyRotationQuaternionToRef(this.fromScene, scratch);
    this.velocity.y = 0;
    stepVelocity.y = normal.y > 0 ? -(normal.x * stepVelocity.x + normal.z * stepVelocity.z) / normal.y : 0;
    // Pressing into the ground closes any gap, and along its normal that causes no sliding.
    normal.scaleAndAddToRef(-1, stepVelocity);
  }

  private fall(dt: number): void {
    this.stepVelocity.y = this.velocity.y - (GRAVITY * dt) / 2;
    this.velocity.y -= GRAVITY * dt;
  }
}
