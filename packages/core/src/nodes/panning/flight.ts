import type { NodeFrame } from "../../contracts/nodeFrame.js";
import type { Pose } from "../../contracts/pose.js";
import { Angles } from "../../maths/angles.js";
import { trail } from "../../maths/dampers.js";
import { clamp, RADIANS } from "../../maths/scalars.js";
import type { PanFields } from "../pan.js";
import { confine, stopAgainst } from "./bounds.js";
import { goal, type PanState, step, to } from "./state.js";

const SKIN = 0.005;
const SLIDES = 3;
/** The factors on the picture's height between which a flying camera's lens zooms. It can always widen to 90°. */
const NARROWEST = 0.25;
const WIDEST = 1.6;

export const angles: Angles = new Angles();

export function flyOn(pose: Pose, fields: PanFields, frame: NodeFrame, state: PanState): void {
  const { place } = state;
  const { near } = pose;
  const half = pose.orthoHeight > 0 ? 0 : pose.halfHeightAt(near);
  const radius = Math.max(fields.radius, Math.hypot(near, half, half * frame.aspectRatio) + 2 * SKIN);
  const overlap = frame.overlapSphere(place, radius);
  overlap?.normal.scaleAndAddToRef(overlap.distance, place);
  confine(place.addToRef(step, goal), fields, frame, state);
  goal.subtractToRef(place, step);
  for (let slide = 0; slide < SLIDES && step.length() > 1e-6; slide++) {
    const hit = frame.castSphere(place, place.addToRef(step, to), radius);
    if (!hit) return void place.addInPlace(step);
    const share = Math.min(hit.distance / step.length(), 1);
    step.scaleAndAddToRef(share, place);
    stopAgainst(hit.normal, step.scaleInPlace(1 - share));
    stopAgainst(hit.normal, state.velocity);
    hit.normal.scaleAndAddToRef(SKIN, step);
  }
}

export function keepLook(pose: Pose, { handedness }: NodeFrame, { picture, roll }: PanState): void {
  angles.read(pose.rotation, handedness).roll += roll;
  angles.toQuaternion(handedness, picture.rotation);
  picture.jumpTo(pose.position);
  pose.copyFrom(picture);
}

export function zoomLens(pose: Pose, { time }: PanFields, { input, dt }: NodeFrame, state: PanState): void {
  const slope = Math.tan((pose.fov * RADIANS) / 2);
  const zoom = clamp(state.zoom + Math.log(input.zoom), Math.log(NARROWEST), Math.log(Math.max(WIDEST, 1 / slope)));
  state.zoomLeft = trail(state.zoomLeft + zoom - state.zoom, 0, dt, time);
  state.zoom = zoom;
  const factor = Math.exp(zoom - state.zoomLeft);
  pose.fov = (2 * Math.atan(slope * factor)) / RADIANS;
  pose.orthoHeight *= factor;
}
