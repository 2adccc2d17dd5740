import { type Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { ArmShape } from "../contracts/arm.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import { MAX_FOV, MIN_FOV, type Pose } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import { spring } from "../maths/dampers.js";
import { fovToFit } from "../maths/fit.js";
import { Handover } from "../maths/handover.js";
import { clamp, lerp, RADIANS, wrapDegrees } from "../maths/scalars.js";
import { sliceCount } from "../maths/slices.js";
import { type Handedness, pitchOf, unrotateToRef, yawOf } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";

/** Within this level distance, or this share of the height between them, a bearing means less and less. */
const CLOSE = 1;
const OVERHEAD = 0.25;
/** The most room kept round a subject, as a share of its distance, so that a close one does not blow up the lens. */
const MAX_ROOM = 0.25;
/** A pair that does not fit is centred again this often, fully once it lacks this many degrees. */
const CENTRING_ROUNDS = 2;
const CENTRING_EASE = 20;
/** A swing that loses its enemy dies away in this many seconds. */
const COAST = 0.1;
/** In a slice, the two pass each other by about this share of their distance at most. */
const SLICE_SHARE = 0.02;
/** The slices in a second, for a swing that may meet its top speed or go round the other way. */
const SLICE_RATE = 240;
/** A swing within this many degrees of a half turn goes right, so that rounding does not choose. */
const TIE = 1e-6;

const toPlayer = new Vector3();
const toEnemy = new Vector3();
const passed = new Vector3();
const local = new Vector3();
const angles = new Angles();

/** One angle of the arm, on its way to a goal. */
class Pursuit {
  static readonly stored: StoredNames = { goal: "Goal", speed: "Speed" };

  goal = 0;
  speed = 0;

  /** How far to turn in this frame, given the way to the goal and how far the goal moved. */
  follow(way: number, step: number, dt: number, time: number, maxSpeed: number): number {
    const sprung = spring(step - way, this.speed, step, dt, time);
    this.speed = clamp(sprung.velocity, -maxSpeed, maxSpeed);
    return clamp(way + sprung.error, -maxSpeed * dt, maxSpeed * dt);
  }

  coast(dt: number): number {
    const { speed } = this;
    this.speed *= Math.exp(-dt / COAST);
    return (speed - this.speed) * COAST;
  }
}

class Lock extends Handover {
  static override readonly stored: StoredNames = {
    ...Handover.stored,
    yaw: "Yaw",
    pitch: "Pitch",
    isLocked: "IsLocked",
    isNew: "IsNew",
    delay: "Delay",
    added: "Added",
    former: "Former",
    isChecked: "IsChecked",
    isCut: "IsCut",
  };

  readonly yaw = new Pursuit();
  readonly pitch = new Pursuit();
  isLocked = false;
  /** Whether the arm has yet to be steered at this enemy. */
  isNew = true;
  /** How long the view waits for the arm to swing to a new enemy. */
  delay = 0;
  /** The yaw, pitch and fov that were added in the last frame, and those that were when the enemy last changed. */
  readonly added = new Vector3();
  readonly former = new Vector3();
  /** Whether this frame's enemy has been looked at. */
  isChecked = false;

  /** `isCut` says that there is no earlier picture to ease from. */
  constructor(public isCut: boolean) {
    super();
  }

  check(frame: NodeFrame, name: string): void {
    if (this.isChecked) return;
    this.isChecked = true;
    const enemy = frame.findTarget(name);
    const isLocked = !!enemy?.isAlive;
    const isSwapped = !!enemy?.isAlive && this.isSwapped(enemy, frame.dt);
    if (!this.isCut && (isSwapped || isLocked !== this.isLocked)) {
      this.former.copyFrom(this.added);
      this.age = this.delay = 0;
      this.isNew = true;
    }
    this.isLocked = isLocked;
    this.age += frame.dt;
  }
}

const levelLength = ({ x, z }: Vector3): number => Math.sqrt(x * x + z * z);

/** Leaves in `local` the way to the enemy when a share of the frame was still to come. */
function findEarlier(share: number): Vector3 {
  return passed.scaleToRef(-share, local).addInPlace(toEnemy);
}

/** How far the way to the enemy has turned since then. */
function yawToCome(share: number, enemyYaw: number, handedness: Handedness): number {
  return wrapDegrees(enemyYaw - yawOf(findEarlier(share), handedness, enemyYaw));
}

function inView(way: Vector3, pose: Pose): Vector3 {
  return unrotateToRef(way, pose.rotation, local);
}

/** The angle to the right of the view's middle plane. Unlike a yaw, it does not flip behind the camera. */
function bearing({ x, y, z }: Vector3): number {
  return Math.atan2(x, Math.sqrt(y * y + z * z)) / RADIANS;
}

function fovForBoth(pose: Pose, radius: number, zone: Vector2, aspectRatio: number): number {
  return Math.max(
    fovToFit(inView(toPlayer, pose), Math.min(radius, MAX_ROOM * local.length()), zone, aspectRatio),
    fovToFit(inView(toEnemy, pose), Math.min(radius, MAX_ROOM * local.length()), zone, aspectRatio),
  );
}

export const lockOn: NodeDefinition = defineNode({
  type: "LockOn",
  description:
    "Swings the arm toward an enemy, then turns and widens the view to hold both it and the player. It eases to a new enemy, and to one that blinks away. Put it after `Occlusion` and `Lens`.",

  fields: {
    target: field.string("The enemy's name. While there is none, the arm is left to the player.", { default: "enemy" }),
    height: field.number("How far above the enemy's origin its middle is.", { default: 1, unit: "m" }),
    radius: field.number("The room kept in view round each of the two.", { default: 0.8, min: 0, unit: "m" }),
    yaw: field.number("The arm's turn to the right of the line to the enemy.", { default: -15, unit: "°" }),
    pitch: field.number("The arm's tilt below that line.", { default: 15, unit: "°" }),
    time: field.number("How long the arm trails its goal.", { default: 0.25, min: 0, unit: "s" }),
    maxSpeed: field.number("The fastest that the arm swings.", { default: 200, min: 1, unit: "°/s" }),
    bias: field.number("Where the view centres, from the player at 0 to the enemy at 1.", {
      default: 0.5,
      min: 0,
      max: 1,
    }),
    hardZone: field.vector2("The part of the view that both stay in.", { default: [0.9, 0.9], min: 0.01 }),
    maxFov: field.number("The most that it widens the view to.", {
      default: 120,
      min: MIN_FOV,
      max: MAX_FOV,
      unit: "°",
    }),
  },

  stored: Lock.stored,
  start: (_pose, _fields, frame) => new Lock(frame.isCut),

  steer(arm, fields, frame, lock) {
    const { dt, handedness } = frame;
    lock.check(frame, fields.target);
    if (!lock.isLocked) return arm.turn(lock.yaw.coast(dt), lock.pitch.coast(dt));

    const { yaw, pitch, worldYaw } = arm;
    const { time, maxSpeed } = fields;
    const { minYaw = -Infinity, maxYaw = Infinity } = arm.shape as ArmShape;
    const { y } = lock.place.subtractToRef(frame.target.position, toEnemy);
    const level = levelLength(toEnemy);
    const enemyYaw = yawOf(toEnemy, handedness, worldYaw - fields.yaw);

    // Aiming gives the goal in the arm's own space, within its limits. The turn at the end undoes it.
    // The slope is taken from back along the arm, so that an enemy's hop at close quarters does not tip the view.
    arm.aim(enemyYaw + fields.yaw, Math.atan2(-y, level + arm.length / 2) / RADIANS + fields.pitch);
    const nearest = yaw + wrapDegrees(arm.yaw - yaw);
    const yawWay = (nearest >= minYaw && nearest <= maxYaw ? nearest : arm.yaw) - yaw;
    const pitchWay = arm.pitch - pitch;
    const yawStep = lock.isNew ? 0 : wrapDegrees(arm.yaw - lock.yaw.goal);
    const pitchStep = lock.isNew ? 0 : arm.pitch - lock.pitch.goal;
    lock.yaw.goal = arm.yaw;
    lock.pitch.goal = arm.pitch;
    if (lock.isNew) lock.delay = Math.abs(yawWay) / maxSpeed;
    const enemy = lock.isNew || frame.hasWholeFrames ? undefined : frame.findTarget(fields.target);
    lock.isNew = false;
    if (lock.isCut) return;

    if (enemy) enemy.step.subtractToRef(frame.target.step, passed);
    else passed.setAll(0);
    const isFast =
      !frame.hasWholeFrames && Math.max(Math.abs(yawWay), Math.abs(pitchWay)) > Math.min((maxSpeed * time) / 2, 90);
    const count = sliceCount(
      Math.max(levelLength(passed) / (SLICE_SHARE * Math.max(level, CLOSE / 4)), isFast ? dt * SLICE_RATE : 0),
    );

    // The enemy's bearing turns fastest as the two pass. Whatever else moves the goal does so steadily.
    const steadyStep = count > 1 ? wrapDegrees(yawStep - yawToCome(1, enemyYaw, handedness)) : 0;
    let toCome = yawStep;
    let yawTurn = 0;
    let pitchTurn = 0;
    for (let left = count - 1; left >= 0; left--) {
      const share = left / count;
      const lastToCome = toCome;
      toCome = left > 0 ? yawToCome(share, enemyYaw, handedness) + share * steadyStep : 0;
      const way = yawWay - toCome - yawTurn;
      const wrapped = wrapDegrees(way - TIE) + TIE;
      const near = yaw + yawTurn + wrapped;
      findEarlier(share + 0.5 / count);
      const trust = clamp(levelLength(local) / Math.max(CLOSE, OVERHEAD * Math.abs(local.y)), 1e-3, 1);
      const shortWay = near >= minYaw && near <= maxYaw ? wrapped : way;
      yawTurn += lock.yaw.follow(shortWay, wrapDegrees(lastToCome - toCome), dt / count, time / trust, maxSpeed);
      pitchTurn += lock.pitch.follow(
        pitchWay - share * pitchStep - pitchTurn,
        pitchStep / count,
        dt / count,
        time,
        maxSpeed,
      );
    }
    arm.turn(yawTurn + yaw - arm.yaw, pitchTurn - pitchWay);
  },

  update(pose, fields, frame, lock) {
    const { handedness, aspectRatio } = frame;
    const { time, bias, radius, hardZone } = fields;
    lock.check(frame, fields.target);
    lock.isChecked = lock.isCut = false;
    const { added } = lock;
    const share = lock.isLocked ? 1 - lock.left(time, lock.delay) : 0;
    lock.former.scaleToRef(lock.left(time), added);

    pose.focus.subtractToRef(pose.position, toPlayer);
    lock.place.subtractToRef(pose.position, toEnemy).y += fields.height;
    // A player whom the camera is all but inside has no direction, and counts as straight ahead.
    inView(toPlayer, pose).z = Math.max(local.z, CLOSE / 2);
    local.applyRotationQuaternionToRef(pose.rotation, toPlayer);
    const playerYaw = bearing(local);
    const playerPitch = pitchOf(local);
    added.x += share * handedness * lerp(playerYaw, bearing(inView(toEnemy, pose)), bias);
    added.y += share * lerp(playerPitch, pitchOf(local), bias);

    angles.read(pose.rotation, handedness);
    angles.yaw += added.x;
    angles.pitch += added.y;
    angles.toQuaternion(handedness, pose.rotation);

    let needed = fovForBoth(pose, radius, hardZone, aspectRatio);
    // From high above, a yaw mostly rolls the picture, and leaves the two off its centre. That matters once they do not fit.
    for (let round = 0; round < CENTRING_ROUNDS && needed > fields.maxFov && !frame.hasWholeFrames; round++) {
      const offCentre = (bearing(inView(toPlayer, pose)) + bearing(inView(toEnemy, pose))) / 2;
      const yaw = share * handedness * offCentre * Math.min((needed - fields.maxFov) / CENTRING_EASE, 1);
      added.x += yaw;
      angles.yaw += yaw;
      angles.toQuaternion(handedness, pose.rotation);
      needed = fovForBoth(pose, radius, hardZone, aspectRatio);
    }
    added.z += share * Math.max(Math.min(needed, fields.maxFov) - pose.fov, 0);
    pose.fov = Math.min(pose.fov + added.z, MAX_FOV);
  },
});
