import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CollisionHit } from "../contracts/world.js";
import { RADIANS } from "../maths/scalars.js";
import { SKIN } from "./clearing.js";
import { type Probe, RAY_RADIUS } from "./probe.js";

/** The widest body that counts as a pole. */
const POLE_WIDTH = 0.4;

/** Each side has two feelers: their share of the full angle, and how much of what they find they take off the arm. */
const FEELER_ANGLES = [0.5, 1];
const FEELER_STRENGTHS = [0.75, 0.4];

const along = new Vector3();
const side = new Vector3();
const contact = new Vector3();
const start = new Vector3();
const end = new Vector3();
const turn = new Quaternion();
const feeler = createArmCast();

/** The arm that is being swept. @sealed */
export interface ArmCast {
  readonly from: Vector3;
  readonly way: Vector3;
  /** The camera's rotation, which says what is sideways and what is up. */
  readonly rotation: Quaternion;
  radius: number;
  /** How much of the way to go, as far as is known. */
  share: number;
}

export function createArmCast(): ArmCast {
  return { from: new Vector3(), way: new Vector3(), rotation: new Quaternion(), radius: 0, share: 1 };
}

function sideToRef({ rotation }: ArmCast, isUp: boolean): Vector3 {
  return side.set(isUp ? 0 : 1, isUp ? 1 : 0, 0).applyRotationQuaternionInPlace(rotation);
}

/** Lowers `arm.share` to what feelers, fanned out by `angle` to both sides or up and down, advise. */
export function feel(probe: Probe, arm: ArmCast, angle: number, isVertical: boolean, skipsPoles: boolean): void {
  const wanted = arm.way.length();
  feeler.from.copyFrom(arm.from);
  feeler.rotation.copyFrom(arm.rotation);
  feeler.radius = arm.radius;
  for (let index = 0; index < 4; index++) {
    const rank = index >> 1;
    // A hit beyond this would advise nothing shorter, and a hit costs far more than a miss.
    const useful = 1 - (1 - arm.share) / FEELER_STRENGTHS[rank];
    if (useful * wanted < SKIN) continue;
    const turned = (index & 1 ? angle : -angle) * FEELER_ANGLES[rank] * RADIANS;
    Quaternion.RotationAxisToRef(sideToRef(arm, !isVertical), turned, turn);
    arm.way.applyRotationQuaternionToRef(turn, feeler.way).scaleToRef(useful, end).addInPlace(arm.from);
    const hit = probe.cast(arm.from, end, arm.radius);
    if (!hit) continue;
    const clear = Math.max(hit.distance, skipsPoles ? clearBeyondPole(probe, feeler, hit, wanted, isVertical) : 0);
    arm.share = Math.min(arm.share, 1 - FEELER_STRENGTHS[rank] * (1 - clear / wanted));
  }
}

/**
 * If `hit` is on a pole or beam that a camera `shown` metres down the arm is already past, gives how far the arm is
 * clear beyond it. Otherwise gives -1. `isBeam` looks for only the one or the other.
 */
export function clearBeyondPole(
  probe: Probe,
  arm: ArmCast,
  hit: CollisionHit,
  shown: number,
  isBeam?: boolean,
): number {
  const { from, way, radius } = arm;
  const wanted = way.length();
  const beyond = hit.distance + 2 * radius + POLE_WIDTH + SKIN;
  if (beyond > Math.min(shown, wanted)) return -1;
  contact.copyFrom(hit.point);
  way.scaleToRef(1 / wanted, along);
  const isPole = isBeam !== true && isOpenOnBothSides(probe, arm, beyond, false);
  if (!isPole && (isBeam === false || !isOpenOnBothSides(probe, arm, beyond, true))) return -1;

  along.scaleToRef(beyond, start).addInPlace(from);
  // A mesh is hollow, so no overlap does not mean outside. `end`, where the last ray got to, is known to be.
  if (probe.cast(end, start, RAY_RADIUS, "pole") || probe.overlap(start, radius)) return -1;
  const next = probe.cast(start, from.addToRef(way, end), radius);
  return next ? beyond + Math.max(next.distance - SKIN, 0) : wanted;
}

/** Whether rays pass the contact on both sides, and get as far down the arm as `depth`: so no wall is there. */
function isOpenOnBothSides(probe: Probe, arm: ArmCast, depth: number, isUp: boolean): boolean {
  const step = sideToRef(arm, isUp).scaleInPlace(POLE_WIDTH + 2 * RAY_RADIUS);
  for (let ray = 0; ray < 2; ray++) {
    contact.subtractToRef(arm.from, end).addInPlace(step.negateInPlace());
    const ahead = Vector3.Dot(end, along);
    if (ahead < RAY_RADIUS) return false;
    if (probe.cast(arm.from, end.scaleInPlace(depth / ahead).addInPlace(arm.from), RAY_RADIUS)) return false;
  }
  return true;
}
