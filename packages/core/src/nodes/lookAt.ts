import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import type { NodeFrame } from "../contracts/nodeFrame.js";
import type { Pose } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import type { Move } from "../maths/move.js";
import { clamp, RADIANS, wrapDegrees } from "../maths/scalars.js";
import { isSnap, sliceCount } from "../maths/slices.js";
import { unrotateToRef, VERTICAL } from "../maths/space.js";
import { checkZones, findSubject, framingFields, LastShot, SLICE_TURN, trailExcess } from "./framing.js";

const NO_ZONE = new Vector2();
const place = new Vector2();
const subjectNow = new Vector3();
const armNow = new Vector3();
// Where these are at the end of a slice of the frame.
const subject = new Vector3();
const pivot = new Vector3();
const toSubject = new Vector3();
const seen = new Vector3();
const turn = new Angles();

class Shot {
  readonly view = new Angles();
  readonly excess = new Angles();
  readonly last = new LastShot();
  /** The way from the camera to the pivot, as it last was. */
  readonly arm = new Vector3();
  isNew = true;
  hasSubject = false;

  turnWith(move: Move): void {
    this.view.yaw += move.yaw;
    move.vector(this.arm);
  }
}

/** The depth of a point that is `distance` away, and is seen `offCentre` half heights from the middle of the view. */
function depthAt(pose: Pose, offCentre: number, distance: number): number {
  const start = offCentre * pose.halfHeightAt(0);
  const spread = offCentre * pose.halfHeightAt(1) - start;
  const stretch = 1 + spread * spread;
  const root = Math.sqrt(Math.max(distance * distance * stretch - start * start, 0));
  return Math.max(root - start * spread, 0) / stretch;
}

/** Leaves in `turn` the yaw and pitch to add to a level view, to bring the subject to the nearest place in a zone. */
function findTurn(pose: Pose, view: Angles, screen: Vector2, zone: Vector2, frame: NodeFrame): void {
  const { handedness, aspectRatio } = frame;
  const distance = toSubject.length();
  turn.yaw = turn.pitch = 0;
  if (distance < 1e-6) return;

  unrotateToRef(toSubject, view.toQuaternion(handedness, pose.rotation), seen);
  // Places on screen are in half heights.
  const seenHeight = pose.halfHeightAt(Math.max(seen.z, 1e-9));
  const seenX = (handedness * seen.x) / seenHeight;
  const seenY = seen.y / seenHeight;
  const across = clamp(seenX, (screen.x - zone.x) * aspectRatio, (screen.x + zone.x) * aspectRatio);
  const up = clamp(seenY, screen.y - zone.y, screen.y + zone.y);
  if (across === seenX && up === seenY && seen.z > 0) return;

  // (x, y, z) is where the subject must lie in the view. Pitch alone sets its height in the world, then yaw the rest.
  const z = depthAt(pose, Math.sqrt(across * across + up * up), distance);
  const x = across * pose.halfHeightAt(z);
  const y = up * pose.halfHeightAt(z);
  const rise = (toSubject.y / distance) * Math.sqrt(x * x + y * y + z * z);
  const bearing = Math.atan2(handedness * toSubject.x, toSubject.z);
  const slope = Math.atan2(y, z);
  let ahead = Math.sqrt(Math.max(y * y + z * z - rise * rise, 0));
  // A steep view also sees what is behind its own foot, and need not turn round for that.
  const isBehind = seen.z > 0 && Math.cos(bearing - view.yaw * RADIANS) < 0;
  if (isBehind && Math.abs(slope - Math.atan2(rise, -ahead)) < Math.PI / 2) ahead = -ahead;

  turn.pitch = clamp((slope - Math.atan2(rise, ahead)) / RADIANS, -90, 90) - view.pitch;
  const hasBearing = toSubject.x * toSubject.x + toSubject.z * toSubject.z > (VERTICAL * distance) ** 2;
  if (hasBearing) turn.yaw = wrapDegrees((bearing - Math.atan2(x, ahead)) / RADIANS - view.yaw);
}

export const lookAt: NodeDefinition = defineNode({
  type: "LookAt",
  description: "Turns the pose, with a level horizon, to keep a target at a place on screen. Put any `Lens` before it.",
  fields: framingFields,
  check: checkZones,

  stored: { view: "View", excess: "Excess", isNew: "IsNew", hasSubject: "HasSubject", last: "Last", arm: "Arm" },
  start: () => new Shot(),

  update(pose, fields, frame, state) {
    const { view, excess, isNew, last, arm } = state;
    if (!state.hasSubject) view.read(pose.rotation, frame.handedness).roll = 0;
    state.isNew = false;
    const isTurning = last.checkTurn(pose, frame);
    state.hasSubject = findSubject(fields, frame, subjectNow);
    if (!state.hasSubject) return;

    const { screen, hardZone } = fields;
    // The arm's end goes in a line from slice to slice, which in a snap would take it through the subject.
    const isSliced = isTurning && !frame.hasWholeFrames && !isSnap(last.turn, frame.dt);
    const count = isSliced ? sliceCount(last.turn / SLICE_TURN) : 1;
    const dt = frame.dt / count;
    pose.pivot.subtractToRef(pose.position, armNow);
    for (let left = count; left > 0; left--) {
      const toCome = 1 - 1 / left;
      Vector3.LerpToRef(subjectNow, last.subject, toCome, subject);
      Vector3.LerpToRef(pose.pivot, last.pivot, toCome, pivot);
      Vector3.LerpToRef(armNow, arm, toCome, arm);
      if (isTurning) {
        // The last frame's shot is taken again from where the arm now is, which leaves only the subject's move to trail.
        last.subject.subtractToRef(last.pivot, toSubject).addInPlace(arm);
        place.set((frame.handedness * last.place.x) / frame.aspectRatio, last.place.y);
        findTurn(pose, view, place, NO_ZONE, frame);
        view.yaw += turn.yaw;
        view.pitch += turn.pitch;
        findTurn(pose, view, screen, fields.deadZone, frame);
        excess.copyFrom(turn);
      }

      subject.subtractToRef(pivot, toSubject).addInPlace(arm);
      const time = isNew ? 0 : fields.time;
      findTurn(pose, view, screen, isNew ? NO_ZONE : fields.deadZone, frame);
      // A subject that crosses behind the view changes the way round, and has not really moved a whole turn.
      if (Math.abs(excess.yaw - turn.yaw) > 270) excess.yaw = turn.yaw;
      excess.yaw = trailExcess(excess.yaw, turn.yaw, dt, time);
      excess.pitch = trailExcess(excess.pitch, turn.pitch, dt, time);
      view.yaw += turn.yaw - excess.yaw;
      view.pitch = clamp(view.pitch + turn.pitch - excess.pitch, -90, 90);

      if (hardZone) {
        findTurn(pose, view, screen, hardZone, frame);
        view.yaw += turn.yaw;
        view.pitch += turn.pitch;
        excess.yaw -= turn.yaw;
        excess.pitch -= turn.pitch;
      }
      view.toQuaternion(frame.handedness, pose.rotation);
      last.note(pose, subject, pivot, unrotateToRef(toSubject, pose.rotation, seen));
    }
  },
});
