import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { NodeFrame } from "../../contracts/nodeFrame.js";
import type { Pose } from "../../contracts/pose.js";
import { trail } from "../../maths/dampers.js";
import type { PanFields } from "../pan.js";
import { confine } from "./bounds.js";
import { from, goal, hang, type PanState, right, step, to } from "./state.js";

/** How far up and down the ground is looked for, in metres. */
const GROUND_RANGE = 1000;
/** The share of its height over the pivot that the camera likes to keep from all ground, so that it rises before a cliff. */
const CLEARANCE = 0.5;
/** A view that turns faster than this, in radians a second, lets go of the ground and turns about its pivot. */
const LETTING_GO = 0.05;

const cursor = new Vector2();

export function slideOver(pose: Pose, fields: PanFields, frame: NodeFrame, state: PanState, isGrabbed: boolean): void {
  const { input, dt } = frame;
  const { place, grip, rise } = state;
  if (isGrabbed) {
    cursor.copyFrom(input.cursor ?? input.drag);
    grip.take(cursor.subtractInPlace(input.drag), place.y - liftOf(pose, frame), frame);
    grip.screen.copyFrom(input.cursor ?? input.drag);
  } else {
    const turn = Vector3.Distance(right, from.set(1, 0, 0).applyRotationQuaternionInPlace(grip.rotation));
    if (input.move.lengthSquared() > 0 || input.lookPitch !== 0 || turn > LETTING_GO * dt + 1e-9) grip.isHeld = false;
  }
  place.addInPlace(step);
  grip.point.addInPlace(step);
  // A zoom scales the height over the held point, so that it never overshoots a hilltop.
  if (grip.isHeld && rise > 0 && hang.y > 0) place.y = grip.point.y + ((place.y - grip.point.y) * hang.y) / rise;

  const height = restingHeight(pose, fields, frame, state);
  place.y = height + trail(place.y - height, 0, dt, fields.settleTime);
  grip.see(pose);
  grip.isHeld &&= place.addToRef(hang, grip.eye).y > grip.point.y;
  if (grip.isHeld) place.addInPlace(grip.pull(frame));
  confine(place, fields, frame, state);
}

const liftOf = (pose: Pose, frame: NodeFrame): number => pose.pivot.y - frame.target.position.y;

/** The height at which the pivot is on the ground, or with the target that it follows, and the camera has room. */
export function restingHeight(
  pose: Pose,
  { radius, settleTime }: PanFields,
  frame: NodeFrame,
  state: PanState,
): number {
  const { place, grip, velocity, isFree } = state;
  const room = Math.max(CLEARANCE * hang.y, radius);
  velocity.scaleToRef(settleTime, goal).addInPlace(place).addInPlace(hang);
  const underCamera = Math.max(groundUnder(goal, room, frame), grip.isHeld ? grip.point.y : -Infinity);
  const onGround = groundUnder(place, radius, frame) + liftOf(pose, frame);
  const own = !isFree ? pose.pivot.y : onGround > -Infinity ? onGround : place.y;
  return Math.max(own, onGround, underCamera + room - hang.y);
}

/** How high the bottom of a sphere comes to rest over a place, or -Infinity if there is no ground. */
export function groundUnder({ x, y, z }: Vector3, radius: number, frame: NodeFrame): number {
  const hit = frame.castSphere(from.set(x, y + GROUND_RANGE, z), to.set(x, y - GROUND_RANGE, z), radius);
  return hit ? y + GROUND_RANGE - hit.distance - radius : -Infinity;
}
